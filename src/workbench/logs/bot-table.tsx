import type { VNode } from 'preact';
import { botCaveat, knownBot } from '../../core/bots/lookup';
import { formatDay } from '../../core/import/logs/days';
import { ANSWER_CLASSES, type AnswerClass, REFUSALS } from '../../core/logs/error-runs';
import { type BotCrawling, proofLabel } from '../../core/logs/log-tally';
import type { LogTotals } from '../../core/logs/log-totals';
import { count, formatNumber, formatShare } from '../../core/text/format';
import { hostOf } from '../../core/urls/web-url';
import { SomeOf } from '../../ui/some-of';
import { type Column, RowButton, Table } from '../../ui/table';
import { useWorkbench } from '../model';
import { UrlsLink } from '../urls-link';
import { DayChart } from './log-chart';

const FIRST_BOTS = 8;

function BotDetail({ bot }: { bot: BotCrawling }): VNode {
  const site = useWorkbench().site?.origin;
  const { name, hits, blocked, beforeRule, unjudged, unlisted, listDay, hasList, robotsFetches } = bot;
  const known = knownBot(name);
  const caveat = known ? botCaveat(known) : 'unknown to us, so it is tested under this name, and then *';
  const fetches = robotsFetches.map(
    (each) =>
      `${each.origin === site ? '' : `${hostOf(each.origin)}: `}${each.status || 'No status'} × ${formatNumber(each.hits)}`,
  );
  const facts = [
    caveat && `${name}: ${caveat}.`,
    `For robots.txt: ${fetches.join(', ') || 'not requested'}.`,
    blocked > 0 && `${formatShare(blocked, hits)} of its hits were on blocked URLs.`,
    beforeRule > 0 && `${count(beforeRule, 'hit')} on URLs that are blocked today came before the rule took hold.`,
    unjudged > 0 && `For ${count(unjudged, 'hit')}, we have not seen the host’s robots.txt.`,
    !hasList && 'We know of no address list for it, so all its hits count.',
    unlisted > 0 &&
      `${count(unlisted, 'more hit')} came from outside the address list of ${formatDay(listDay!)}, and are left out. Most such are imitators’, but lists change.`,
  ];
  return <ul class="bullets">{facts.map((fact) => fact && <li>{fact}</li>)}</ul>;
}

function BlockedHits({ bot: { name, hits, blocked, unjudged } }: { bot: BotCrawling }): VNode {
  const { logs } = useWorkbench();
  if (blocked === 0) return <span class="muted">{unjudged === 0 ? 0 : unjudged < hits ? '0 known' : 'Unknown'}</span>;
  return (
    <button
      type="button"
      class="link"
      title="Show its URLs that are blocked today"
      onClick={() => logs.showBlocked(name)}
    >
      {formatNumber(blocked)}
    </button>
  );
}

export function BotTable({ totals: { bots, all, days } }: { totals: LogTotals }): VNode {
  const { address, logs } = useWorkbench();
  const openName = address.params.value.bot;
  const toggle = ({ name }: BotCrawling): void => address.change({ bot: name === openName ? undefined : name });
  const hitsLink = (hits: number, crawledBy: string, got?: AnswerClass): VNode =>
    hits > 0 ? <UrlsLink query={{ crawledBy, got }}>{formatNumber(hits)}</UrlsLink> : <span class="muted">0</span>;
  const classes = (Object.keys(ANSWER_CLASSES) as AnswerClass[]).filter(
    (got) => got !== 'unknown' || all.answers.unknown > 0,
  );
  const columns: (Column<BotCrawling> | false | undefined)[] = [
    {
      head: 'Bot',
      cell: (bot) => (
        <RowButton isOpen={bot.name === openName} onClick={() => toggle(bot)}>
          <strong>{bot.name}</strong> <small>{bot.hits === 0 ? 'verified' : proofLabel(bot)}</small>
        </RowButton>
      ),
    },
    { head: 'Hits', width: 80, isNumber: true, cell: ({ name, hits }) => hitsLink(hits, name) },
    bots.some(({ unlisted }) => unlisted > 0) && {
      head: 'Fake',
      title: 'From outside the operator’s address list. They are left out of all other figures.',
      width: 68,
      isNumber: true,
      cell: ({ unlisted }) => <span class={unlisted > 0 ? undefined : 'muted'}>{formatNumber(unlisted)}</span>,
    },
    ...classes.map(
      (got): Column<BotCrawling> => ({
        head: ANSWER_CLASSES[got],
        title: got === 'refused' ? REFUSALS.join(', ') : undefined,
        width: got === 'ok' ? 80 : 70,
        isNumber: true,
        cell: ({ name, answers }) => hitsLink(answers[got], name, got),
      }),
    ),
    {
      head: 'Blocked',
      title: 'Hits on URLs that robots.txt blocked for it',
      width: 80,
      isNumber: true,
      cell: (bot) => <BlockedHits bot={bot} />,
    },
    days &&
      days.from < days.to && {
        head: 'By day (UTC)',
        width: 190,
        cell: (bot) => <DayChart days={bot.days} range={logs.range.value ?? days} />,
      },
  ];
  return (
    <SomeOf items={bots} first={FIRST_BOTS}>
      {(shown) => (
        <Table
          label="Bots"
          columns={columns}
          rows={shown}
          rowKey={({ name }) => name}
          minWidth={900}
          onRowClick={toggle}
          detail={(bot) => bot.name === openName && <BotDetail bot={bot} />}
        />
      )}
    </SomeOf>
  );
}
