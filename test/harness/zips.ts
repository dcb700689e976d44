import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';

export const filesIn = (zip) => unzipSync(readFileSync(zip));

export function unpack(zip, folder) {
  for (const [path, content] of Object.entries(filesIn(zip))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}
