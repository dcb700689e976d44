// Builds both extensions and zips each for its store, with the bundled libraries' notices.
import { createWriteStream, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import lock from '../package-lock.json' with { type: 'json' };
import { buildExtension, ROOT } from '../test/harness/prepare';
import { zipPath } from '../test/harness/sizes';

/** Libraries with the same licence text share one copy of it. */
function noticesFor(libraries) {
  const headingsByText = new Map();
  for (const [path, { version, license }] of libraries) {
    const folder = join(ROOT, path);
    const files = readdirSync(folder).filter((name) => /^(licen[cs]e|notice)/i.test(name));
    const text = files.map((name) => readFileSync(join(folder, name), 'utf8').trim()).join('\n\n');
    const heading = `## ${path.split('node_modules/').at(-1)} ${version} (${license})\n`;
    headingsByText.set(text, (headingsByText.get(text) ?? '') + heading);
  }
  return [...headingsByText].map(([text, headings]) => `${headings}\n${text}\n`).join('\n');
}

// From the lock file, because the bundler's own list leaves out what only web workers use.
const libraries = new Map([['', lock.packages['']]]);
for (const [parent, { dependencies = {} }] of libraries) {
  for (const name of Object.keys(dependencies)) {
    const path = [`${parent}/node_modules/${name}`, `node_modules/${name}`].find((each) => each in lock.packages);
    libraries.set(path, lock.packages[path]);
  }
}
libraries.delete('');
const notices = `# Third-party notices\n\nEach library's source is published on npm under the name and version below.\n\n${noticesFor(libraries)}`;

mkdirSync(join(ROOT, 'release'), { recursive: true });
for (const browser of ['chrome', 'firefox']) {
  buildExtension(browser);
  const folder = join(ROOT, 'dist', browser);
  writeFileSync(join(folder, 'THIRD-PARTY-NOTICES.md'), notices);
  const zip = new ZipFile();
  for (const name of readdirSync(folder, { recursive: true }).sort()) {
    // A fixed time makes the same source give the same zip.
    if (statSync(join(folder, name)).isFile())
      zip.addFile(join(folder, name), name, { compressionLevel: 9, mtime: new Date(2020, 0, 1) });
  }
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(zipPath(browser)));
  console.log(`${relative(ROOT, zipPath(browser))}  ${(statSync(zipPath(browser)).size / 1000).toFixed(1)} KB`);
}
