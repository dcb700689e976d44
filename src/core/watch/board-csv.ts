import { PURPOSES } from '../bots/bot';
import type { Access } from '../compare/bot-access';
import { AI_PURPOSES, describeStance } from '../explain/ai-stance';
import { formatDay } from '../import/logs/days';
import { plainText } from '../text/sentence';
import { describeRow, type SiteRow } from './board';
import { timeOf } from './events';
import { amountWith, withPageChecks } from './key-url-results';
import { ROBOTS, stateOfTarget } from './site-issues';
import { SITE_STATE_LABELS } from './site-state';

export const BOARD_COLUMNS = [
  'Site',
  'State',
  'Detail',
  'Unseen',
  'Last check',
  'Last change',
  ...AI_PURPOSES.map((each) => PURPOSES[each]),
  'Key URLs that are OK',
  'Key URLs',
  'AI bots and key URLs judged by',
  'Pages watched',
  'Label',
  'AI bots: blocked',
  'AI bots: partly blocked',
  'Refused by the server',
  'Last day of the log',
  'State since',
  'Oldest check',
  'Key URLs that are unknown',
  'Key URLs checked by robots.txt only',
  'Key URLs with an intended issue',
];

export function boardCells(row: SiteRow): (string | number)[] {
  const { origin, state, isUnseen, issues, events, facts, refusals } = row;
  const time = (at: number | undefined): string => (at ? new Date(at).toISOString() : '');
  const keyUrls = withPageChecks(facts?.keyUrls ?? [], row);
  const refused = refusals?.bots ?? [];
  const botsWith = (wanted: Access): string =>
    (facts?.access ?? [])
      .flatMap(({ bot, access }) => (access === wanted && !refused.includes(bot) ? bot : []))
      .join(', ');
  return [
    origin,
    SITE_STATE_LABELS[state],
    plainText(describeRow(row)),
    isUnseen ? 'yes' : 'no',
    time(stateOfTarget(issues, ROBOTS)?.checkedAt),
    time(events.map(timeOf).at(-1)),
    ...AI_PURPOSES.map((_, at) => (facts?.stances ? describeStance(facts.stances[at]!, refused) : '')),
    amountWith(keyUrls, 'holds'),
    keyUrls.length,
    facts?.isByOwnCopy ? 'Your copy of robots.txt' : facts?.stances ? 'The live site' : '',
    row.skipsPages ? 'no' : 'yes',
    row.label ?? '',
    botsWith('closed'),
    botsWith('partly-open'),
    refused.join(', '),
    refusals?.lastDay === undefined ? '' : formatDay(refusals.lastDay),
    time(row.since),
    time(row.oldestCheck),
    amountWith(keyUrls, 'unknown'),
    amountWith(keyUrls, 'rules-only'),
    amountWith(keyUrls, 'intended'),
  ];
}
