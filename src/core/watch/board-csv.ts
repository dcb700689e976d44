import { PURPOSES } from '../bots/bot';
import type { Access } from '../compare/bot-access';
import { AI_PURPOSES, describeStance } from '../explain/ai-stance';
import { formatDay } from '../import/logs/days';
import { plainText } from '../text/sentence';
import { describeRow, type SiteRow } from './board';
import { timeOf } from './history';
import { amountWith, type KeyUrlResult, withPageChecks } from './key-url-results';
import { ROBOTS, stateOfTarget } from './site-issues';
import { SITE_STATE_LABELS } from './status-lines';

const time = (at: number | undefined): string => (at ? new Date(at).toISOString() : '');

const keyUrlsWith = (row: SiteRow, result: KeyUrlResult['result']): number =>
  amountWith(withPageChecks(row.facts?.keyUrls ?? [], row), result);

function botsWith({ facts, refusals }: SiteRow, wanted: Access): string {
  const bots = (facts?.access ?? []).filter(({ bot, access }) => access === wanted && !refusals?.bots.includes(bot));
  return bots.map(({ bot }) => bot).join(', ');
}

function judgedBy({ facts }: SiteRow): string {
  if (facts?.isByOwnCopy) return 'Your copy of robots.txt';
  return facts?.stances ? 'The live site' : '';
}

type Cell = (row: SiteRow) => string | number;

const stanceColumns = AI_PURPOSES.map((purpose, at): [string, Cell] => [
  PURPOSES[purpose],
  ({ facts, refusals }) => (facts?.stances ? describeStance(facts.stances[at]!, refusals?.bots ?? []) : ''),
]);

const COLUMNS: Record<string, Cell> = {
  Site: (row) => row.origin,
  State: (row) => SITE_STATE_LABELS[row.state],
  Detail: (row) => plainText(describeRow(row)),
  Unseen: (row) => (row.isUnseen ? 'yes' : 'no'),
  'Last check': (row) => time(stateOfTarget(row.issues, ROBOTS)?.checkedAt),
  'Last change': (row) => time(row.events.map(timeOf).at(-1)),
  ...Object.fromEntries(stanceColumns),
  'Key URLs that are OK': (row) => keyUrlsWith(row, 'holds'),
  'Key URLs': (row) => row.facts?.keyUrls.length ?? 0,
  'AI bots and key URLs judged by': judgedBy,
  'Pages watched': (row) => (row.skipsPages ? 'no' : 'yes'),
  Label: (row) => row.label ?? '',
  'AI bots: blocked': (row) => botsWith(row, 'closed'),
  'AI bots: partly blocked': (row) => botsWith(row, 'partly-open'),
  'Refused by the server': (row) => row.refusals?.bots.join(', ') ?? '',
  'Last day of the log': ({ refusals }) => (refusals?.lastDay === undefined ? '' : formatDay(refusals.lastDay)),
  'State since': (row) => time(row.since),
  'Oldest check': (row) => time(row.oldestCheck),
  'Key URLs that are unknown': (row) => keyUrlsWith(row, 'unknown'),
  'Key URLs checked by robots.txt only': (row) => keyUrlsWith(row, 'rules-only'),
  'Key URLs with an intended issue': (row) => keyUrlsWith(row, 'intended'),
};

export const BOARD_COLUMNS: string[] = Object.keys(COLUMNS);

export const boardCells = (row: SiteRow): (string | number)[] => Object.values(COLUMNS).map((cell) => cell(row));
