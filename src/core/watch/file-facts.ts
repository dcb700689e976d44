import { type BotAccess, botAccess } from '../compare/bot-access';
import { fileOrEmpty } from '../compare/versions';
import type { FileStatus } from '../crawl/file-status';
import type { Outcome } from '../crawl/snapshot';
import { aiStance, type Stance } from '../explain/ai-stance';
import { describeState } from './change';
import { knownOutcome, type Version } from './history';
import { type JudgedKeyUrl, judgeKeyUrls, type KeyUrl } from './key-urls';

/** What a row says of AI bots and key URLs. */
export interface RuleFacts {
  /** Undefined where the rules are not known. */
  stances?: Stance[];
  access: BotAccess[];
  keyUrls: JudgedKeyUrl[];
}

/** What the newest version of a site says. It is slow to work out, and stays the same from check to check. */
export interface FileFacts extends RuleFacts {
  status: FileStatus;
  /** Reads after "robots.txt is". */
  state: string;
  redirectsTo?: string;
  /** We got no file, and the AI bots and key URLs come from the user's copy. */
  isByOwnCopy?: true;
}

export function ruleFacts(outcome: Outcome | undefined, keyUrls: readonly KeyUrl[]): RuleFacts {
  return {
    stances: outcome && aiStance(fileOrEmpty(outcome)),
    access: botAccess(outcome && { outcome }),
    keyUrls: judgeKeyUrls(keyUrls, outcome),
  };
}

export function fileFacts(version: Version, keyUrls: readonly KeyUrl[]): FileFacts {
  const { status, redirectsTo } = version;
  return { status, state: describeState(version), redirectsTo, ...ruleFacts(knownOutcome(version), keyUrls) };
}
