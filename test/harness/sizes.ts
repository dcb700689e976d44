import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildFolder } from '../../scripts/build';
import { zipPath } from '../../scripts/zip';

/** The gzipped size of an entry file's scripts, with all that they import before the first paint. */
function scriptBytes(folder, entry) {
  const files = new Set([join(folder, entry)]);
  for (const file of files) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(
      /(?:src=|from ?|import ?|import\((?=..\/popup-))["'`](\.?\/[\w./-]+\.js)["'`]/g,
    ))
      files.add(join(path.startsWith('/') ? folder : dirname(file), path));
  }
  return [...files]
    .filter((file) => file.endsWith('.js'))
    .reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
}

/** In bytes, after `npm run package`. */
export function sizesOf(browser) {
  const folder = buildFolder(browser);
  const { background } = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  return {
    popup: scriptBytes(folder, 'src/popup/index.html'),
    worker: scriptBytes(folder, background.service_worker ?? background.scripts[0]),
    zip: statSync(zipPath(browser)).size,
  };
}
