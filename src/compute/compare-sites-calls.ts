import { ACCESS_LABELS } from '../core/compare/bot-access';
import { type GridRow, gridLabel, gridRow, type SiteGrid } from '../core/compare-sites/site-grid';
import type { Snapshot } from '../core/crawl/snapshot';
import { toCsv } from '../core/list/write-csv';
import { type Control, checkpoint } from '../core/task';
import { plainText } from '../core/text/sentence';

/** The work of Compare sites. */
export const compareSitesCalls = {
  async gridRows(snapshots: Snapshot[], bots: string[], control: Control): Promise<GridRow[]> {
    const rows: GridRow[] = [];
    for (const snapshot of snapshots) {
      await checkpoint(control, rows.length, snapshots.length);
      rows.push(gridRow(snapshot, bots));
    }
    return rows;
  },

  exportGrid({ bots, rows }: SiteGrid, control: Control): Promise<Blob> {
    const cells = rows.map(({ origin, platform, signals, remark, access }) => [
      origin,
      platform,
      signals.join('; '),
      plainText(remark),
      ...access.map((each) => ACCESS_LABELS[each]),
    ]);
    const header = ['Site', 'Platform', 'Content-Signal', 'Remark', ...bots.map(gridLabel)];
    return toCsv(header, cells.length, (at) => cells[at]!, control);
  },
};
