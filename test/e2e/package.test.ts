import { execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { dependencies } from '../../package.json';
import { ROOT } from '../../scripts/build';
import { startServer } from '../../scripts/demo/server';
import { zipPath } from '../../scripts/zip';
import { startExtension } from '../harness/extension';
import { BROWSERS } from '../harness/prepare';
import { sizesOf } from '../harness/sizes';
import { RULES } from './setup';

describe.each(BROWSERS)('the %s zip', (name) => {
  const folder = mkdtempSync(join(tmpdir(), 'robots-inspector-'));
  beforeAll(() => {
    for (const [path, content] of Object.entries(unzipSync(readFileSync(zipPath(name))))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test('does the main job when unpacked outside the checkout', async () => {
    const [server, extension] = [await startServer(), await startExtension(name, { folder })];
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

  test('has a notice for every library', () => {
    const notices = readFileSync(join(folder, 'THIRD-PARTY-NOTICES.md'), 'utf8');
    expect(Object.keys(dependencies).filter((library) => !notices.includes(`## ${library} `))).toEqual([]);
  });

  test.runIf(name === 'firefox')('passes web-ext lint', () => {
    const report = execSync(`npx web-ext lint --output json --source-dir "${folder}"`, {
      cwd: ROOT,
      env: { ...process.env, NO_UPDATE_NOTIFIER: '1' },
    });
    expect(JSON.parse(report).errors).toEqual([]);
  });
});
