import type { VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { pageEntry } from '../../core/issues/page-issues';
import { SEVERITY_LABELS } from '../../core/issues/severity';
import { GOOGLE_STATUSES } from '../../core/list/google-status';
import { LIST_STATE_LABELS } from '../../core/list/judge-list';
import { PAGE_STATE_LABELS, type PageSummary } from '../../core/list/page-results';
import type { Query } from '../../core/list/query';
import type { SourceRecord } from '../../core/list/workspace';
import { revealHidden, shorten } from '../../core/text/site-text';
import { readableUrl } from '../../core/text/url-parts';
import { relativeTo } from '../../core/urls/web-url';
import type { Judged } from '../../state/list/list';
import { Chip } from '../../ui/chip';

export interface FilterProps {
  judged: Judged;
  site?: string;
  query: Query;
  onQuery: (query: Query) => void;
}

/** What a click on one of `bot`'s bars starts from. The bar is that bot's, so its filter is too. */
export const queryForBars = ({ judged, query }: FilterProps, bot: string): Query => ({
  sort: query.sort,
  bot: judged.bots.length > 1 ? bot : undefined,
});

/** Follows a heading, where it could be about any of several bots. */
export const forWhom = ({ bots }: Judged, bot: string): string =>
  bots.length > 1 ? ` for ${botLabel(botNamed(bot))}` : '';

export function Filters({
  judged: { bots, summaries },
  sources,
  pages,
  site,
  query,
  onQuery,
}: FilterProps & { sources: SourceRecord[]; pages?: PageSummary }): VNode {
  const hasWaiting = query.state === 'waiting' || summaries[0]!.states.waiting.urls > 0;
  const states = Object.entries(LIST_STATE_LABELS).filter(([state]) => hasWaiting || state !== 'waiting');
  if (bots.length > 1) states.push(['bots-differ', 'The bots differ']);
  if (query.state === 'doubted' || summaries.some(({ uncertain }) => uncertain > 0))
    states.push(['doubted', 'Uncertain']);
  if (query.state === 'intended' || summaries.some(({ intended }) => intended.urls > 0))
    states.push(['intended', 'Blocked as intended']);
  const issues = new Set([...(pages?.issues ?? []).map(({ id }) => id), ...(query.issue ? [query.issue] : [])]);
  function choose(name: keyof Query, value: string | undefined): void {
    // A severity belongs to the issue whose bar was clicked.
    onQuery({ ...query, ...(name === 'issue' && { severity: undefined }), [name]: value });
  }
  const select = (
    name: 'state' | 'bot' | 'source' | 'page' | 'issue',
    label: string,
    any: string,
    options: string[][],
  ): VNode => (
    <select
      aria-label={label}
      value={query[name] ?? ''}
      onChange={(event) => choose(name, event.currentTarget.value || undefined)}
    >
      <option value="">{any}</option>
      {options.map(([value, text]) => (
        <option value={value}>{revealHidden(shorten(text!, 40))}</option>
      ))}
    </select>
  );
  const chip = (name: 'rule' | 'folder' | 'parameter' | 'crawledBy' | 'severity' | 'google', text: string): VNode => (
    <Chip text={text} onRemove={() => choose(name, undefined)} />
  );
  return (
    <>
      <input
        type="search"
        aria-label="Filter by text in the URL"
        placeholder="Filter URLs"
        value={query.search ?? ''}
        onInput={(event) => onQuery({ ...query, search: event.currentTarget.value })}
      />
      {select('state', 'Filter by verdict', 'Every verdict', states)}
      {bots.length > 1 &&
        select(
          'bot',
          'Filter by bot',
          'for any bot',
          bots.map((bot) => [bot, `for ${botLabel(botNamed(bot))}`]),
        )}
      {sources.length > 1 &&
        select(
          'source',
          'Filter by source',
          'Every source',
          sources.map(({ id, name }) => [id, name]),
        )}
      {(query.page || Boolean(pages?.checked)) &&
        select('page', 'Filter by indexability', 'Every page', Object.entries(PAGE_STATE_LABELS))}
      {issues.size > 0 &&
        select(
          'issue',
          'Filter by issue',
          'Every issue',
          [...issues].map((id) => [id, pageEntry(id).name]),
        )}
      {query.severity && chip('severity', SEVERITY_LABELS[query.severity])}
      {query.google && chip('google', GOOGLE_STATUSES[query.google])}
      {query.rule && chip('rule', query.rule.text)}
      {query.folder && chip('folder', readableUrl(relativeTo(site, query.folder)))}
      {query.crawledBy && chip('crawledBy', `Crawled by ${query.crawledBy}`)}
      {query.parameter && chip('parameter', `${readableUrl(query.parameter)}=`)}
    </>
  );
}
