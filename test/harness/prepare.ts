import { execSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { findBrowser } from './find-browser';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** `BROWSERS=chrome npm test` keeps to one. */
export const BROWSERS = (process.env.BROWSERS ?? 'chrome,firefox').split(',');

export function buildExtension(browser) {
  // A test runner's NODE_ENV would make this a development build.
  execSync(`npx vite build --mode ${browser} --logLevel error`, {
    cwd: ROOT,
    stdio: 'pipe',
    env: { ...process.env, NODE_ENV: 'production' },
  });
}

export default async function prepare() {
  for (const browser of BROWSERS) {
    await findBrowser(browser);
    buildExtension(browser);
  }
}
