// Whether a watched site's first sitemap still loads. Only its start is read, since it may hold 50 MB.

import { GOOGLEBOT } from '../bots/lookup';
import { readSitemap, type SitemapFile } from '../import/sitemaps/read-sitemap';
import {
  describeProblem,
  describeSitemapIssue,
  isFatal,
  isOurProblem,
  SitemapError,
  type SitemapProblem,
} from '../import/sitemaps/sitemap-issues';
import { DamageError } from '../import/unpack/chunks';
import { severityOf } from '../issues/severity';
import type { Sentence } from '../text/sentence';
import { hideCredentials } from '../urls/web-url';
import { issueOn } from './issue-wording';
import { SITEMAP } from './site-issues';
import type { TargetCheck } from './track';

export type SitemapStart = { status?: number } & (
  | { problem: SitemapProblem }
  | { bytes: Uint8Array; isWhole: boolean }
);

async function problemIn(file: SitemapFile, bytes: Uint8Array, isWhole: boolean): Promise<SitemapProblem | undefined> {
  async function* body(): AsyncGenerator<Uint8Array> {
    yield bytes;
    if (!isWhole) throw new SitemapError('unread');
  }
  const listener = { scope: [], isKnown: () => false, onSitemap() {}, onPage() {}, mayGoOn: async () => true };
  try {
    await readSitemap(body(), file, listener);
    return undefined;
  } catch (error) {
    if (error instanceof DamageError) return 'gzip';
    if (!(error instanceof SitemapError)) throw error;
    return error.problem === 'unread' ? undefined : error.problem;
  }
}

export async function judgeSitemapStart(
  origin: string,
  url: string,
  start: SitemapStart,
): Promise<Pick<TargetCheck, 'issues' | 'unknown'>> {
  const { status } = start;
  const file: SitemapFile = { url, initiator: origin, entries: 0, faults: [] };
  const problem = 'problem' in start ? start.problem : await problemIn(file, start.bytes, start.isWhole);
  const fault = file.faults.find(isFatal);
  const words = problem ? describeProblem(problem, status) : fault && describeSitemapIssue(fault);
  if (!words) return { issues: [] };
  const detail: Sentence = [words];
  // With no response, our own connection may be at fault.
  if (problem && (status === undefined || isOurProblem(problem, status))) return { issues: [], unknown: detail };
  const id = 'sitemap-unreadable';
  const severity = severityOf({ id }, {}, GOOGLEBOT);
  return { issues: [{ ...issueOn(origin, SITEMAP, id, hideCredentials(url)), severity, detail }] };
}
