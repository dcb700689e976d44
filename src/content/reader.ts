import type { Runtime } from 'webextension-polyfill';
import type { PageEvent, PageRequest } from '../core/page/indexing/page-protocol';
import { outlineLinks, readLinks } from './links';
import { noteLoadedText, readContent } from './page-content';
import { readResources, watchResources } from './resources';
import { wasReloaded, watchLeaving } from './route';
import { readTags, watchTags } from './tags';

// Both browsers have `chrome`. The polyfill would make this script, which every page loads, five times as large.
declare const chrome: { runtime: Runtime.Static };

/** Globals here belong to the script's own world, which pages cannot see. */
const world = globalThis as { isReading?: boolean };

function answer(request: PageRequest): unknown {
  switch (request.kind) {
    case 'tags':
      return readTags();
    case 'content':
      return readContent(request.onlyVisible);
    case 'resources':
      return readResources();
    case 'links':
      return readLinks();
    case 'outline':
      return outlineLinks(request.outlines);
  }
}

async function report(event: PageEvent): Promise<void> {
  try {
    await chrome.runtime.sendMessage(event);
  } catch {
    // The extension was updated or removed; a new copy of this script takes over.
  }
}

if (!world.isReading) {
  world.isReading = true;
  chrome.runtime.onMessage.addListener(
    (request: unknown, _sender: unknown, respond: (reply: unknown) => void): true => {
      respond(answer(request as PageRequest));
      return true;
    },
  );
  watchTags(() => report('tags-changed'));
  watchResources();
  watchLeaving((by) => report(`left-by-${by}`));
  noteLoadedText();
  if (document.readyState === 'loading' && wasReloaded()) void report('reloaded');
}
