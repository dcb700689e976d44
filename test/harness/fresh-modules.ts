import { vi } from 'vitest';

/**
 * Has modules run anew at their next import, as in a new worker or page. Those of core are kept, with their optimised
 * code, since they hold no state. Vitest has no public call for that.
 */
export function resetAllButCore() {
  const loaded = [...globalThis.__vitest_worker__.evaluatedModules.idToModuleMap.values()];
  const core = loaded.filter(({ id }) => id.includes('/src/core/') && !id.startsWith('mock:'));
  const before = core.map(({ promise, exports, evaluated }) => ({ promise, exports, evaluated }));
  vi.resetModules();
  for (const [at, module] of core.entries()) Object.assign(module, before[at]);
}
