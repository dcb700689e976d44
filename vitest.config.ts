import { defineConfig } from 'vitest/config';

/** `npm run test:release` sets the mode. It adds test/release, and more cases of all that is generated. */
export default defineConfig(({ mode }) => {
  const isRelease = mode === 'release';
  const { FUZZ = isRelease ? '4' : '0.5', SITES = isRelease ? '400' : '8' } = process.env;
  const browser = {
    name: 'browser',
    include: ['test/e2e/*.test.ts'],
    globalSetup: 'test/harness/prepare.ts',
    env: { MODE: mode },
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000, interval: 100 } },
  };
  const unit = {
    name: 'unit',
    include: ['test/**/*.test.ts'],
    exclude: ['test/{e2e,release}/**'],
    setupFiles: ['test/harness/newer-builtins.ts', 'test/harness/fresh-file.ts'],
    env: { FUZZ, SITES, MODE: mode },
    isolate: false,
    testTimeout: isRelease ? 600_000 : 120_000,
  };
  // These strain the machine by themselves, so they run last and one at a time.
  const release = {
    ...browser,
    name: 'release',
    include: ['test/release/*.test.ts'],
    maxWorkers: 1,
    sequence: { groupOrder: 1 },
  };
  return {
    test: {
      // Browser tests spend much of their time waiting, so three files at a time suit two cores.
      maxWorkers: 3,
      reporters: isRelease ? ['default', './test/release/skips-nothing.ts'] : ['default'],
      projects: [browser, unit, ...(isRelease ? [release] : [])].map((test) => ({ test })),
    },
  };
});
