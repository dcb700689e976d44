import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** Each released commit, and the format in which it stored users' data. */
export const FORMATS = { f74a506: 1, '02834ad': 2, '6452c04': 3 };

/** RELEASES names a folder that holds a built checkout of each commit, under its name. */
export function releasedBuild(commit, browser) {
  const folder = join(process.env.RELEASES ?? '', commit, 'dist', browser);
  if (!existsSync(join(folder, 'manifest.json')))
    throw new Error(`No build of ${commit} for ${browser} is in RELEASES. docs/architecture.md says how to make one.`);
  return folder;
}
