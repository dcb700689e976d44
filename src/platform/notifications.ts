import { type Permissions, permissions } from 'webextension-polyfill';

const PERMISSION: Permissions.Permissions = { permissions: ['notifications'] };

export function mayNotify(): Promise<boolean> {
  return permissions.contains(PERMISSION);
}

/** It must be called straight from a click. Alerts work without it, so a browser that will not ask counts as a no. */
export function askToNotify(): Promise<boolean> {
  return permissions.request(PERMISSION).catch(() => false);
}
