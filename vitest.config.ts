import { defineConfig } from 'vitest/config';
import { skipsNothing } from './test/release/skips-nothing';

/** `npm run test:release` sets the mode. It adds test/release, and more cases of all that is generated. */
export default defineConfig(({ mode }) => {
  const isRelease = mode === 'release';
  const inNode = {
    setupFiles: 'test/harness/newer-builtins.ts',
    env: { FUZZ: process.env.FUZZ ?? (isRelease ? '5' : '1'), SITES: process.env.SITES ?? (isRelease ? '400' : '16') },
    // These tests make much short-lived garbage, which a larger nursery collects less often.
    execArgv: ['--max-semi-space-size=64'],
    testTimeout: isRelease ? 600_000 : 120_000,
  };
  const inBrowsers = {
    // So that the files of one worker can share its browsers.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000, interval: 25 } },
  };
  const browserFiles = isRelease ? 'test/{e2e,release}/*.test.ts' : 'test/e2e/*.test.ts';
  return {
    test: {
      // Browser tests spend much of their time waiting, so three files at a time suit two cores.
      maxWorkers: 3,
      reporters: isRelease ? ['default', skipsNothing] : ['default'],
      projects: [
        { test: { name: 'browser', include: [browserFiles], globalSetup: 'test/harness/prepare.ts', ...inBrowsers } },
        // Core holds no state and needs no mocks, so its files can share their modules.
        { test: { name: 'core', include: ['test/core/*.test.ts'], isolate: false, ...inNode } },
        { test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/{core,e2e,release}/**'], ...inNode } },
      ],
    },
  };
});
