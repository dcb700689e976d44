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
          <span class="tag bad">Blocked for {bot}</span> It cannot fetch this sitemap: <Code text={rule} />
        </p>
      ))}
      {problem ? (
        <p>
          <span class="tag bad">{entries > 0 ? 'Partial' : 'Failed'}</span> {describeProblem(problem, status)}
        </p>
      ) : (
        blocks.length + faults.length === 0 && <span class="tag good">HTTP {status}</span>
      )}
      {faults.map((issue) => (
        <p>
          <span class={isFatal(issue) ? 'tag bad' : 'tag warn'}>{isFatal(issue) ? 'Invalid' : 'Issue'}</span>{' '}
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
  const troubled = rows.filter(({ rank }) => rank > 0).length;
  return (
    <>
      <details open={troubled > 0}>
        <summary>
          {count(files.length, 'sitemap file')}
          {troubled > 0 && `, ${formatNumber(troubled)} with problems`}
        </summary>
        <SomeOf items={rows.sort((a, b) => b.rank - a.rank)} first={5}>
          {(shown) => (
            <table class="sitemap-files">
              <thead>
                <tr>
                  <th>Sitemap</th>
                  <th>Status</th>
                  <th class="number">Holds</th>
                </tr>
              </thead>
              <tbody>
                {shown.map(({ file, blocks }) => (
                  <tr key={file.url}>
                    <td>
                      <WebLink url={file.url}>{relativeTo(site, file.url)}</WebLink>
                    </td>
                    <td>
                      <Status file={file} blocks={blocks} />
                    </td>
                    <td class="number">{count(file.entries, file.kind === 'index' ? 'sitemap' : 'URL')}</td>
                  </tr>
                ))}
              </tbody>
            </table>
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
