import type { Bot } from '../bots/bot';
import { botNamed } from '../bots/lookup';
import { withLayoutOf } from '../robots/exact-text';
import { createMatcher } from '../robots/matcher';
import { verdictCheck, type WrongVerdicts } from './merging/check-verdicts';
import { type Choice, type Conflict, type Dispute, settingDisputes, verdictDisputes } from './merging/conflicts';
import { mapThree, mergeSets, signatureOf, type Three } from './merging/merge-lists';
import { mergeOutlines } from './merging/merge-outlines';
import {
  agentsIn,
  type Line,
  type Outline,
  ruleLinesFor,
  settingsFor,
  tokenFor,
  type Version,
  versionOf,
  WHOLE_SITE,
  writeOutline,
} from './merging/outline';
import { type Plans, regroup } from './merging/regroup';

export interface Merged {
  /** The merged text. Each conflict is settled as the user chose or, with no choice, for our side. */
  text: string;
  /**
   * If there are none, it is proved for every bot that each URL that a side changed has that side's verdict, and that
   * no other URL changed.
   */
  conflicts: Conflict[];
}

interface Candidate extends Version {
  wrong: WrongVerdicts;
}

/** Carries out plans on a candidate, and checks the result. */
type Revise = (candidate: Candidate, plans: Plans) => Candidate;

const mergedSettings = (versions: Three<Version>, token: string): Line[] =>
  mergeSets(mapThree(versions, (version) => settingsFor(version, token)));

/** The tokens whose settings, such as Crawl-delay, differ from what merging the two sides should give. */
function wrongSettings(versions: Three<Version>, merged: Version): string[] {
  const tokens = new Set([versions.ours, versions.theirs, merged].flatMap(({ settings }) => [...settings.keys()]));
  return [...tokens].filter(
    (token) => signatureOf(settingsFor(merged, token)) !== signatureOf(mergedSettings(versions, token)),
  );
}

/** The tokens for which a verdict is wrong, each with a bot that shows it. */
function wrongTokens(versions: Three<Version>, { wrong }: Candidate): Map<string, Bot> {
  return new Map([...(wrong?.keys() ?? [])].map((bot) => [tokenFor(bot, Object.values(versions)), bot]));
}

/**
 * One side may move a bot to another group while the other edits the group that it left. This carries such edits over,
 * wherever that makes the bot's verdicts right. It never brings back a group that a side deleted.
 */
function withEditsCarried(versions: Three<Version>, plain: Candidate, revise: Revise): Candidate {
  const planFor = (token: string, rules: Line[]): [string, Line[]] => [
    token,
    [...mergedSettings(versions, token), ...rules],
  ];
  const forSettings = wrongSettings(versions, plain)
    .filter((token) => token !== WHOLE_SITE)
    .map((token) => planFor(token, ruleLinesFor(plain, botNamed(token))));
  const forRules = [...wrongTokens(versions, plain)]
    .filter(([token]) => plain.settings.has(token))
    .map(([token, bot]) => planFor(token, mergeSets(mapThree(versions, (version) => ruleLinesFor(version, bot)))));
  const carried = revise(plain, new Map([...forSettings, ...forRules]));
  const stillWrong = wrongTokens(versions, carried);
  const helpful = forRules.filter(([token]) => !stillWrong.has(token));
  return helpful.length === forRules.length ? carried : revise(plain, new Map([...forSettings, ...helpful]));
}

/** Undoing one rule can expose other wrong verdicts, so settling takes several rounds. */
const SETTLING_ROUNDS = 6;

/**
 * The text in which every URL has its merged verdict or, where its bot is in dispute, that of the side chosen.
 * Undefined if that could not be reached and proved.
 */
function settledText(
  versions: Three<Version>,
  merged: Candidate,
  disputes: readonly Dispute[],
  choiceAt: (at: number) => Choice,
  revise: Revise,
): string | undefined {
  const open = disputes.map((dispute, at) => ({ ...dispute, choice: choiceAt(at) }));
  const disputeOver = (token: string): (typeof open)[number] | undefined =>
    open.find(({ tokens }) => tokens.includes(token));
  for (let round = 0; round < SETTLING_ROUNDS; round++) {
    const plans: Plans = new Map();
    for (const { settle, choice, paths } of open) if (choice !== 'both') settle(choice, paths, plans);
    const result = revise(merged, plans);
    if (!result.wrong) return undefined;
    let isSettled = true;
    for (const [bot, paths] of result.wrong) {
      const dispute = disputeOver(tokenFor(bot, Object.values(versions))) ?? disputeOver(tokenFor(bot, [result]));
      if (!dispute) return undefined;
      if (dispute.choice === 'both') continue;
      const [got, chosen] = [createMatcher(result.file, bot), createMatcher(versions[dispute.choice].file, bot)];
      const missed = paths.filter((path) => got(path).allowed !== chosen(path).allowed);
      dispute.paths = dispute.paths.concat(missed);
      isSettled &&= missed.length === 0;
    }
    if (isSettled) return result.text;
  }
  return undefined;
}

/**
 * Brings what changed from `base` to `theirs` into `ours`, which also came from `base`. All are exact texts.
 * `choices` answer the conflicts that a call without them gives, in their order.
 */
export function mergeInto(ours: string, base: string, theirs: string, choices: readonly Choice[] = []): Merged {
  if (theirs === base || theirs === ours) return { text: ours, conflicts: [] };
  if (ours === base) return { text: theirs, conflicts: [] };
  const versions = mapThree({ ours, base, theirs }, (text) => versionOf(text));
  const check = verdictCheck(mapThree(versions, ({ file }) => file));
  function judge(outline: Outline): Candidate {
    const lines = writeOutline(outline);
    const lastLineEnd = lines.length > 0 && /[\r\n]$/.test(ours || theirs) ? '\n' : '';
    const version = versionOf(withLayoutOf(ours, lines.join('\n') + lastLineEnd), outline);
    return { ...version, wrong: check(version.file) };
  }

  const agents = agentsIn([versions.base, versions.theirs, versions.ours]);
  const revise: Revise = (candidate, plans) =>
    plans.size > 0 ? judge(regroup(candidate.outline, plans, agents)) : candidate;

  const plain = judge(mergeOutlines(mapThree(versions, ({ outline }) => outline)));
  const merged = withEditsCarried(versions, plain, revise);
  const betweenFiles = (choice: Choice = 'ours'): Merged => ({
    text: { ours, theirs, both: plain.text }[choice],
    conflicts: [{ kind: 'file' }],
  });
  if (!merged.wrong || wrongSettings(versions, merged).length > 0) return betweenFiles(choices[0]);
  const disputes = [...verdictDisputes(versions, merged, merged.wrong), ...settingDisputes(versions, merged)];
  if (disputes.length === 0) return { text: merged.text, conflicts: [] };

  const settled = (choiceAt: (at: number) => Choice): string | undefined =>
    settledText(versions, merged, disputes, choiceAt, revise);
  // A choice is offered only if it can be carried out.
  const ourWay = settled(() => 'ours');
  if (ourWay === undefined || settled(() => 'theirs') === undefined) return betweenFiles(choices[0]);
  const text = choices.length === 0 ? ourWay : settled((at) => choices[at] ?? 'ours');
  if (text === undefined) throw new Error('These choices cannot all hold at once. Choose the same side for each.');
  return { text, conflicts: disputes.map(({ conflict }) => conflict) };
}
