// A watched site's events and key pages as format 3 stored them, and the words that its events had.

import * as v from 'valibot';
import { describeFlip, sayBot } from '../compare/wording';
import { FILE_STATUSES } from '../crawl/file-status';
import { FAILURES, type Failure } from '../crawl/snapshot';
import { OriginSchema, TimeSchema } from '../crawl/snapshot-schema';
import { Flag } from '../issues/schemas';
import { count, formatUtc, listSome } from '../text/format';
import { capitalised, joinSentences } from '../text/join-sentences';
import { type Sentence, say } from '../text/sentence';
import { describeRedirect } from '../watch/change';
import { describeNewlyBlocked } from '../watch/listed-impact';

const Names = v.array(v.string());
const dated = { origin: OriginSchema, at: TimeSchema, isPending: Flag };
export const lasting = { ...dated, endedAt: v.optional(TimeSchema) };
export const FAILURE_NAMES = Object.keys(FAILURES) as Failure[];

const ReplySchema = v.object({
  status: v.picklist(FILE_STATUSES),
  cause: v.optional(v.union([v.number(), v.picklist(['login', 'too-many-redirects', ...FAILURE_NAMES])])),
});

const ImpactSchema = v.object({
  urls: v.number(),
  weight: v.optional(v.object({ unit: v.string(), amount: v.number() })),
  line: v.number(),
  otherLines: v.number(),
  isPartial: Flag,
});

export const Format3ChangeSchema = v.object({
  kind: v.literal('change'),
  ...dated,
  closedTo: Names,
  openedTo: Names,
  keyUrls: v.object({ blocked: v.number(), allowed: v.number() }),
  mended: v.optional(v.object({ keyUrls: v.number(), left: v.number() })),
  freedFor: v.optional(Names),
  harm: v.optional(ImpactSchema),
  healed: v.optional(ImpactSchema),
  isUndo: Flag,
  blockedFor: Names,
  allowedFor: Names,
  statements: v.array(v.picklist(['sitemap', 'crawl-delay', 'preference'])),
  certainty: v.picklist(['proved', 'unproved', 'first-sight']),
  isWholeSite: Flag,
  isRemoval: Flag,
  isSettled: Flag,
  from: v.optional(TimeSchema),
});

const Path = v.pipe(v.string(), v.startsWith('/'));
const FaultSchema = v.object({
  kind: v.picklist(['noindex', 'login', 'redirect', 'canonical', 'redirects-to-blocked', 'error']),
  status: v.optional(v.number()),
  host: v.optional(v.string()),
});
const FaultyPages = v.array(v.object({ path: Path, fault: FaultSchema }));

export const Format3EventSchema = v.variant('kind', [
  Format3ChangeSchema,
  v.object({ kind: v.literal('pages'), ...dated, broken: FaultyPages, mended: FaultyPages }),
  v.object({ kind: v.literal('turn'), ...dated, from: ReplySchema, to: ReplySchema, isMend: Flag }),
  v.object({ kind: v.literal('redirect'), ...dated, host: v.string() }),
  v.object({ kind: v.picklist(['outage', 'intermittent']), ...lasting, ...ReplySchema.entries }),
  v.object({
    kind: v.literal('alternation'),
    ...lasting,
    files: v.array(TimeSchema),
    closedTo: Names,
    breaksKeyUrls: v.boolean(),
  }),
]);

export const Format3PagesSchema = v.object({
  origin: OriginSchema,
  pages: v.array(
    v.object({
      path: Path,
      checkedAt: TimeSchema,
      isUnsure: Flag,
      fault: v.optional(FaultSchema),
      faultSeenAt: v.optional(TimeSchema),
      breaks: v.array(TimeSchema),
    }),
  ),
});

