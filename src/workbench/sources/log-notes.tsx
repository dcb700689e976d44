import type { VNode } from 'preact';
import { linesOf } from '../../core/import/logs/log';
import type { LogPreview } from '../../core/import/logs/preview';
import type { SourceInfo } from '../../core/import/source';
import { count } from '../../core/text/format';
import { revealHidden, shorten } from '../../core/text/site-text';
import { Notice } from '../../ui/status';
import { useWorkbench } from '../model';
import { LogFields } from './log-fields';

function Preview({ id, preview }: { id: string; preview: LogPreview }): VNode {
  const {
    logs,
    sources,
    adding: { logChooser },
  } = useWorkbench();
  const given = sources.fileOf(id);
  return (
    <details class="log-preview">
      <summary class="muted">How it was read</summary>
      <LogFields preview={preview} onChoose={(field, key) => logs.correct(id, field, key)} />
      {given && logChooser?.isCorrected(preview.format) && (
        <button type="button" class="quiet" onClick={() => logChooser.forget(preview.format, given)}>
          Forget my choices
        </button>
      )}
    </details>
  );
}

/** What a log lacks, how it was read, and the means to have it read otherwise. */
export function LogNotes({ id, log }: { id: string; log: NonNullable<SourceInfo['log']> }): VNode {
  const { sources } = useWorkbench();
  const { stopped, days, hasStatuses, preview } = log;
  const replaced = sources.replaced.value.get(id);
  const nameOf = (name: string): string => revealHidden(shorten(name, 60));
  return (
    <>
      {stopped && (
        <Notice>
          This result is partial: it covers the first {count(linesOf(log), 'line')}. {stopped}
        </Notice>
      )}
      {replaced && (
        <Notice tone="muted">
          This holds all the hits of {nameOf(replaced)}, and has taken its place, so that no hit counts twice.
        </Notice>
      )}
      {!hasStatuses && <Notice>It has no statuses, so it shows no refusals or errors.</Notice>}
      {!days && (
        <Notice>It has no days. Add it again with dates such as 2026-02-01, since 01/02/2026 has two meanings.</Notice>
      )}
      {preview && <Preview id={id} preview={preview} />}
    </>
  );
}
