import type { Bot, Evidence } from '../bots/bot';
import { ANY_BOT, BINGBOT, botLabel, describeIgnoring, GOOGLEBOT } from '../bots/lookup';
import { GOOGLE_PARSER } from '../robots/dialect';
import { blocks, type RobotsFile } from '../robots/file';
import { createMatcher, type Verdict } from '../robots/matcher';
import { matchedPath, patternOf } from '../robots/path';
import { outranks, type Pattern, rankMatches } from '../robots/pattern';
import { patternsOf } from '../robots/rule-set';
import { namesToken, type Selection, selectGroups } from '../robots/select-groups';
import { count, listLines } from '../text/format';
import { quote } from '../text/sentence';
import { accidentalJoins } from './joined-groups';

export interface Explanation {
  group: string;
  /** Every rule that matches, the winner first, each with why it won or lost. */
  matches: { line: number; text: string; why: string }[];
  /** What else someone checking this verdict could trip over. */
  notes: string[];
}

const CHAIN_CAVEATS: Partial<Record<Evidence, string>> = {
  reported: ' This fallback is reported, not documented.',
  unverified: ' Its fallback order is unverified.',
};

function explainGroup({ token, groups, isTooLarge }: Selection, bot: Bot): string {
  const name = botLabel(bot);
  if (isTooLarge) return `The file is over 500 KB, so ${name} follows no group of it.`;
  if (bot.tokens.length === 0) return describeIgnoring(bot);
  if (!token) {
    if (bot === ANY_BOT) return 'The file has no * group, so nothing is forbidden.';
    return bot.tokens.includes('*')
      ? `No group names ${name} and there is no * group, so nothing is forbidden.`
      : `${name} obeys only a group that names it, never *, and no group does.`;
  }
  const agents = groups.map((group) => group.agents.find((agent) => namesToken(agent, token))!);
  const where = listLines(agents.map((agent) => agent.line));
  const merged = groups.length > 1 ? ` These ${count(groups.length, 'group')} count as one.` : '';
  if (bot === ANY_BOT) return `A bot that no group names follows the * group (${where}).${merged}`;
  if (token === bot.name) {
    const extra = agents[0]!.value.slice(token.length);
    const ignored = extra ? ` The ${quote(extra)} after its name is ignored.` : '';
    return `${name} has its own group (${where}), and follows no other.${ignored}${merged}`;
  }
  return `${name} has no group of its own, so it follows the ${token} group (${where}).${CHAIN_CAVEATS[bot.chainEvidence] ?? ''}${merged}`;
}

function whyLost(loser: Pattern, winner: Pattern): string {
  if (winner.rule.isEmpty && blocks(loser.rule))
    return `Loses to line ${winner.rule.line}, which stands for “Allow: /”.`;
  if (loser.length < winner.length)
    return `Loses to line ${winner.rule.line}, which is longer (${winner.length} characters to ${loser.length}).`;
  if (loser.rule.field !== winner.rule.field) return `As long as line ${winner.rule.line}, and Allow wins a tie.`;
  return `As long as line ${winner.rule.line}, which comes first.`;
}

function whyWon(winner: Pattern, runnerUp?: Pattern): string {
  if (winner.rule.isEmpty) return 'An empty rule forbids nothing.';
  if (winner.isFolderOfIndex)
    return 'Decides: for Google, allowing a folder’s index page also allows the folder’s own URL.';
  if (!runnerUp) return 'Decides: no other rule matches.';
  if (winner.length > runnerUp.length) return 'Decides: the longest matching rule wins.';
  return winner.rule.field === runnerUp.rule.field ? 'Decides: the first of equals.' : 'Decides: Allow wins a tie.';
}

function* groupNotes(
  file: RobotsFile,
  bot: Bot,
  url: string,
  selection: Selection,
  verdict: Verdict,
): Iterable<string> {
  if (verdict.allowed && selection.token !== '*' && bot.tokens.length > 0) {
    const general = createMatcher(file, ANY_BOT)(url);
    if (!general.allowed) {
      yield `${quote(general.rule.text)} on line ${general.rule.line} would have blocked this URL, but it is in the * group, which ${bot.name} does not follow here.`;
    }
  }
  const asGoogle = selectGroups(file, { tokens: bot.tokens });
  for (const { separator, above, below } of asGoogle.groups.flatMap(accidentalJoins)) {
    const agent = above.find((each) => namesToken(each, asGoogle.token!));
    if (!agent) continue;
    const { runEnder } = bot.dialect;
    const isParted = runEnder === 'any-record' || runEnder === separator.field;
    const other = createMatcher(file, { tokens: bot.tokens, dialect: (isParted ? GOOGLEBOT : BINGBOT).dialect })(url);
    const result =
      other.allowed === verdict.allowed ? '' : `, and so would ${other.allowed ? 'allow' : 'block'} this URL`;
    yield isParted
      ? `${bot.operator}’s bots are reported to end this group at line ${separator.line}. ${GOOGLEBOT.operator} reads the file differently: it gives line ${agent.line} the rules of line ${below.line}${result}.`
      : `Line ${agent.line} shares the rules of ${quote(below.value)} on line ${below.line}, probably by accident: ${quote(separator.key)} on line ${separator.line} does not end a group. Bing is reported to read it differently${result}.`;
    return;
  }
}