export type Format3Reply = v.InferOutput<typeof ReplySchema>;
export type Format3Change = v.InferOutput<typeof Format3ChangeSchema>;
export type Format3Fault = v.InferOutput<typeof FaultSchema>;
export type Format3Event = v.InferOutput<typeof Format3EventSchema>;
export type Format3Pages = v.InferOutput<typeof Format3PagesSchema>;

const STATEMENT_NAMES = { sitemap: 'Sitemap', 'crawl-delay': 'Crawl-delay', preference: 'Preference' };

function describeOldChange(change: Format3Change): Sentence {
  const {
    harm,
    healed,
    closedTo,
    openedTo,
    freedFor = [],
    blockedFor,
    allowedFor,
    keyUrls,
    mended,
    statements,
  } = change;
  const perhaps = change.certainty === 'proved' ? '' : 'perhaps-';
  const keyUrlsAre = (amount = 0, what: string): Sentence | false =>
    amount > 0 && [`${count(amount, 'key URL is', 'key URLs are')} ${what}`];
  const sentences = [
    change.isRemoval && say`robots.txt was removed`,
    change.isSettled && say`robots.txt has settled on one file`,
    change.certainty === 'first-sight' && say`robots.txt can now be read`,
    harm && [describeNewlyBlocked(harm)],
    healed && [`${count(healed.urls, 'listed URL is', 'listed URLs are')} no longer blocked`],
    closedTo.length > 0 && capitalised(describeFlip('site-blocked', closedTo)),
    openedTo.length > 0 && capitalised(describeFlip('site-allowed', openedTo)),
    keyUrlsAre(keyUrls.blocked, 'blocked'),
    keyUrlsAre(keyUrls.allowed, 'no longer blocked'),
    keyUrlsAre(mended?.keyUrls, 'right again'),
    freedFor[0] !== undefined && openedTo.length === 0 && say`${sayBot(freedFor[0])} has lost all its rules`,
    blockedFor.length > 0 &&
      closedTo.length === 0 &&
      capitalised(describeFlip(change.isWholeSite ? 'site-blocked' : `${perhaps}blocked`, blockedFor)),
    allowedFor.length > 0 && openedTo.length === 0 && capitalised(describeFlip(`${perhaps}allowed`, allowedFor)),
    statements.length > 0 && say`${listSome(statements.map((kind) => STATEMENT_NAMES[kind]))} lines changed`,
    change.isUndo && say`The last change is undone`,
  ];
  const words = joinSentences(sentences, '. ');
  return words.length > 0 ? words : say`The rules changed, and we could not prove that no URL did`;
}

/** Reads after "robots.txt is". */
function describeReply({ status, cause }: Format3Reply): string {
  const code = typeof cause === 'number' ? ` (${cause})` : '';
  if (status === 'none') return code ? `missing${code}` : 'lost in redirects';
  if (status !== 'withheld') return { file: 'a file', 'web-page': 'a web page', failing: `unreachable${code}` }[status];
  if (cause === 'bot-check') return 'behind a bot check';
  return code && cause !== 401 ? `refused${code}` : `behind a login${code}`;
}

export function describeOldEvent(event: Exclude<Format3Event, { kind: 'pages' }>): Sentence {
  const until = 'endedAt' in event && event.endedAt ? `, until ${formatUtc(event.endedAt)}` : '';
  switch (event.kind) {
    case 'change':
      return describeOldChange(event);
    case 'turn':
      return say`robots.txt was ${describeReply(event.from)}, and is now ${describeReply(event.to)}`;
    case 'redirect':
      return describeRedirect(event.host);
    case 'alternation': {
      const [closed] = event.closedTo;
      const harm = closed
        ? say`the whole site was blocked for ${sayBot(closed)}`
        : event.breaksKeyUrls && say`key URLs failed`;
      return say`robots.txt kept switching between ${count(event.files.length, 'file')}${until}${harm ? say`. At times ${harm}` : ''}`;
    }
    default:
      return say`robots.txt was ${describeReply(event)}${event.kind === 'intermittent' ? ' on and off' : ''}${until}`;
  }
}
