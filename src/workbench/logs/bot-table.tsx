import type { VNode } from 'preact';
import { type DayRange, formatDay } from '../../core/import/logs/days';
import { GOT } from '../../core/list/query';
import { byStatusClass, STATUS_CLASSES } from '../../core/logs/error-runs';
import { type BotCrawling, isVerified, proofLabel } from '../../core/logs/log-tally';
import type { LogTotals } from '../../core/logs/log-totals';
import { formatNumber } from '../../core/text/format';
import { type Column, Table } from '../../ui/table';
import { LinkButton, UrlsLink } from '../links';
import { useWorkbench } from '../model';

const FIRST_BOTS = 8;

function FakeHits({ bot: { verified, unlisted, doubted, hasList, listDay } }: { bot: BotCrawling }): VNode {
  if (verified + unlisted + doubted === 0)
    return (
      <span class="muted" title={hasList ? 'None of its hits was checked.' : 'We know of no address list for it.'}>
        –
      </span>
    );
  const outside = `From outside the address list of ${formatDay(listDay!)}`;
  if (doubted > 0)
    return <span title={`${outside}, but the addresses may be a proxy’s.`}>{formatNumber(unlisted + doubted)}?</span>;
  return (
    <span class={unlisted > 0 ? undefined : 'muted'} title={`${outside}. Most are imitators’, but lists change.`}>
      {formatNumber(unlisted)}
    </span>
  );
}

function BlockedHits({ bot: { name, hits, blocked, unjudged }, days }: { bot: BotCrawling; days?: DayRange }): VNode {
  const { logs } = useWorkbench();
  if (blocked === 0) return <span class="muted">{unjudged === 0 ? 0 : unjudged < hits ? '0 known' : 'Unknown'}</span>;
  return <LinkButton onClick={() => logs.showBlocked(name, days)}>{formatNumber(blocked)}</LinkButton>;
}

export function BotTable({ totals: { bots, all }, days }: { totals: LogTotals; days?: DayRange }): VNode {
  const { address, logs } = useWorkbench();
  const hitsLink = (hits: number, crawledBy: string, got?: keyof typeof GOT): VNode =>
    hits > 0 ? (
      <UrlsLink query={{ crawledBy, got, days }}>{formatNumber(hits)}</UrlsLink>
    ) : (
      <span class="muted">0</span>
    );
  const isClaimed = (bot: BotCrawling): boolean => bot.hits > 0 && !isVerified(bot);
  // Where no bot is verified, the header says so once.
  const hasVerified = bots.some(({ verified }) => verified > 0);
  const nameOf = (bot: BotCrawling): VNode => (
    <>
      <strong>{bot.name}</strong> {hasVerified && isClaimed(bot) && <small>{proofLabel(bot)}</small>}
    </>
  );
  const columns: (Column<BotCrawling> | false)[] = [
    { head: 'Bot', isButton: true, cell: nameOf },
    {
      head: !hasVerified ? 'Claimed hits' : bots.some(isClaimed) ? 'Hits' : 'Verified hits',
      width: '14%',
      isNumber: true,
      cell: ({ name, hits }) => hitsLink(hits, name),
    },
    {
      head: 'Fake',
      title: 'From outside the operator’s address list. They are left out of all other figures.',
      width: '9%',
      isNumber: true,
      cell: (bot) => <FakeHits bot={bot} />,
    },
    ...STATUS_CLASSES.map(
      (got): Column<BotCrawling> | false =>
        (got !== 'unknown' || all.answers.unknown > 0) && {
          head: GOT[got],
          width: got === 'ok' || got === 'unknown' ? '11%' : '9%',
          isNumber: true,
          cell: ({ name, answers }) => hitsLink(byStatusClass(answers)[got], name, got),
        },
    ),
    {
      head: 'On blocked URLs',
      title: 'Hits that robots.txt forbade this bot',
      width: 136,
      isNumber: true,
      cell: (bot) => <BlockedHits bot={bot} days={days} />,
    },
  ];
  return (
    <div>
      <Table
        label="Bots"
        columns={columns}
        rows={bots}
        first={FIRST_BOTS}
        rowKey={({ name }) => name}
        minWidth={bots.some(({ hits, unlisted }) => hits + unlisted >= 100_000) ? 860 : 670}
        onRowClick={({ name }) => address.change({ bot: name })}
        isPicked={({ name }) => name === logs.botName.value}
      />
    </div>
  );
}
