import { PURPOSES } from '../bots/bot';
import type { Access } from '../compare/bot-access';
import { AI_PURPOSES, describeStance } from '../explain/ai-stance';
import { formatDay } from '../import/logs/days';
import { plainText } from '../text/sentence';
import { describeRow, SITE_STATE_LABELS, type SiteRow } from './board';
import { countKeyPages } from './page-wording';

export const BOARD_COLUMNS = [
  'Site',
  'State',
  'Detail',
  'Unseen',
  'Last check',
  'Last change',
  ...AI_PURPOSES.map((each) => PURPOSES[each]),
  'Key URLs with the right verdict',
  'Key URLs',
  'AI bots and key URLs judged by',
  'Key URLs: pages',
  'Label',
  'AI bots: blocked',
  'AI bots: partly blocked',
  'Refused by the server',
  'Last day of the log',
];

export function boardCells(row: SiteRow): (string | number)[] {
  const { origin, state, isUnseen, checkedAt, changedAt, facts, refusals } = row;
  const time = (at: number): string => (at ? new Date(at).toISOString() : '');
  const keyUrls = facts?.keyUrls ?? [];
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
    time(checkedAt),
    time(changedAt),
    ...AI_PURPOSES.map((_, at) => (facts?.stances ? describeStance(facts.stances[at]!, refused) : '')),
    keyUrls.includes('unknown') ? '' : keyUrls.filter((result) => result === 'holds').length,
    keyUrls.length,
    facts?.isByOwnCopy ? 'Your copy of robots.txt' : facts?.stances ? 'The live site' : '',
    row.skipsPages ? 'not watched' : countKeyPages(row.pages),
    row.label ?? '',
    botsWith('closed'),
    botsWith('partly-open'),
    refused.join(', '),
    refusals?.lastDay === undefined ? '' : formatDay(refusals.lastDay),
  ];
}
