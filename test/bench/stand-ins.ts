// Extensions that do next to nothing, to measure ours beside.

import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FIREFOX_ID } from '../../scripts/browser/launch';
import { manifestFor } from '../../vite.config';

function writeExtension(manifest, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'stand-in-'));
  const all = {
    'manifest.json': JSON.stringify({
      manifest_version: 3,
      name: 'Stand-in',
      version: '1',
      host_permissions: ['http://*/*'],
      browser_specific_settings: { gecko: { id: FIREFOX_ID } },
      ...manifest,
    }),
    ...files,
  };
  for (const [path, content] of Object.entries(all)) writeFileSync(join(folder, path), content);
  return folder;
}

/** Paints a badge from the URL alone, and has a static popup. */
export const writeFixedBadge = (name) =>
  writeExtension(
    {
      action: { default_popup: 'popup.html', default_area: 'navbar' },
      background: name === 'firefox' ? { scripts: ['worker.js'] } : { service_worker: 'worker.js' },
    },
    {
      'worker.js':
        "chrome.tabs.onUpdated.addListener((tabId, { status, url }, tab) => (status || url) && chrome.action.setBadgeText({ tabId, text: tab.url?.includes('/private/') ? '\\u2715' : '\\u2713' }));",
      'popup.html': '<!doctype html><body style="margin:0;width:400px;height:410px"><h1>Blocked</h1>',
    },
  );

/** Has our permissions, and no code at all. */
export function writeBarePermissions(name) {
  const { permissions, host_permissions } = manifestFor(name);
  return writeExtension({ permissions, host_permissions });
}
