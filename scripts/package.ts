// Writes both store zips, and the source that Mozilla asks for, to release/.

import { statSync } from 'node:fs';
import { relative } from 'node:path';
import { BROWSER_NAMES, ROOT } from './build';
import { packageExtension, packageSource, zipPath } from './zip';

for (const kind of [...BROWSER_NAMES, 'source'] as const) {
  await (kind === 'source' ? packageSource() : packageExtension(kind));
  console.log(`${relative(ROOT, zipPath(kind))}  ${(statSync(zipPath(kind)).size / 1000).toFixed(1)} KB`);
}
