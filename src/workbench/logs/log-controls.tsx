import type { VNode } from 'preact';
import { ADDRESS_LISTS, LIST_OPERATORS } from '../../core/bots/address-lists';
import { type DayRange, dayOf, formatDay, shortDays } from '../../core/import/logs/days';
import type { LogTotals } from '../../core/logs/log-totals';
import { count, formatShare, listSome } from '../../core/text/format';
import { oneLine } from '../../core/text/site-text';
import { Dropdown } from '../../ui/dropdown';
import { Menu, MenuItem } from '../../ui/menu';
import { SomeOf } from '../../ui/some-of';
import { Notice } from '../../ui/status';
import { LinkButton } from '../links';
import { useWorkbench } from '../model';

const OPERATORS = listSome(LIST_OPERATORS, LIST_OPERATORS.length);
const HOSTS = [...new Set(ADDRESS_LISTS.map(({ url }) => new URL(url).host))].join(', ');

const IF_PROXY = 'If so, choose the client’s address in Add data, under How it was read, or use the CDN’s own log.';
const LAST_DAYS = [7, 28];
/** With this share of fake hits, the real ones may have come by a proxy. */
const NEARLY_ALL = 0.95;

export function DayRangePicker({ days }: { days: DayRange }): VNode {
  const { range, setRange } = useWorkbench().logs;
  const shown = range.value ?? days;
  const field = (end: keyof DayRange, label: string): VNode => (
    <label class="row">
      {label}
      <input
        type="date"
        name={end}
        min={formatDay(days.from)}
        max={formatDay(days.to)}
        value={formatDay(shown[end])}
        onChange={({ currentTarget: { value, validity } }) => {
          // A date passes through others while it is typed.
          if (!value || !validity.valid) return;
          const day = dayOf(value);
          setRange({ from: Math.min(shown.from, day), to: Math.max(shown.to, day), [end]: day });
        }}
      />
    </label>
  );
  function presets(close: () => void): VNode[] {
    const lengths = LAST_DAYS.filter((length) => length <= days.to - days.from);
    function choose(length: number | undefined): void {
      setRange(length ? { from: days.to - length + 1, to: days.to } : undefined);
      close();
    }
    return [undefined, ...lengths].map((length) => (
      <button type="button" class="chip" onClick={() => choose(length)}>
        {length ? `Last ${length} days` : 'All days'}
      </button>
    ));
  }
  return (
    <Dropdown holds="dialog" label={shortDays(shown)} title="Choose the days">
      {(close) => (
        <div class="day-range" role="dialog" aria-label="Days, in UTC">
          <div class="row">{presets(close)}</div>
          {field('from', 'From')}
          {field('to', 'To')}
        </div>
      )}
    </Dropdown>
  );
}

export function VerifyButton(): VNode {
  const { logs, sources } = useWorkbench();
  const hasAddresses = sources.logs.value.some(({ log }) => log.hasAddresses);
  if (logs.verifies.value)
    return (
      <Menu title="More">
        <MenuItem onChoose={logs.stopVerifying}>Stop verifying bots</MenuItem>
      </Menu>
    );
  const what = `Fetches the address lists of ${OPERATORS} (${HOSTS}), now and for this site’s later logs. Nothing of the log is sent.`;
  return (
    <button
      type="button"
      title={hasAddresses ? what : 'No IP address was found in the log.'}
      disabled={!hasAddresses || sources.isReading.value}
      onClick={logs.verify}
    >
      Verify bots
    </button>
  );
}

export function VerificationNotices({ totals: { suspectsProxy, bots } }: { totals: LogTotals }): VNode {
  const { logs, sources } = useWorkbench();
  const failures = sources.addressLists.failures.value;
  const toAddAgain = logs.toAddAgain.value.map(({ name }) => oneLine(name, 60));
  const verifies = logs.verifies.value;
  const fake = bots.reduce((sum, { unlisted }) => sum + unlisted, 0);
  const checked = bots.reduce((sum, { verified }) => sum + verified, fake);
  return (
    <>
      {verifies && toAddAgain.length > 0 && (
        <Notice>
          Add {listSome(toAddAgain)} again to verify {toAddAgain.length > 1 ? 'them' : 'it'}: addresses are never saved.
          The new reading takes the old one’s place.
        </Notice>
      )}
      {verifies && failures.length > 0 && (
        <Notice>
          We could not get {failures.length > 1 ? 'lists' : 'a list'} of{' '}
          {listSome([...new Set(failures.map(({ operator }) => operator))])}. {failures[0]!.message} The bots in{' '}
          {failures.length > 1 ? 'them' : 'it'} stay claimed.{' '}
          <button type="button" class="link" disabled={sources.isReading.value} onClick={logs.verify}>
            Try again
          </button>
        </Notice>
      )}
      {suspectsProxy && (
        <Notice>
          In a log, no hit passed verification, so it may hold the addresses of a proxy or CDN. Its hits all count, as
          claimed. {IF_PROXY}
        </Notice>
      )}
      {!suspectsProxy && fake > NEARLY_ALL * checked && (
        <Notice tone="muted">
          {formatShare(fake, checked)} of the {count(checked, 'checked hit')} are fake, unless some came by a proxy or
          CDN. {IF_PROXY}
        </Notice>
      )}
    </>
  );
}

/** Says which logs hold the same hits, and asks where that cannot be told. */
export function OverlapNotices(): VNode {
  const { list, logs, sources } = useWorkbench();
  const nameOf = (at: number): string => oneLine(sources.logs.value[at]?.name ?? '', 40);
  const openFirst = (list.judged.value?.info.overlaps ?? []).toSorted((a, b) => Number(b.isOpen) - Number(a.isOpen));
  const notices = openFirst.map(({ key, between: [first, second], hits, countsOnce, isOpen }) => {
    const names = first === second ? `The files of ${nameOf(first)}` : `${nameOf(first)} and ${nameOf(second)}`;
    const answer = (isOnce: boolean, label: string): VNode => (
      <LinkButton onClick={() => logs.answerOverlap(key, isOnce)}>{label}</LinkButton>
    );
    if (isOpen)
      return (
        <Notice key={key}>
          {names} have {count(hits, 'hit')} that look alike, which for now {countsOnce ? 'count once' : 'add up'}. Where
          are they from? {answer(true, 'One server: count once')} · {answer(false, 'Two servers: add up')}
        </Notice>
      );
    return (
      <small key={key}>
        {names} {countsOnce ? `share ${count(hits, 'hit')}, counted once.` : 'are added up, as two servers’ logs.'}{' '}
        {answer(!countsOnce, countsOnce ? 'Add them up' : 'Count once')}
      </small>
    );
  });
  return (
    <SomeOf items={notices} first={3}>
      {(shown) => shown}
    </SomeOf>
  );
}
