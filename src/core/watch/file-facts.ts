import { GOOGLEBOT } from '../bots/lookup';
import { type BotAccess, botAccess } from '../compare/bot-access';
import { fileOrEmpty } from '../compare/versions';
import type { FileStatus } from '../crawl/file-status';
import { judgeFor } from '../crawl/judge';
import type { Outcome } from '../crawl/snapshot';
import { aiStance, type Stance } from '../explain/ai-stance';
import { isKeptOut, siteBlockFor } from '../explain/site-block';
import { type Intent, NO_INTENT } from '../issues/intended';
import { lineKey } from '../robots/line-key';
import { describeAnswer } from './event-wording';
import { knownOutcome, type Version } from './history';
import { countFailing, type JudgedKeyUrl, judgeKeyUrls, type KeyUrl } from './key-urls';

/** The board's AI and key URL columns. */
export interface RuleFacts {
  /** Undefined where the rules are not known. */
  stances?: Stance[];
  access: BotAccess[];
  keyUrls: JudgedKeyUrl['result'][];
  failing: ReturnType<typeof countFailing>;
}

/** What the newest version of a site says. It is slow to work out, and stays the same from check to check. */
export interface FileFacts extends RuleFacts {
  status: FileStatus;
  answer: string;
  seenAt: number;
  isClosed: boolean;
  /** The site is closed by a rule that the user has marked as intended. */
  isClosedAsIntended: boolean;
  /** A rule that is not intended blocks the home page for Googlebot, though not the whole site. */
  isHomeBlocked: boolean;
  /** We got no file, and the AI bots and key URLs come from the user's copy. */
  isByOwnCopy?: true;
}

export function ruleFacts(outcome: Outcome | undefined, keyUrls: readonly KeyUrl[]): RuleFacts {
  const judged = judgeKeyUrls(keyUrls, outcome);
  return {
    stances: outcome && aiStance(fileOrEmpty(outcome)),
    access: botAccess(outcome && { outcome }),
    keyUrls: judged.map(({ result }) => result),
    failing: countFailing(judged),
  };
}

export function fileFacts(version: Version, keyUrls: readonly KeyUrl[], intent: Intent = NO_INTENT): FileFacts {
  const outcome = knownOutcome(version);
  const file = outcome && fileOrEmpty(outcome);
  const closingRule = file && isKeptOut(file, GOOGLEBOT) ? siteBlockFor(file, GOOGLEBOT)!.rule : undefined;
  const home = outcome && judgeFor(outcome, GOOGLEBOT)(`${version.origin}/`);
  const homeRule = home?.state === 'blocked' && !closingRule ? home.verdict!.rule : undefined;
  const isIntended = ({ line }: { line: number }): boolean =>
    Boolean(intent.ofRule(version.origin, lineKey(file!, line)));
  return {
    status: version.status,
    answer: describeAnswer(version),
    seenAt: version.lastSeen,
    isClosed: closingRule !== undefined,
    isClosedAsIntended: Boolean(closingRule && isIntended(closingRule)),
    isHomeBlocked: Boolean(homeRule && !isIntended(homeRule)),
    ...ruleFacts(outcome, keyUrls),
  };
}
