// What Mozilla's review checks of a release.
import { execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { buildFolder, ROOT } from '../../scripts/build';
import { packageSource, zipPath } from '../../scripts/zip';
import { filesIn, unpack } from '../harness/zips';

test('the source archive alone builds the same add-on', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'robots-inspector-'));
  try {
    await packageSource();
    unpack(zipPath('source'), folder);
    symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
    execSync('npx vite build --mode firefox', { cwd: folder, env: { ...process.env, NODE_ENV: 'production' } });
    const rebuilt = (path) => readFileSync(join(folder, relative(ROOT, buildFolder('firefox')), path));
    const shipped = Object.entries(filesIn(zipPath('firefox'))).filter(([path]) => !path.endsWith('.md'));
    expect(shipped.flatMap(([path, bytes]) => (rebuilt(path).equals(bytes) ? [] : path))).toEqual([]);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test('the add-on passes web-ext lint', () => {
  const report = execSync(`npx web-ext lint --output json --source-dir "${buildFolder('firefox')}"`, {
    cwd: ROOT,
    env: { ...process.env, NO_UPDATE_NOTIFIER: '1' },
  });
  expect(JSON.parse(report).errors).toEqual([]);
});
