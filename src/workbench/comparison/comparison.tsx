import type { VNode } from 'preact';
import type { Versions } from '../../core/compare/versions';
import { describeChange, describeTotals, type Tense } from '../../core/compare/wording';
import { fileStatus } from '../../core/crawl/file-status';
import { describeOutcome } from '../../core/crawl/verdict-wording';
import { count, formatNumber } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import { ErrorNotice } from '../../ui/errors';
import { JobStatus, useJob } from '../../ui/job';
import { Code } from '../../ui/site-text';
import { SomeList, SomeOf } from '../../ui/some-of';
import { Notice } from '../../ui/status';
import { useAsync } from '../../ui/use-async';
import { useWorkbench } from '../model';
import { startExport } from '../start-export';
import { useSettled } from '../use-settled';
import { Cause, Statement } from './causes';

const DIFF_SIGNS = { added: '+', removed: '−', same: '', gap: '⋯' };

interface Props extends Versions {
  tense: Tense;
  /** The site, or the two that are compared. */
  origins: string[];
}

function FlipReport({ before, after, tense, origins }: Props): VNode {
  const { comparison, list, bot } = useWorkbench();
  const chosenBot = bot.value.name;
  const { latest, error, isPending } = useAsync(
    (control) => comparison.flips({ before, after }, origins, control),
    [before, after, chosenBot, list.info.value],
  );
  const exporting = useJob();
  if (!latest) return error ? <Notice tone="bad">{error}</Notice> : <p class="muted">Comparing…</p>;

  const { causes, total, complete, statements, listSize, unit } = latest;
  const totals = describeTotals(latest, tense, unit);
  // A block is the risk, so no number of newly allowed URLs may push it out of sight.
  const halves = [causes.filter(({ allowed }) => !allowed), causes.filter(({ allowed }) => allowed)];
  const exportCsv = (): void =>
    startExport(exporting, 'robots-flips.csv', comparison.csvWriter({ before, after }, origins));
  return (
    <section class="card flips outdates" aria-label="What changes" aria-busy={isPending}>
      <div class="row">
        <h2 class="grow" aria-live="polite">
          {plainText(describeChange(latest, tense))}
        </h2>
        {total > 0 && (
          <button type="button" onClick={exportCsv}>
            Export CSV
          </button>
        )}
      </div>
      {totals && <p>{totals}</p>}
      <JobStatus job={exporting} />
      {latest.lossBehindCdn && tense !== 'proposed' && <Notice tone="bad">{latest.lossBehindCdn}</Notice>}
      {!complete && (
        <Notice>
          Could not prove what happens to every URL: these rules take more work than the limit allows.
          {total > 0 && ' There may be more changes than are listed.'}
        </Notice>
      )}
      {halves.map(
        (half) =>
          half.length > 0 && (
            <SomeList items={half} first={6}>
              {(cause) => <Cause cause={cause} site={origins[0]!} chosenBot={chosenBot} unit={unit} tense={tense} />}
            </SomeList>
          ),
      )}
      {total > causes.length && <p class="muted">The export holds all {count(total, 'cause')}.</p>}
      {total > 0 && complete && (
        <p class="muted">
          Proved: no other rule changes any URL, for any bot.
          {listSize !== undefined && ` Counts are of the ${count(listSize, 'URL')} in your list.`}
        </p>
      )}
      {statements.length > 0 && (
        <>
          <h3>Sitemap, Crawl-delay and preference lines</h3>
          <SomeList items={statements} first={5}>
            {(statement) => <Statement {...statement} />}
          </SomeList>
        </>
      )}
    </section>
  );
}

function DiffView({ before, after: newest }: Versions): VNode | null {
  const { comparison } = useWorkbench();
  const after = useSettled(newest);
  const { latest: diff, error, isPending } = useAsync(() => comparison.lineDiff({ before, after }), [before, after]);
  if (!diff) return <ErrorNotice error={error} />;
  const isSame = diff.added + diff.removed === 0;
  return (
    <section class="card outdates" aria-label="Line diff" aria-busy={isPending || after !== newest}>
      <h2>
        {isSame
          ? 'The lines are the same'
          : `${count(diff.added, 'line')} added · ${formatNumber(diff.removed)} removed`}
      </h2>
      {!isSame && (
        <div>
          <SomeOf items={diff.lines} first={60}>
            {(shown) =>
              shown.map(({ kind, line, text }) => (
                <div class={`diff-line ${kind}`}>
                  <span class="number">{line || ''}</span>
                  <b>{DIFF_SIGNS[kind]}</b>
                  <Code text={text} />
                </div>
              ))
            }
          </SomeOf>
          {diff.isCut && <p class="muted">Only the first {count(diff.lines.length, 'line')} of the diff are listed.</p>}
        </div>
      )}
    </section>
  );
}

/** What differs between two versions of a robots.txt: first the verdicts, then the lines. */
export function Comparison(props: Props): VNode {
  const failure = [props.before, props.after].find((outcome) => fileStatus({ outcome }) === 'failing');
  if (failure)
    return (
      <Notice>
        There is nothing to compare with, because a robots.txt could not be read ({describeOutcome(failure)}).
      </Notice>
    );
  return (
    <>
      <FlipReport {...props} />
      <DiffView before={props.before} after={props.after} />
    </>
  );
}
