import type { VNode } from 'preact';
import { WHOLE_LINE } from '../../core/import/sheets/detect-layout';
import type { FileReport } from '../../core/import/sheets/read-sheets';
import { NO_TARGETS } from '../../core/import/sheets/redirect-map';
import { count } from '../../core/text/format';
import { revealHidden, shorten } from '../../core/text/site-text';
import { Notice } from '../../ui/status';
import { useWorkbench } from '../model';

export const otherColumns = ({ readings, columns }: FileReport): number[] =>
  [...readings.keys()].filter((at) => at !== columns.reading && readings[at]!.label !== WHOLE_LINE);

const shown = (name: string): string => revealHidden(shorten(name, 40));

/** It stands above the results, since no redirect is compared until it is answered. */
export function MapQuestion(): VNode | null {
  const { active, infos, reopen } = useWorkbench().sources;
  const record = active.value.find(({ id }) => infos.value.get(id)?.file?.map === 'unclear');
  if (!record) return null;
  const report = infos.value.get(record.id)!.file!;
  const { readings, columns } = report;
  const pair = [columns.reading, otherColumns(report)[0]!].sort((a, b) => readings[a]!.column - readings[b]!.column);
  return (
    <Notice>
      <div class="row">
        Is {shown(record.name)} a redirect map?
        {[pair, pair.toReversed()].map(([reading, targets]) => (
          <button type="button" onClick={() => reopen(record, { ...record.choices, reading, targets })}>
            Yes: {shown(readings[reading!]!.label)} → {shown(readings[targets!]!.label)}
          </button>
        ))}
        <button type="button" onClick={() => reopen(record, { ...record.choices, targets: NO_TARGETS })}>
          No
        </button>
      </div>
    </Notice>
  );
}

export function MapNotes({ report: { map } }: { report: FileReport }): VNode | null {
  if (typeof map !== 'object' || map.withoutTarget + map.conflicting === 0) return null;
  return (
    <Notice>
      {map.withoutTarget > 0 && `${count(map.withoutTarget, 'row has', 'rows have')} no new URL to compare with. `}
      {map.conflicting > 0 &&
        `${count(map.conflicting, 'old URL has', 'old URLs have')} more than one target. The first counts.`}
    </Notice>
  );
}
