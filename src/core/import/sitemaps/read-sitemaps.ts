import pLimit from 'p-limit';
import { getOrInsertComputed } from '../../get-or-insert';
import { LimitError, SITEMAP_FILE_LIMIT } from '../../input-limits';
import { type Control, checkpoint } from '../../task';
import { originOf, pageAddress } from '../../urls/web-url';
import { UrlList } from '../rows/url-list';
import { DamageError } from '../unpack/chunks';
import { noteIssue, readSitemap, type SitemapFile } from './read-sitemap';
import type { SitemapProblem, STOPS } from './sitemap-issues';

const AT_A_TIME = 4;

export type SitemapSource = Pick<SitemapFile, 'url' | 'initiator'>;

/** `servedBy` is the origin that answered, after any redirects. A body that fails does so with `{ problem }`. */
export type SitemapResponse =
  { status: number; servedBy: string; body: ReadableStream<Uint8Array> } | { status?: number; problem: SitemapProblem };

export type OpenSitemap = (source: SitemapSource) => Promise<SitemapResponse>;

export interface SitemapReport {
  files: SitemapFile[];
  /** Why reading stopped before the end. */
  stopped?: keyof typeof STOPS;
}

export interface Sitemaps extends SitemapReport {
  list: UrlList;
  /** For each URL, the indexes of the files that submit it; for one that is only an alternate, of the first to name it. */
  listedIn: number[][];
  /** For each URL that is only a hreflang alternate, its language; otherwise empty. */
  alternateFor: string[];
  /** The distinct sets of hreflang alternates, as indexes, and by each URL's index the set that its entry names. */
  translations?: { sets: number[][]; setOf: Record<number, number> };
  /** The first images that the entries name. */
  images?: string[];
}

export const SITEMAP_IMAGE_LIMIT = 20_000;

/** Whether the entry of `from` names `to` as a translation. */
export function linksInSitemaps({ list, translations }: Sitemaps, from: string, to: string): boolean {
  const set = translations?.sets[translations.setOf[list.indexOfUrl(from) ?? -1] ?? -1];
  return set?.includes(list.indexOfUrl(to) ?? -1) ?? false;
}

export async function readSitemaps(
  roots: readonly SitemapSource[],
  open: OpenSitemap,
  control: Control,
): Promise<Sitemaps> {
  const translations: NonNullable<Sitemaps['translations']> = { sets: [], setOf: {} };
  const read: Sitemaps = { list: new UrlList(), files: [], listedIn: [], alternateFor: [], translations };
  const knownSets = new Map<string, number>();
  const images = new Set<string>();
  const seenFiles = new Set<string>();
  const limit = pLimit(AT_A_TIME);
  let finished = 0;
  let overflow = false;

  async function mayGoOn(): Promise<boolean> {
    try {
      await checkpoint(control, finished, seenFiles.size);
    } catch {
      read.stopped ??= 'cancelled';
    }
    return !read.stopped;
  }

  function addPage(url: string, initiator: string, file: number, language = ''): void {
    const index = read.list.add(url, initiator);
    const files = read.listedIn[index];
    if (!files || (read.alternateFor[index] && !language)) {
      read.listedIn[index] = [file];
      read.alternateFor[index] = language;
    } else if (!language && !files.includes(file)) {
      files.push(file);
    }
  }

  /** All translations of a page name the same set, so it is kept once. */
  function addTranslations(page: string, alternates: string[]): void {
    const set = alternates.map((url) => read.list.indexOfUrl(url)!);
    const at = getOrInsertComputed(knownSets, set.join(), () => translations.sets.push(set) - 1);
    translations.setOf[read.list.indexOfUrl(page)!] = at;
  }

  function addImage(text: string): void {
    const url = images.size < SITEMAP_IMAGE_LIMIT && pageAddress(text);
    if (url) images.add(url);
  }

  function problemOf(error: unknown): SitemapProblem {
    if (error instanceof DamageError) return 'gzip';
    if (error instanceof LimitError) read.stopped ??= 'urls';
    const problem = error instanceof LimitError ? 'unread' : (error as { problem?: SitemapProblem }).problem;
    if (!problem) throw error;
    return problem;
  }

  /** A site vouches for a sitemap on any host by naming it in robots.txt. */
  async function readFile(at: number, vouchedBy: string): Promise<SitemapSource[]> {
    const file = read.files[at]!;
    const { url, initiator } = file;
    const children: SitemapSource[] = [];
    const opened: SitemapResponse = (await mayGoOn()) ? await open({ url, initiator }) : { problem: 'unread' };
    file.status = opened.status;
    if ('problem' in opened) {
      file.problem = opened.problem;
    } else {
      const { servedBy, body } = opened;
      await readSitemap(body, file, {
        scope: [originOf(url), servedBy, vouchedBy],
        isKnown: (text) => read.list.indexOfUrl(text) !== undefined,
        onSitemap: (child) =>
          children.length <= SITEMAP_FILE_LIMIT && children.push({ url: child, initiator: servedBy }),
        onPage: (page, language) => addPage(page, servedBy, at, language),
        onTranslations: addTranslations,
        onImage: addImage,
        mayGoOn,
      }).catch((error) => {
        file.problem = problemOf(error);
      });
    }
    finished++;
    if (file.problem === 'unread') read.stopped ??= 'cancelled';
    return children;
  }

  async function visit(source: SitemapSource, vouchedBy: string, ancestors: readonly string[]): Promise<void> {
    if (seenFiles.has(source.url)) return;
    if (seenFiles.size === SITEMAP_FILE_LIMIT) {
      overflow = true;
      return;
    }
    seenFiles.add(source.url);
    const file: SitemapFile = { ...source, entries: 0, faults: [] };
    const children = await limit(readFile, read.files.push(file) - 1, vouchedBy);
    const path = [...ancestors, source.url];
    if (children.some(({ url }) => path.includes(url))) noteIssue(file, 'loop');
    if (file.kind === 'index' && ancestors.length > 0) noteIssue(file, 'nested-index');
    await Promise.all(children.map((child) => visit(child, vouchedBy, path)));
  }

  await Promise.all(roots.map((root) => visit(root, root.initiator, [])));
  if (overflow) read.stopped ??= 'files';
  return { ...read, images: [...images] };
}
