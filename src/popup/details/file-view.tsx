import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { authorshipOf } from '../../core/builders/authorship';
import { authorLabel, describeBuilders } from '../../core/builders/wording';
import type { FoldedIssue, LintIssue } from '../../core/lint';
import type { PageReport } from '../../core/page/checks/page-report';
import type { RobotsFile } from '../../core/robots/file';
import { lineTokens } from '../../core/robots/source-lines';
import { count, formatSize } from '../../core/text/format';
import { revealHidden, shorten } from '../../core/text/site-text';
import { LEVEL_TONES } from '../../ui/status';
import { Tag } from '../../ui/tag';

/** Rows have one height, so only those in sight need to exist. */
const ROW_HEIGHT = 20;
const ROWS_RENDERED = 60;
const ROWS_ABOVE = 20;
/** The line in focus is near the top, so it stays in sight when the issues take room below. */
const ROWS_BEFORE_FOCUS = 3;
const LEVEL_MARKS = { error: '✕', warning: '!', note: 'i' };

/** The worst on each line. */
function issuesByLine(lintIssues: readonly FoldedIssue[]): Map<number, Pick<LintIssue, 'level' | 'message'>> {
  const issues = new Map<number, Pick<LintIssue, 'level' | 'message'>>();
  for (const lintIssue of lintIssues.toReversed()) {
    const likeFirst = { level: lintIssue.level, message: `The same issue as on line ${lintIssue.line}.` };
    for (const line of lintIssue.repeatLines) issues.set(line, likeFirst);
    for (const issue of [lintIssue, ...lintIssue.repeats]) issues.set(issue.line, issue);
  }
  return issues;
}

interface Props {
  file: RobotsFile;
  report: PageReport;
  lintIssues?: FoldedIssue[];
  line?: number;
}

export function FileView({ file, report, lintIssues, line }: Props): VNode {
  const scroller = useRef<HTMLElement>(null);
  const { selection } = report;
  const deciding = report.crawl.verdict?.rule?.line;
  const focus = line ?? deciding ?? selection?.groups[0]?.agents[0]?.line ?? 1;
  const [topRow, setTopRow] = useState(focus);
  const total = file.lineStarts.length;

  const applicable = useMemo(
    () =>
      new Set(
        selection?.groups.flatMap(({ agents, rules, others }) =>
          [...agents, ...rules, ...others.filter(({ field }) => field !== 'sitemap')].map((record) => record.line),
        ),
      ),
    [selection],
  );
  const authorship = authorshipOf(file);
  const builders = describeBuilders(authorship);
  const issues = useMemo(() => issuesByLine(lintIssues ?? []), [lintIssues]);

  useLayoutEffect(() => {
    const element = scroller.current!;
    element.scrollTop = (focus - 1 - ROWS_BEFORE_FOCUS) * ROW_HEIGHT;
    setTopRow(Math.floor(element.scrollTop / ROW_HEIGHT));
  }, [focus]);

  const first = Math.max(1, Math.min(topRow, total) - ROWS_ABOVE);
  const lines = Array.from({ length: Math.min(ROWS_RENDERED, total - first + 1) }, (_, at) => first + at);
  return (
    <div class="file">
      <section
        ref={scroller}
        aria-label="robots.txt"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard
        tabIndex={0}
        onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
      >
        <div
          class="lines"
          style={{
            height: `${total * ROW_HEIGHT}px`,
            paddingTop: `${(first - 1) * ROW_HEIGHT}px`,
            '--digits': String(total).length,
          }}
        >
          {lines.map((number) => {
            const issue = issues.get(number);
            const author = authorship.authorOf(number);
            const classes = [
              'line',
              applicable.has(number) && 'applies',
              number === deciding && 'decides',
              number === line && 'sought',
            ];
            return (
              <div
                key={number}
                class={classes.filter(Boolean).join(' ')}
                title={issue?.message ?? (author && authorLabel(author))}
              >
                <span class="number">{number}</span>
                <span class={`mark ${issue ? LEVEL_TONES[issue.level] : ''}`}>
                  {issue ? LEVEL_MARKS[issue.level] : number === deciding && '▸'}
                </span>
                <code>
                  {lineTokens(file, number).map(({ kind, text }) => (
                    <span class={`token-${kind}`}>{revealHidden(shorten(text, 2000))}</span>
                  ))}
                </code>
                {author?.kind === 'added' && <Tag>added</Tag>}
              </div>
            );
          })}
        </div>
      </section>
      <p class="muted">
        {issues.get(line ?? -1)?.message ??
          `${count(total, 'line')}, ${file.truncated ? 'cut at ' : ''}${formatSize(file.bytes.length)}.${applicable.size > 0 ? ' Lines with a bar at the left apply to this bot.' : ''}`}
      </p>
      {builders && <p class="muted">{builders}</p>}
    </div>
  );
}
