import {
  type GridRow,
  gridLabel,
  gridRow,
  RESULT_LABELS,
  remarksOn,
  type SiteGrid,
} from '../core/compare-sites/site-grid';
import type { Snapshot } from '../core/crawl/snapshot';
import { toCsv } from '../core/list/write-csv';
import { type Control, checkpoint } from '../core/task';
import { plainText } from '../core/text/sentence';
import { listLogRefusals } from '../platform/store/list-digests';

/** The work of Compare sites. */
export const compareSitesCalls = {
  /** A private window opens no store, and so sees no logs. */
  async gridRows(snapshots: Snapshot[], bots: string[], isPrivate: boolean, control: Control): Promise<GridRow[]> {
    const refusals = isPrivate ? new Map() : await listLogRefusals();
    const rows: GridRow[] = [];
    for (const snapshot of snapshots) {
      await checkpoint(control, rows.length, snapshots.length);
      rows.push(gridRow(snapshot, bots, refusals));
    }
    return rows;
  },

  exportGrid({ bots, rows, client }: SiteGrid, control: Control): Promise<Blob> {
    const cells = rows.map((row) => [
      row.origin,
      row.platform,
      row.signals.join('; '),
      plainText(remarksOn(row)),
      ...row.results.map((result) => RESULT_LABELS[result]),
      row.origin === client ? 'yes' : '',
    ]);
    const header = ['Site', 'Platform', 'Content-Signal', 'Remark', ...bots.map(gridLabel), 'Client'];
    return toCsv(header, cells.length, (at) => cells[at]!, control);
  },
};
