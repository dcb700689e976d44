import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { dependencies } from '../../package.json';
import { ROOT } from '../../scripts/build';
import { startServer } from '../../scripts/demo/server';
import { zipPath } from '../../scripts/zip';
import { startExtension } from '../harness/extension';
import { BROWSERS } from '../harness/prepare';
import { sizesOf } from '../harness/sizes';
import { unpack } from '../harness/zips';
import { RULES } from './setup';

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
});
