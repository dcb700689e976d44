import { proxy } from 'comlink';
import type { Outcome, Snapshot } from '../../core/crawl/snapshot';
import { isWithheld } from '../../core/crawl/snapshot';
import { namedSitemaps } from '../../core/import/sitemaps/named-sitemaps';
import type { Audit } from '../../core/report/audit/audit';
import type { AuditFacts } from '../../core/report/audit/facts';
import { homeOrigins } from '../../core/report/audit/home-checks';
import { hostVariants } from '../../core/urls/host-variants';
import { inPrivateWindow } from '../../platform/environment';
import { requestSnapshots } from '../../platform/many-snapshots';
import { fetchPage } from '../../platform/net/fetch-page';
import { readKeyUrls } from '../../platform/store/key-urls';
import { readOwnCopy } from '../../platform/store/own-copies';
import { paceFor } from '../../ui/engine/connect';
import type { JobControl } from '../../ui/use-job';
import { engine } from '../engine/client';
import { sitemapOpener } from '../engine/sitemap-opener';

/** Makes the requests that the view has announced, and has the engine judge their answers. */
export async function runAudit(
  origin: string,
  bot: string,
  loaded: () => Promise<Pick<AuditFacts, 'list' | 'logs'>>,
  { signal, step }: JobControl,
): Promise<{ audit: Audit; outcome: Outcome }> {
  const fetchFiles = (
    origins: ReadonlyMap<string, string>,
    label: string,
    maxAgeMs?: number,
  ): Promise<Map<string, Snapshot>> => requestSnapshots(origins, { signal, maxAgeMs, onProgress: step(label) });
  const variants = hostVariants(origin);
  const files = await fetchFiles(
    new Map([origin, ...variants].map((each) => [each, origin])),
    'Fetching robots.txt',
    0,
  );
  const snapshot = files.get(origin)!;
  const ownCopy = isWithheld(snapshot) ? (await readOwnCopy(origin))?.snapshot : undefined;

  signal.throwIfAborted();
  step('Fetching the home page');
  const home = await fetchPage(`${origin}/`, origin);
  const otherHosts = await fetchFiles(homeOrigins(origin, home), 'Fetching its other hosts’ robots.txt');

  signal.throwIfAborted();
  const roots = isWithheld(snapshot) && !ownCopy ? [] : namedSitemaps(ownCopy ?? snapshot);
  async function filesForSitemaps(origins: Map<string, string>): Promise<Map<string, Snapshot>> {
    const fetched = await fetchFiles(origins, 'Fetching robots.txt for the sitemaps’ URLs');
    return ownCopy ? fetched.set(origin, ownCopy) : fetched;
  }
  const sitemaps =
    roots.length > 0
      ? await engine.auditSitemaps(
          roots,
          bot,
          sitemapOpener(signal),
          proxy(filesForSitemaps),
          paceFor(signal, step('Sitemaps read')),
        )
      : undefined;

  signal.throwIfAborted();
  step('Writing the report');
  const audit = await engine.audit({
    at: Date.now(),
    bot,
    snapshot,
    ownCopy,
    variants: variants.map((each) => files.get(each)!),
    home,
    otherHosts: [...otherHosts.values()],
    sitemaps,
    keyUrls: (!inPrivateWindow && (await readKeyUrls(origin))) || [],
    ...(await loaded()),
  });
  return { audit, outcome: snapshot.outcome };
}
