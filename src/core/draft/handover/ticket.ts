// A draft as a document for a developer: what it does, the diff, where to make it, and how to test it.
import type { Bot } from '../../bots/bot';
import { botNamed } from '../../bots/lookup';
import { authorshipOf } from '../../builders/authorship';
import { type ChangeCause, type ChangeSummary, summariseChange } from '../../compare/change-summary';
import { lineDiff } from '../../compare/line-diff';
import type { ListedPaths } from '../../compare/listed-flips';
import { fileOrEmpty, type Versions } from '../../compare/versions';
import { describeChange, describeKept, sayAudience, sayBot, turnLabel, unitFor } from '../../compare/wording';
import { fileStatus } from '../../crawl/file-status';
import { judgeFor } from '../../crawl/judge';
import type { Outcome } from '../../crawl/snapshot';
import { describeImpact } from '../../explain/rule-impact';
import { editableText, exactText } from '../../robots/exact-text';
import { matchedPath } from '../../robots/path';
import type { Task } from '../../task';
import { type Block, bullets, type ClientDocument, paragraph, section } from '../../text/document';
import { count } from '../../text/format';
import { type Sentence, say, verbatim } from '../../text/sentence';
import { robotsUrl } from '../../urls/web-url';
import { lockedTextOf, withoutLocked } from '../locked-lines';
import { nextRobots, wordPressFilter } from './code-snippets';
import { draftOutcome } from './draft';
import { loopTemplate, plainTemplate } from './shopify-template';

interface TicketFacts {
  origin: string;
  /** The live file and the draft, each with the lines that a CDN adds. */
  versions: Versions;
  bot: Bot;
  listed?: ListedPaths;
  unit?: string;
  /** Next.js leaves no sign in the file, so the user says so. */
  isNextJs: boolean;
}

const CAUSES_LISTED = 10;
const URLS_TO_TEST = 6;
/** A longer file is better attached than pasted. */
const LINES_QUOTED = 300;

const code = (language: string, text: string): Block => ({ kind: 'code', language, text: text.trimEnd() });

const noteIf = (applies: boolean, text: Sentence): Block[] => (applies ? [paragraph(text)] : []);

function whatFlips({ isWholeSite, listed, path, exampleBot }: ChangeCause, { bot, unit }: TicketFacts): Sentence {
  if (!listed?.urls) return isWholeSite ? say`the whole site` : say`URLs such as ${verbatim(path)}`;
  const impact = say`${describeImpact(listed, unitFor(exampleBot, bot.name, unit))} in our list`;
  return isWholeSite ? say`the whole site (${impact})` : impact;
}

function causeLine(cause: ChangeCause, facts: TicketFacts): Sentence {
  const { isAdded, kept, rule, exampleBot } = cause;
  const ofOldRule = kept ? 'despite' : 'without';
  const why = say`${isAdded ? 'by' : ofOldRule} ${verbatim(rule.text)}`;
  const stays = kept ? say` ${describeKept(kept, exampleBot, 'proposed')}` : [];
  const audience = sayAudience(cause, facts.bot.name);
  return say`${turnLabel(cause.allowed, 'proposed')} ${why}: ${whatFlips(cause, facts)}, for ${audience}.${stays}`;
}

function effectBlocks(summary: ChangeSummary, facts: TicketFacts): Block[] {
  const { causes, total, complete } = summary;
  return [
    paragraph(say`${describeChange(summary, 'proposed')}.`),
    ...bullets(causes.slice(0, CAUSES_LISTED).map((cause) => causeLine(cause, facts))),
    ...noteIf(total > CAUSES_LISTED, say`${count(total - CAUSES_LISTED, 'more rule')} would change URLs too.`),
    ...noteIf(total > 0 && !complete, say`We could not prove that no other URL changes.`),
  ];
}

const DIFF_SIGNS = { added: '+', removed: '-', same: ' ', gap: '@@' };

function diffBlocks(own: Versions): Block[] {
  const { lines, isCut } = lineDiff(own);
  const diff = lines.slice(0, LINES_QUOTED).map(({ kind, text }) => DIFF_SIGNS[kind] + text);
  const isPart = isCut || lines.length > LINES_QUOTED;
  return [code('diff', diff.join('\n')), ...noteIf(isPart, say`The diff goes on. Ask for the whole file.`)];
}

