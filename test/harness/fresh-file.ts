// Files share a process, since loading the libraries anew would take a fifth of their time. This runs before each.
import { vi } from 'vitest';
import { resetAllButCore } from './fresh-modules';

// Vitest does this itself only between isolated files, and `vi` has no call for it.
globalThis.__vitest_mocker__.reset();
resetAllButCore();
vi.unstubAllGlobals();
