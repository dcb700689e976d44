import type { VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { LIST_STATE_LABELS } from '../../core/list/judge-list';
import { adviceLabel } from '../../core/list/page-advice';
import { PAGE_STATE_LABELS } from '../../core/list/page-answer';
import type { PageFindings } from '../../core/list/page-results';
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
}: FilterProps & { sources: SourceRecord[]; pages?: PageFindings }): VNode {
  const hasWaiting = query.state === 'waiting' || summaries[0]!.states.waiting.urls > 0;
  const states = Object.entries(LIST_STATE_LABELS).filter(([state]) => hasWaiting || state !== 'waiting');
  if (bots.length > 1) states.push(['bots-differ', 'The bots differ']);
  if (query.state === 'doubted' || summaries.some(({ uncertain }) => uncertain > 0))
    states.push(['doubted', 'Uncertain']);
  if (query.state === 'intended' || summaries.some(({ intended }) => intended.urls > 0))
    states.push(['intended', 'Blocked as intended']);
  const advice = [
    ...new Set([...(pages?.advice ?? []).map(([each]) => each), ...(query.advice ? [query.advice] : [])]),
  ];
  const select = (
    name: 'state' | 'bot' | 'source' | 'page' | 'advice',
    label: string,
    any: string,
    options: string[][],
  ): VNode => (
    <select
      aria-label={label}
      value={query[name] ?? ''}
      onChange={(event) => onQuery({ ...query, [name]: event.currentTarget.value || undefined })}
    >
      <option value="">{any}</option>
      {options.map(([value, text]) => (
        <option value={value}>{revealHidden(shorten(text!, 40))}</option>
      ))}
    </select>
  );
  const chip = (name: 'rule' | 'folder' | 'parameter' | 'crawledBy', text: string): VNode => (
    <Chip text={text} onRemove={() => onQuery({ ...query, [name]: undefined })} />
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
        select('page', 'Filter by page', 'Every page', Object.entries(PAGE_STATE_LABELS))}
      {advice.length > 0 &&
        select(
          'advice',
          'Filter by what to do',
          'All advice',
          advice.map((each) => [each, adviceLabel(each)]),
        )}
      {query.rule && chip('rule', query.rule.text)}
      {query.folder && chip('folder', readableUrl(relativeTo(site, query.folder)))}
      {query.crawledBy && chip('crawledBy', `Crawled by ${query.crawledBy}`)}
      {query.parameter && chip('parameter', `${readableUrl(query.parameter)}=`)}
    </>
  );
}
