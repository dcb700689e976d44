import type { VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import type { SitemapFile } from '../../core/import/sitemaps/read-sitemap';
import type { SitemapReport } from '../../core/import/sitemaps/read-sitemaps';
import { describeProblem, describeSitemapIssue, isFatal, STOPS } from '../../core/import/sitemaps/sitemap-issues';
import { count, formatNumber } from '../../core/text/format';
import { relativeTo } from '../../core/urls/web-url';
import { Code, WebLink } from '../../ui/site-text';
import { SomeList } from '../../ui/some-of';
import { Notice } from '../../ui/status';
import { Tag } from '../../ui/tag';
import { useWorkbench } from '../model';

/** A sitemap file, with the bots that may not fetch it. */
type Row = SitemapFile & { blocks: { bot: string; rule: string }[] };

function rankOf({ blocks, problem, faults }: Row): number {
  return blocks.length > 0 || problem || faults.some(isFatal) ? 2 : Number(faults.length > 0);
}

function fileLine({ url, kind, status, entries, problem, faults, blocks }: Row, site: string | undefined): VNode {
  return (
    <>
      <WebLink url={url}>{relativeTo(site, url)}</WebLink>{' '}
      <small>{count(entries, kind === 'index' ? 'sitemap' : 'URL')}</small>
      {blocks.map(({ bot, rule }) => (
        <p>
          <Tag tone="bad">Blocked for {bot}</Tag> It cannot fetch this sitemap: <Code text={rule} />
        </p>
      ))}
      {problem && (
        <p>
          <Tag tone="bad">{entries > 0 ? 'Partial' : 'Failed'}</Tag> {describeProblem(problem, status)}
        </p>
      )}
      {faults.map((issue) => (
        <p>
          <Tag tone={isFatal(issue) ? 'bad' : 'warn'}>{isFatal(issue) ? 'Invalid' : 'Issue'}</Tag>{' '}
          {describeSitemapIssue(issue)} {issue.example && <Code text={issue.example} />}
        </p>
      ))}
    </>
  );
}

export function SitemapFiles({ files, stopped }: SitemapReport): VNode {
  const { site, list } = useWorkbench();
  const { bots = [], blockedSitemaps = [] } = list.judged.value ?? {};
  const blocks = blockedSitemaps.flatMap((own, at) =>
    own.map(({ url, decidedBy }) => ({ url, bot: botLabel(botNamed(bots[at]!)), rule: decidedBy })),
  );
  const blocksByUrl = Map.groupBy(blocks, ({ url }) => url);
  const rows = files.map((file): Row => ({ ...file, blocks: blocksByUrl.get(file.url) ?? [] }));
  const failed = files.filter(({ problem }) => problem).length;
  const withIssues = rows.filter(rankOf).length;
  return (
    <>
      <details open={withIssues > 0}>
        <summary>
          {count(files.length, 'sitemap file')}
          {withIssues > 0 && `, ${formatNumber(withIssues)} with issues`}
        </summary>
        <SomeList items={rows.sort((a, b) => rankOf(b) - rankOf(a))} first={5}>
          {(row) => fileLine(row, site?.origin)}
        </SomeList>
      </details>
      {(stopped || failed > 0) && (
        <Notice>
          This result is partial. {stopped && STOPS[stopped]}{' '}
          {failed > 0 && `${formatNumber(failed)} of ${count(files.length, 'sitemap')} could not be read whole.`}
        </Notice>
      )}
    </>
  );
}
