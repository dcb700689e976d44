import type { Bot } from '../bots/bot';
import { botNamed, MAJOR_BOTS } from '../bots/lookup';
import { changesNothing, isSure } from '../compare/effect';
import { statementChanges } from '../compare/statements';
import { botsOf } from '../compare/summary';
import { effectOfVersions, fileOrEmpty, majorBotsTurned } from '../compare/versions';
import type { Outcome } from '../crawl/snapshot';
import { isKeptOut } from '../explain/site-closure';
import type { RobotsFile } from '../robots/file';
import { blocks, type Rule } from '../robots/record';
import { selectGroups } from '../robots/select-groups';
import type { Task } from '../task';
import type { ChangeFacts } from './events';
import type { KeyUrl } from './key-urls';
import { judgeKeyUrls } from './key-urls';

/** A list of bad bots can name thousands. */
const NAMES_KEPT = 200;

/** The rules that keep a bot from something. */
export function blockingRules(file: RobotsFile, bot: Bot): Rule[] {
  return selectGroups(file, bot).groups.flatMap(({ rules }) => rules.filter((rule) => blocks(rule) && !rule.isEmpty));
}

/** What a new file means that the last did not. Undefined where it is proved to mean the same. */
export function* changeOfMeaning(
  before: Outcome | undefined,
  after: Outcome,
  keyUrls: readonly KeyUrl[],
): Task<ChangeFacts | undefined> {
  const [was, is] = [before && fileOrEmpty(before), fileOrEmpty(after)];
  const effect = before ? yield* effectOfVersions({ before, after }) : { complete: false, causes: [] };
  const statements = was ? [...new Set(statementChanges(was, is).map(({ kind }) => kind))] : [];
  if (changesNothing(effect) && statements.length === 0) return undefined;

  const isProved = effect.causes.some(isSure);
  // An event has one certainty, so bots whose URLs only may flip are named only if no flip is proved.
  const botsFor = (allowed: boolean): string[] => {
    const { bots, perhaps } = botsOf(effect.causes.filter((cause) => cause.allowed === allowed));
    return (isProved ? bots : perhaps).slice(0, NAMES_KEPT);
  };
  const earlier = before && judgeKeyUrls(keyUrls, before);
  const judged = judgeKeyUrls(keyUrls, after);
  const broken = judged.filter(({ failures }, at) =>
    failures.some(({ bot }) => !earlier?.[at]?.failures.some((old) => old.bot === bot)),
  );
  const brokenOf = (mustBe: KeyUrl['mustBe']): number => broken.filter((url) => url.mustBe === mustBe).length;
  const mended = judged.filter(({ result }, at) => result === 'holds' && earlier?.[at]?.result === 'fails').length;
  const left = judged.filter(({ result }) => result === 'fails').length;
  const [blockedFor, allowedFor] = [botsFor(false), botsFor(true)];
  const isWholeSite =
    isProved &&
    blockedFor.length > 0 &&
    botsOf(effect.causes.filter(({ allowed }) => !allowed)).bots.every((name) => isKeptOut(is, botNamed(name)));
  const freedFor = MAJOR_BOTS.filter((bot) => allowedFor.includes(bot.name) && blockingRules(is, bot).length === 0).map(
    ({ name }) => name,
  );
  return {
    ...(mended > 0 && { mended: { keyUrls: mended, left } }),
    ...(freedFor.length > 0 && { freedFor }),
    ...(isWholeSite && { isWholeSite }),
    closedTo: majorBotsTurned({ before, after }, 'out'),
    openedTo: majorBotsTurned({ before, after }, 'in'),
    keyUrls: { blocked: brokenOf('allowed'), allowed: brokenOf('blocked') },
    blockedFor,
    allowedFor,
    statements,
    certainty: !before ? 'first-sight' : isProved || changesNothing(effect) ? 'proved' : 'unproved',
  };
}
