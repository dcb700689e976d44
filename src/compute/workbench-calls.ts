// Everything in the workbench that grows with a list or a file.
import { auditCalls } from './audit-calls';
import { compareSitesCalls } from './compare-sites-calls';
import type { Calls } from './connect';
import { draftCalls } from './draft-calls';
import { fileCalls } from './file-calls';
import { Held } from './held';
import { listCalls } from './list-calls';
import { sourceCalls } from './source-calls';
import { watchCalls } from './watch-calls';

export function createWorkbenchCalls() {
  const held = new Held();
  return {
    ...sourceCalls(held),
    ...listCalls(held),
    ...draftCalls(held),
    ...watchCalls(held),
    ...auditCalls(held),
    ...compareSitesCalls,
    ...fileCalls,
  };
}

export type WorkbenchCalls = Calls<ReturnType<typeof createWorkbenchCalls>>;
