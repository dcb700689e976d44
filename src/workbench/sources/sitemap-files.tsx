import type { VNode } from 'preact';
import type { JudgedUrl } from '../../core/crawl/judge-url';
import type { SitemapFile } from '../../core/import/sitemaps/read-sitemap';
import type { SitemapReport } from '../../core/import/sitemaps/read-sitemaps';
import { describeProblem, describeSitemapIssue, isFatal, STOPS } from '../../core/import/sitemaps/sitemap-issues';
import { count, formatNumber } from '../../core/text/format';
import { relativeTo } from '../../core/urls/web-url';
import { Code, WebLink } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { Notice } from '../../ui/status';
import { Tag } from '../../ui/tag';

/** The sitemap files that a bot may not fetch. */
export interface BlockedFiles {
  bot: string;
  files: JudgedUrl[];
}

function Status({ file, blocks }: { file: SitemapFile; blocks: { bot: string; rule: string }[] }): VNode {
  const { status, entries, problem, faults } = file;
  return (
    <>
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

export function SitemapFiles({
  report: { files, stopped },
  blocked,
  site,
}: {
  report: SitemapReport;
  blocked: BlockedFiles[];
  site?: string;
}): VNode {
  const rules = blocked.map(({ bot, files: own }) => ({
    bot,
    byUrl: new Map(own.map(({ url, decidedBy }) => [url, decidedBy])),
  }));
  const rows = files.map((file) => {
    const blocks = rules.flatMap(({ bot, byUrl }) => (byUrl.has(file.url) ? { bot, rule: byUrl.get(file.url)! } : []));
    return {
      file,
      blocks,
      rank: blocks.length > 0 || file.problem || file.faults.some(isFatal) ? 2 : Number(file.faults.length > 0),
    };
  });
  const failed = files.filter(({ problem }) => problem).length;
  const withIssues = rows.filter(({ rank }) => rank > 0).length;
  return (
    <>
      <details open={withIssues > 0}>
        <summary>
          {count(files.length, 'sitemap file')}
          {withIssues > 0 && `, ${formatNumber(withIssues)} with issues`}
        </summary>
        <SomeOf items={rows.sort((a, b) => b.rank - a.rank)} first={5}>
          {(shown) => (
            <ul class="list">
              {shown.map(({ file, blocks }) => (
                <li key={file.url}>
                  <WebLink url={file.url}>{relativeTo(site, file.url)}</WebLink>{' '}
                  <small>{count(file.entries, file.kind === 'index' ? 'sitemap' : 'URL')}</small>
                  <Status file={file} blocks={blocks} />
                </li>
              ))}
            </ul>
          )}
        </SomeOf>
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
