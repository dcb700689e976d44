import { execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { dependencies } from '../../package.json';
import { buildFolder, ROOT } from '../../scripts/build';
import { startServer } from '../../scripts/demo/server';
import { packageSource, zipPath } from '../../scripts/zip';
import { startExtension } from '../harness/extension';
import { BROWSERS } from '../harness/prepare';
import { sizesOf } from '../harness/sizes';
import { onlyIn, RULES } from './setup';

const filesIn = (zip) => unzipSync(readFileSync(zip));

function unpack(zip, folder) {
  for (const [path, content] of Object.entries(filesIn(zip))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

test.runIf(BROWSERS.includes('firefox'))('the source archive alone builds the same add-on', async () => {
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

describe.each(BROWSERS)('the %s zip', (name) => {
  const folder = mkdtempSync(join(tmpdir(), 'robots-inspector-'));
  beforeAll(() => unpack(zipPath(name), folder));
  afterAll(() => rmSync(folder, { recursive: true }));

  test('does the main job when unpacked outside the checkout', async () => {
    const server = await startServer();
    const extension = await startExtension(name, { folder });
    try {
      const tab = await extension.open(`${server.site(RULES)}/private/a`);
      await expect.poll(tab.badge).toBe('✕');
      await (await extension.popup(tab)).shows('Disallow: /private/ line 2');
    } finally {
      await extension.close();
      server.close();
    }
  });

  test('keeps to the size ceilings', () => {
    const { popup, zip } = sizesOf(name);
    expect(popup).toBeGreaterThan(10_000);
    expect(popup).toBeLessThan(80_000);
    expect(zip).toBeLessThan(1_000_000);
  });

  test('has a reason for every permission, to give to the store', () => {
    const { permissions, optional_permissions } = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
    const privacy = readFileSync(join(ROOT, 'docs/privacy.md'), 'utf8');
    expect([...permissions, ...optional_permissions].filter((each) => !privacy.includes(`| \`${each}\` |`))).toEqual(
      [],
    );
  });

  test('has a notice for every library', () => {
    const notices = readFileSync(join(folder, 'THIRD-PARTY-NOTICES.md'), 'utf8');
    expect(Object.keys(dependencies).filter((library) => !notices.includes(`## ${library} `))).toEqual([]);
  });

  onlyIn('firefox', { name })('passes web-ext lint', () => {
    const report = execSync(`npx web-ext lint --output json --source-dir "${folder}"`, {
      cwd: ROOT,
      env: { ...process.env, NO_UPDATE_NOTIFIER: '1' },
    });
    expect(JSON.parse(report).errors).toEqual([]);
  });
});