/** Remarks for a verdict that depends on the bot's dialect. */
function* dialectNotes(file: RobotsFile, bot: Bot, url: string, { allowed, rule }: Verdict): Iterable<string> {
  const asGoogle = createMatcher(file, { ...bot, dialect: { ...GOOGLE_PARSER, runEnder: bot.dialect.runEnder } })(url);
  if (asGoogle.allowed !== allowed) {
    const by = asGoogle.rule ? `, by ${quote(asGoogle.rule.text)} on line ${asGoogle.rule.line}` : '';
    yield `Read as Google reads it, the file would ${asGoogle.allowed ? 'allow' : 'block'} this URL${by}. For ${botLabel(bot)} we follow ${bot.dialect.name}.`;
  }
  if (!bot.dialect.countsWildcards && rule && /[*$]/.test(rule.value))
    yield `For ${bot.dialect.name}, * and $ add nothing to a rule’s length.`;
}

const unescapeAscii = (text: string): string => text.replace(/%[2-7][0-9A-F]/g, decodeURIComponent);

/** Rules that do not match, but would change the verdict were it not for one small difference. */
function* nearMisses(patterns: readonly Pattern[], matching: readonly Pattern[], path: string): Iterable<string> {
  const [winner] = matching;
  const isBlocked = winner !== undefined && blocks(winner.rule);
  const matched = new Set(matching.map((pattern) => pattern.rule));
  const contenders = patterns.filter(
    (pattern) => !matched.has(pattern.rule) && blocks(pattern.rule) !== isBlocked && outranks(pattern, winner),
  );
  function* report(candidates: readonly Pattern[], other: string, says: string): Iterable<string> {
    const [miss] = rankMatches(candidates, other);
    if (miss) yield `Near miss: ${quote(miss.rule.text)} on line ${miss.rule.line} ${says}`;
  }
  /** `blur` removes the difference from the patterns and from the path. */
  function reportBlurred(blur: (text: string) => string, says: string): Iterable<string> {
    const blurred = contenders.map((pattern) => ({ ...pattern, pieces: pattern.pieces.map(blur) }));
    return report(blurred, blur(path), says);
  }
  yield* reportBlurred((text) => text.toLowerCase(), 'would match but for letter case; rules are case-sensitive.');
  yield* reportBlurred(
    unescapeAscii,
    'would match if this escape were decoded. It is not: %2F, for one, is not a slash.',
  );
  const [bare, query] = path.split('?');
  const plain = contenders.filter(({ pieces }) => pieces.length === 1);
  if (query === undefined) yield* report(plain, `${path}/`, 'would match if the URL ended in a slash.');
  else yield* report(contenders, bare!, 'does not match, because the query comes after its end anchor ($).');
}

function* urlNotes(url: string, path: string, { rule }: Verdict): Iterable<string> {
  if (url.includes('#')) yield 'The fragment (from # on) is never sent to the server, and is not part of the match.';
  if (path.endsWith('?')) yield 'The ? is part of the URL, even with nothing after it.';
  if (rule && /%[89A-F]/.test(patternOf(rule)))
    yield 'Raw and percent-escaped characters are equal, in either hex case.';
}

export function explain(file: RobotsFile, bot: Bot, url: string): Explanation {
  const selection = selectGroups(file, bot);
  const verdict = createMatcher(file, bot)(url);
  const path = matchedPath(url, selection.dialect);
  const patterns = verdict.reason === 'robots-file' ? [] : patternsOf(selection.groups, selection.dialect);
  const ranked = rankMatches(patterns, path);
  const [winner, runnerUp] = ranked;
  return {
    group: explainGroup(selection, bot),
    matches: ranked.map((pattern) => ({
      line: pattern.rule.line,
      text: pattern.rule.text,
      why: pattern === winner ? whyWon(pattern, runnerUp) : whyLost(pattern, winner!),
    })),
    notes: [
      ...groupNotes(file, bot, url, selection, verdict),
      ...dialectNotes(file, bot, url, verdict),
      ...nearMisses(patterns, ranked, path),
      ...urlNotes(url, path, verdict),
    ],
  };
}