/** Where to make the change, and the code for that place. */
function* placeBlocks({ origin, isNextJs }: TicketFacts, own: Versions, text: string): Task<Block[]> {
  const live = fileOrEmpty(own.before);
  const draft = fileOrEmpty(own.after);
  const wholeFile =
    draft.lineStarts.length > LINES_QUOTED
      ? [paragraph(say`The new file is too long to quote. Ask for it.`)]
      : [paragraph(say`The whole new file:`), code('text', text)];
  if (isNextJs) {
    const route = verbatim('app/robots.ts');
    const source = yield* nextRobots(draft);
    if (source) return [paragraph(say`In Next.js, make this ${route}:`), code('ts', source)];
    const advice = say`In Next.js, put the file at ${verbatim('app/robots.txt')}, in place of any ${route}, which cannot say all of it.`;
    return [paragraph(advice), ...wholeFile];
  }
  const { platform } = authorshipOf(live);
  if (!platform) return [paragraph(say`Serve it at ${verbatim(robotsUrl(origin))}, as plain text.`), ...wholeFile];
  const place = paragraph(say`The file looks written by ${platform.name}. Change it ${platform.where}.`);
  if (platform.disallows === 'every') return [place];
  if (platform.id === 'shopify' || platform.id === 'shopify-2026') {
    const advice = say`If the theme has that template already, make the change above in it. If not, add it with this content:`;
    const warning = say`This is the whole file as plain text, so Shopify’s later changes to its own rules will not reach it.`;
    const loop = yield* loopTemplate(live, draft);
    return [place, paragraph(advice), code('liquid', loop ?? plainTemplate(draft)), ...noteIf(!loop, warning)];
  }
  if (platform.id === 'wordpress' || platform.id === 'woocommerce') {
    const advice = say`If the site’s root has a real robots.txt, edit that: it overrides WordPress. If not, put this in a plugin or the theme’s ${verbatim('functions.php')}. It sets the whole file, so plugins no longer add lines.`;
    return [place, paragraph(advice), code('php', wordPressFilter(text))];
  }
  return [place, ...wholeFile];
}

function testBlocks({ causes }: ChangeSummary, { origin, versions, bot }: TicketFacts): Block[] {
  const flipped = causes
    .filter(({ bots }) => bots.length > 0)
    .flatMap(({ listed, path, exampleBot }) => {
      const paths = listed?.urls ? listed.topUrls.slice(0, 2).map((url) => matchedPath(url)) : [path];
      return paths.map((each) => [each, exampleBot] as const);
    });
  const tests = new Map(
    [...flipped.slice(0, URLS_TO_TEST), ['/', bot.name] as const].map((test) => [test.join(' '), test]),
  );
  const lines = [...tests.values()].map(([path, name]) => {
    const was = judgeFor(versions.before, botNamed(name))(path).state;
    const is = judgeFor(versions.after, botNamed(name))(path).state;
    return say`${verbatim(origin + path, 2000)} is ${was === is ? 'still' : 'now'} ${is} for ${sayBot(name)}.`;
  });
  return bullets([say`${verbatim(robotsUrl(origin))} returns 200 and shows the change.`, ...lines]);
}

function cdnBlocks(live: Outcome): Block[] {
  const { cdn } = authorshipOf(fileOrEmpty(live));
  if (!cdn) return [];
  const note = say`${cdn.builder.name} adds its own lines in front of this file. They are left out here: do not copy them from the live file.`;
  return [paragraph(note)];
}

const textOf = (outcome: Outcome): string =>
  outcome.kind === 'found' && fileStatus({ outcome }) === 'file' ? editableText(exactText(outcome.bytes)) : '';

export function* ticketDocument(facts: TicketFacts): Task<ClientDocument> {
  const { origin, versions, bot, listed } = facts;
  const summary = yield* summariseChange(versions, { bot, listed });
  const locked = lockedTextOf(textOf(versions.before));
  const before = withoutLocked(textOf(versions.before), locked);
  const after = withoutLocked(textOf(versions.after), locked);
  const own = { before: draftOutcome(before), after: draftOutcome(after) };
  const cdnNote = locked ? cdnBlocks(versions.before) : [];
  return {
    title: say`${before ? 'Change' : 'Add'} ${verbatim(robotsUrl(origin))}`,
    blocks: [
      ...section('Effect', effectBlocks(summary, facts)),
      ...section('Change', diffBlocks(own)),
      ...section('Where', [...cdnNote, ...(yield* placeBlocks(facts, own, after))]),
      ...section('Test after the deploy', testBlocks(summary, facts)),
    ],
  };
}
