import { type Calls, connect } from '../compute/connect';
import type { popupCalls } from '../compute/popup-calls';

export const compute: Calls<typeof popupCalls> = connect(
  new Worker(new URL('./web-worker.ts', import.meta.url), { type: 'module' }),
);
