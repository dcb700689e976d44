import type { VNode } from 'preact';
import { GOOGLE_STATUSES } from '../../core/list/google-status';
import { isUnwantedBlock } from '../../core/list/judge-list';
import { describeLastCrawl } from '../../core/list/logged-hits';
import type { UrlFacts } from '../../core/list/url-facts';
import { andMore, formatNumber } from '../../core/text/format';
import { capitalised } from '../../core/text/join-sentences';
import { plainText } from '../../core/text/sentence';
import { oneLine, shorten } from '../../core/text/site-text';
import { readableUrl } from '../../core/text/url-parts';
import { pageAddress, relativeTo } from '../../core/urls/web-url';
import { errorOf } from '../../state/reactive';
import { Fact, Facts } from '../../ui/card/facts';
import { Drawer } from '../../ui/drawer';
import { IconButton } from '../../ui/icon';
import { Code, WebLink } from '../../ui/site-text';
import { useWorkbench } from '../model';
import { UrlCard } from './url-card';

function SourceFacts({ facts }: { facts: UrlFacts }): VNode {
  const origin = useWorkbench().site?.origin;
  const { clicks, sitemaps, crawl, links, outcome, mapTarget, cells } = facts;
  const link = (url: string): VNode => <WebLink url={url}>{shorten(readableUrl(relativeTo(origin, url)), 80)}</WebLink>;
  return (
    <Facts>
      {clicks && (
        <Fact name={plainText(capitalised([oneLine(clicks.unit, 40)]))}>
          {clicks.amount === undefined ? 'Not in the export' : formatNumber(clicks.amount)}
        </Fact>
      )}
      {sitemaps && (
        <Fact name="In sitemap">
          {sitemaps[0] ? link(sitemaps[0]) : 'In none that was read'}
          {andMore(sitemaps.length)}
        </Fact>
      )}
      {crawl && (
        <Fact name="Last crawl">
          {crawl.last ? `${describeLastCrawl(crawl.last)} (${crawl.bot})` : `No hit of ${crawl.bot} in the log`}
        </Fact>
      )}
      {links && (
        <Fact name="Linked from">
          {links.inlinks ? link(links.inlinks.from) : 'No page that the audit read'}
          {andMore(links.inlinks?.count ?? 0)}
        </Fact>
      )}
      {mapTarget && <Fact name="Mapped to">{link(mapTarget)}</Fact>}
      {outcome.google && (
        <Fact name="Google" note={GOOGLE_STATUSES[outcome.google]}>
          {oneLine(outcome.googleReason!)}
        </Fact>
      )}
      {cells.map(({ name, text, source }) => (
        <Fact name={oneLine(name, 40)}>
          <span title={`From ${source}`}>{oneLine(text)}</span>
        </Fact>
      ))}
    </Facts>
  );
}

/** `url` comes from the tab's address, so it may be anything. */
export function UrlDrawer({ url }: { url: string }): VNode {
  const { table, site, address, fixInDraft } = useWorkbench();
  const facts = table.facts.value?.url === url ? table.facts.value : undefined;
  const isListed = pageAddress(url) === url && (facts !== undefined || table.facts.pending.value);
  // The last row's stay while the next come, so that a button does not lose the focus by being disabled.
  const { previous, next } = table.facts.value ?? {};
  const turnTo = (to: NonNullable<typeof next>): void =>
    address.change({ url: to.url, start: to.start ? String(to.start) : undefined });
  const error = errorOf(table.facts);
  const canFix = facts && isUnwantedBlock(facts.decision) && facts.decision.origin === site?.origin;
  const fix = canFix && (
    <button type="button" onClick={() => fixInDraft({ kind: 'allow', bot: facts.bot, urls: [url] })}>
      Fix in Draft
    </button>
  );
  const head = (
    <>
      <span class="grow">{isListed && <WebLink url={url}>Open the page</WebLink>}</span>
      <IconButton icon="up" label="Previous URL" isDisabled={!previous} onClick={() => turnTo(previous!)} />
      <IconButton icon="down" label="Next URL" isDisabled={!next} onClick={() => turnTo(next!)} />
    </>
  );
  return (
    <Drawer label="The URL’s details" head={head} onClose={() => table.open()}>
      {isListed ? (
        <UrlCard actions={fix}>{facts && <SourceFacts facts={facts} />}</UrlCard>
      ) : (
        <p class="drawer-note">
          <Code text={url} /> {error ? `could not be judged: ${error}` : 'is in no source.'}
        </p>
      )}
    </Drawer>
  );
}
