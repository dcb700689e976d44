import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readBackup } from '../../src/core/backup';

const exported = JSON.parse(readFileSync(new URL('../fixtures/export-format-1.json', import.meta.url), 'utf8'));

test.each([
  [2, 'newer format'],
  ['1', 'damaged at format'],
  [null, 'damaged at format'],
  [undefined, 'damaged at format'],
])('an export whose format is %j is refused with its cause', async (format, cause) => {
  await expect(readBackup(new Blob([JSON.stringify({ ...exported, format })]))).rejects.toThrow(cause);
});
