import type { Bot } from '../bots/bot';
import { GOOGLE, type OperatorDialect, YANDEX } from '../bots/dialects';
import type { FaultId, Finding } from './finding';

/** Findings that are about one operator's way of reading. */
const QUIRKS: Partial<Record<FaultId, OperatorDialect>> = { 'yandex-ranks': YANDEX, 'index-opens-folder': GOOGLE };

/** Faults are the errors and warnings. The notes take in the quirks of bots that the user has not chosen. */
export function faultsAndNotes(findings: readonly Finding[], bot: Bot): { faults: Finding[]; notes: Finding[] } {
  const isFault = ({ id, severity }: Finding): boolean =>
    severity !== 'note' && (QUIRKS[id] ?? bot.dialect) === bot.dialect;
  return {
    faults: findings.filter(isFault),
    notes: findings.filter((each) => !isFault(each)).map((each) => ({ ...each, severity: 'note' })),
  };
}
