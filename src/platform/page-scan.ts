import * as v from 'valibot';
import { scripting } from 'webextension-polyfill';
import { REGIONS } from '../core/page/indexing/page-content';
import {
  OUTLINE_STYLES,
  type PageLinks,
  type PageResources,
  RESOURCE_KINDS,
  type RenderedContent,
} from '../core/page/indexing/page-protocol';
import { askPage } from './page-tags';

const ResourcesSchema = v.object({
  declared: v.array(v.object({ url: v.string(), kind: v.picklist(RESOURCE_KINDS) })),
  loaded: v.array(v.object({ url: v.string(), initiatorType: v.string(), isFromEarlierRoute: v.boolean() })),
  omitted: v.number(),
});

const LinksSchema = v.object({
  links: v.array(v.object({ url: v.string(), text: v.string(), marks: v.array(v.string()) })),
  omitted: v.number(),
  isOutlined: v.boolean(),
});

const ContentSchema = v.object({
  title: v.string(),
  passages: v.array(v.object({ text: v.string(), region: v.picklist(REGIONS) })),
  links: v.array(v.string()),
  passwordFields: v.array(v.picklist(REGIONS)),
  images: v.number(),
  isCut: v.boolean(),
  loadedWords: v.optional(v.number()),
  hasServiceWorker: v.boolean(),
});

function required<Reply>(reply: Reply | undefined): Reply {
  if (reply === undefined) throw new Error('The page could not be read. It may be closed, an error page or a PDF.');
  return reply;
}

/** Undefined where the page cannot be read. */
export function readResources(tabId: number): Promise<PageResources | undefined> {
  return askPage(tabId, { kind: 'resources' }, ResourcesSchema);
}

/** Undefined where the page cannot be read. */
export function readContent(tabId: number, onlyVisible = false): Promise<RenderedContent | undefined> {
  return askPage(tabId, { kind: 'content', onlyVisible }, ContentSchema);
}

export async function scanResources(tabId: number): Promise<PageResources> {
  return required(await readResources(tabId));
}

export async function scanLinks(tabId: number): Promise<PageLinks> {
  return required(await askPage(tabId, { kind: 'links' }, LinksSchema));
}

export async function setOutlines(tabId: number, isOn: boolean, blocked: string[]): Promise<void> {
  const styles = { target: { tabId }, css: OUTLINE_STYLES, origin: 'USER' } as const;
  await scripting.removeCSS(styles);
  await askPage(tabId, { kind: 'outline', outlines: isOn ? { blocked } : undefined }, v.unknown());
  if (isOn) await scripting.insertCSS(styles);
}
