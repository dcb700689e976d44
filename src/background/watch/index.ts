export { noteFetch, runDueChecks } from './checks';
export { watchRequests } from './requests';

/** A badge needs none of this folder, so a browser that can loads it on first use. */
export type LoadWatching = () => Promise<typeof import('./index')>;
