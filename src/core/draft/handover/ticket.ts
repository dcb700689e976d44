// A draft as Markdown for a developer: what it does, the diff, where to make it, and how to test it.
import type { Bot } from '../../bots/bot';
import { botNamed } from '../../bots/lookup';
import { authorshipOf } from '../../builders/authorship';
import { type Compared, type ComparedCause, compareVersions } from '../../compare/comparison';
import { lineDiff } from '../../compare/line-diff';
import type { ListedPaths } from '../../compare/listed-flips';
import { fileOrEmpty, type Versions } from '../../compare/versions';
import {
  comparisonHeadline,
  describeAudience,
  describeShare,
  nameOfBot,
  turnLabel,
  unitFor,
} from '../../compare/wording';
import { fileStatus } from '../../crawl/file-status';
import { judgeFor } from '../../crawl/judge';
import type { Outcome } from '../../crawl/snapshot';
import { editableText, exactText } from '../../robots/exact-text';
import { matchedPath } from '../../robots/path';
import type { Task } from '../../task';
import { count } from '../../text/format';
import { markdownSentence } from '../../text/markdown';
import { type Sentence, say, verbatim } from '../../text/sentence';
import { robotsUrl } from '../../urls/web-url';
import { draftOutcome } from '../draft-outcome';
import { lockedTextOf, withoutLocked } from '../locked-lines';
import { nextRobots, wordPressFilter } from './code-snippets';
import { loopTemplate, plainTemplate } from './shopify-template';

export interface TicketFacts {
  origin: string;
  /** The live file and the draft, each with the lines that a CDN adds. */
  versions: Versions;
  bot: Bot;
  listed?: ListedPaths;
  unit?: string;
  /** Next.js leaves no sign in the file, so the user says so. */
  isNextJs: boolean;
}

const CAUSES_TOLD = 10;
const URLS_TO_TEST = 6;
/** A longer file is better attached than pasted. */
const LINES_QUOTED = 300;

