// Everything in the workbench that grows with a list or a file.
import { auditCalls } from './audit-calls';
import type { Calls } from './connect';
import { fileCalls } from './file-calls';
import { gridCalls } from './grid-calls';
import { createHeld } from './held';
import { listCalls } from './list-calls';
import { siteCalls } from './site-calls';
import { sourceCalls } from './source-calls';

export function createWorkbenchCalls() {
  const held = createHeld();
  return {
    ...sourceCalls(held),
    ...listCalls(held),
    ...fileCalls(held),
    ...siteCalls(held),
    ...auditCalls(held),
    ...gridCalls,
  };
}

export type WorkbenchCalls = Calls<ReturnType<typeof createWorkbenchCalls>>;
