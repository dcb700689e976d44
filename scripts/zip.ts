import { createWriteStream, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import manifest from '../manifest.json' with { type: 'json' };
import type { BrowserName } from './build';
import { buildExtension, buildFolder, ROOT } from './build';
import { thirdPartyNotices } from './notices';

/** All that a build needs, and the page with its steps. */
const SOURCE = [
  'src',
  'icons',
  'scripts',
  'docs/stores.md',
  'manifest.json',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'vite.config.ts',
];

export const zipPath = (kind: BrowserName | 'source'): string =>
  join(ROOT, `release/robots-inspector-${kind}-${manifest.version}.zip`);

function filesAt(folder: string, path: string): string[] {
  if (statSync(join(folder, path)).isFile()) return [path];
  return readdirSync(join(folder, path)).flatMap((name) => filesAt(folder, posix.join(path, name)));
}

async function writeZip(target: string, folder: string, paths: readonly string[]): Promise<void> {
  const zip = new ZipFile();
  // A fixed order, time and mode make the same files give the same zip.
  const options = { compressionLevel: 9, mtime: new Date(2020, 0, 1), forceDosTimestamp: true, mode: 0o100644 };
  for (const name of paths.flatMap((path) => filesAt(folder, path)).sort())
    zip.addFile(join(folder, name), name, options);
  zip.end();
  mkdirSync(dirname(target), { recursive: true });
  await pipeline(zip.outputStream, createWriteStream(target));
}

export const packageSource = (): Promise<void> => writeZip(zipPath('source'), ROOT, SOURCE);

/** Builds the extension and zips it for its store, with the bundled libraries' notices. */
export async function packageExtension(browser: BrowserName): Promise<void> {
  buildExtension(browser);
  const folder = buildFolder(browser);
  writeFileSync(join(folder, 'THIRD-PARTY-NOTICES.md'), thirdPartyNotices());
  await writeZip(zipPath(browser), folder, ['.']);
}