function fenced(language: string, text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

const paragraph = (words: string): string => markdownSentence([words]);
const bullets = (items: readonly Sentence[]): string => items.map((item) => `- ${markdownSentence(item)}`).join('\n');

function causeLine(cause: ComparedCause, { bot, unit }: TicketFacts): Sentence {
  const { allowed, isAdded, isWholeSite, rule, listed, path, exampleBot } = cause;
  const share = listed?.count ? `${describeShare(listed, unitFor(exampleBot, bot.name, unit))} in our list` : '';
  const example = share ? [share] : say`URLs such as ${verbatim(path)}`;
  const what = isWholeSite ? [`the whole site${share && ` (${share})`}`] : example;
  const why = say`${isAdded ? 'by' : 'without'} ${verbatim(rule.text)}`;
  return say`${turnLabel(allowed, 'proposed')} ${why}: ${what}, for ${describeAudience(cause, bot.name)}.`;
}

function effectSection(compared: Compared, facts: TicketFacts): string[] {
  const { causes, total, complete } = compared;
  return [
    '## Effect',
    paragraph(`${comparisonHeadline(compared, 'proposed')}.`),
    bullets(causes.slice(0, CAUSES_TOLD).map((cause) => causeLine(cause, facts))),
    total > CAUSES_TOLD ? `${count(total - CAUSES_TOLD, 'more rule')} would change URLs too.` : '',
    total > 0 && !complete ? 'We could not prove that no other URL changes.' : '',
  ];
}

const DIFF_SIGNS = { added: '+', removed: '-', same: ' ', gap: '@@' };

function diffSection(own: Versions): string[] {
  const { lines, isCut } = lineDiff(own);
  const diff = lines.slice(0, LINES_QUOTED).map(({ kind, text }) => DIFF_SIGNS[kind] + text);
  const isPart = isCut || lines.length > LINES_QUOTED;
  return ['## Change', fenced('diff', diff.join('\n')), isPart ? 'The diff goes on. Ask for the whole file.' : ''];
}

function* placeSection({ origin, isNextJs }: TicketFacts, own: Versions, text: string): Task<string[]> {
  const [live, draft] = [fileOrEmpty(own.before), fileOrEmpty(own.after)];
  const { platform } = authorshipOf(live);
  const isShort = draft.lineStarts.length <= LINES_QUOTED;
  const wholeFile = isShort
    ? ['The whole new file:', fenced('text', text)]
    : ['The new file is too long to quote. Ask for it.'];
  if (isNextJs) {
    const code = yield* nextRobots(draft);
    if (code) return ['In Next.js, make this `app/robots.ts`:', fenced('ts', code)];
    return [
      'In Next.js, put the file at `app/robots.txt`, in place of any `app/robots.ts`, which cannot say all of it.',
      ...wholeFile,
    ];
  }
  if (!platform)
    return [markdownSentence(say`Serve it at ${verbatim(robotsUrl(origin))}, as plain text.`), ...wholeFile];
  const place = paragraph(`The file looks written by ${platform.name}. Change it ${platform.where}.`);
  if (platform.disallows === 'every') return [place];
  if (platform.id === 'shopify' || platform.id === 'shopify-2026') {
    const advice =
      'If the theme has that template already, make the change above in it. If not, add it with this content:';
    const loop = yield* loopTemplate(live, draft);
    if (loop) return [place, advice, fenced('liquid', loop)];
    const warning =
      'This is the whole file as plain text, so Shopify’s later changes to its own rules will not reach it.';
    return [place, advice, fenced('liquid', plainTemplate(draft)), warning];
  }
  if (platform.id !== 'wordpress' && platform.id !== 'woocommerce') return [place, ...wholeFile];
  const advice =
    'If the site’s root has a real robots.txt, edit that: it overrides WordPress. If not, put this in a plugin or the theme’s `functions.php`. It sets the whole file, so plugins no longer add lines.';
  return [place, advice, fenced('php', wordPressFilter(text))];
}

function testSection({ causes }: Compared, { origin, versions, bot }: TicketFacts): string[] {
  const flipped = causes
    .filter(({ bots }) => bots.length > 0)
    .flatMap(({ listed, path, exampleBot }) =>
      (listed?.count ? listed.urls.slice(0, 2).map((url) => matchedPath(url)) : [path]).map(
        (each) => [each, exampleBot] as const,
      ),
    );
  const tests = new Map(
    [...flipped.slice(0, URLS_TO_TEST), ['/', bot.name] as const].map((test) => [test.join(' '), test]),
  );
  const lines = [...tests.values()].map(([path, name]) => {
    const [was, is] = [versions.before, versions.after].map((outcome) => judgeFor(outcome, botNamed(name))(path).state);
    return say`${verbatim(origin + path, 2000)} is ${was === is ? 'still' : 'now'} ${is!} for ${nameOfBot(name)}.`;
  });
  return [
    '## Test after the deploy',
    bullets([say`${verbatim(robotsUrl(origin))} answers 200 and shows the change.`, ...lines]),
  ];
}

const textOf = (outcome: Outcome): string =>
  outcome.kind === 'found' && fileStatus({ outcome }) === 'file' ? editableText(exactText(outcome.bytes)) : '';

export function* writeTicket(facts: TicketFacts): Task<string> {
  const { origin, versions, bot, listed } = facts;
  const compared = yield* compareVersions(versions, bot, listed);
  const locked = lockedTextOf(textOf(versions.before));
  const [before, after] = [versions.before, versions.after].map((outcome) => withoutLocked(textOf(outcome), locked));
  const own = { before: draftOutcome(before!), after: draftOutcome(after!) };
  const cdn = locked && authorshipOf(fileOrEmpty(versions.before)).cdn?.builder.name;
  const parts = [
    `# ${markdownSentence(say`${before ? 'Change' : 'Add'} ${verbatim(robotsUrl(origin))}`)}`,
    ...effectSection(compared, facts),
    ...diffSection(own),
    '## Where',
    cdn
      ? `${cdn} adds its own lines in front of this file. They are left out here: do not copy them from the live file.`
      : '',
    ...(yield* placeSection(facts, own, after!)),
    ...testSection(compared, facts),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
