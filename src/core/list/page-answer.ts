// A page check, cut down to what a row of the table needs. Tens of thousands are held at once.
import type { Bot } from '../bots/bot';
import type { Snapshots } from '../crawl/judge-url';
import { isKnownDirective, parseDirectives } from '../page/indexing/directives';
import type { Markup, ServedPage, Tag } from '../page/indexing/facts';
import {
  canonicalOnOtherHost,
  checkPage,
  originsOnTheWay,
  PAGE_VERDICT_LABELS,
  type PageVerdict,
} from '../page/page-check';
import { plainText } from '../text/sentence';
import { hostOf, originOf } from '../urls/web-url';

/** Why a URL has no answer. */
export type NoAnswer = 'skipped' | 'unchecked';

export const PAGE_STATE_LABELS: Record<PageVerdict | NoAnswer, string> = {
  ...PAGE_VERDICT_LABELS,
  skipped: 'Skipped: it could act',
  unchecked: 'Not checked',
};

export interface PageAnswer {
  verdict: PageVerdict;
  reason: string;
  checkedAt: number;
  /** Of the last answer. Absent where none came. */
  status?: number;
  /** Absent where the URL does not redirect. */
  finalUrl?: string;
  /** Those that bind the bot. */
  directives: string;
  canonical?: string;
  hasNoindex?: boolean;
  hasCanonicalOnOtherHost?: boolean;
}

const decides = (tag: Tag): boolean =>
  tag.kind === 'meta'
    ? parseDirectives(tag.value, 'tag').some(({ name }) => isKnownDirective(name))
    : tag.kind !== 'hreflang';

const trimmedMarkup = ({ tags, face, ...rest }: Markup): Markup => ({
  ...rest,
  tags: tags.filter(decides),
  face: face && { ...face, title: '' },
});

/** Without what no bot's answer depends on: the title, hreflang and other meta tags. */
export function trimmed(served: ServedPage): ServedPage {
  if (!served.response) return served;
  const linkHeaders = served.response.linkHeaders.filter((header) => /canonical/i.test(header));
  return {
    ...served,
    response: { ...served.response, linkHeaders },
    markup: served.markup && trimmedMarkup(served.markup),
  };
}

export function answerFor(served: ServedPage, snapshots: Snapshots, bot: Bot): PageAnswer {
  const { requested, url, at, response } = served;
  const load = { checkedAt: at, status: response?.status, finalUrl: url === requested ? undefined : url };
  const missing = [...originsOnTheWay(served, originOf(requested)).keys()].find((origin) => !snapshots.has(origin));
  if (missing)
    return {
      ...load,
      verdict: 'unknown',
      reason: `the robots.txt of ${hostOf(missing)} has not been fetched`,
      directives: '',
    };
  const check = checkPage(served, snapshots, bot);
  const { verdict, reason, indexing } = check;
  const binding = indexing.directives.filter(({ applies }) => applies === 'yes');
  const { claims, targets } = indexing.canonical;
  return {
    ...load,
    verdict,
    reason: plainText(reason),
    directives: binding.map(({ text }) => text).join(', '),
    canonical: targets[0] ?? claims.find(({ ignored }) => !ignored)?.url,
    hasNoindex: binding.some(({ forbidsIndexing }) => forbidsIndexing),
    hasCanonicalOnOtherHost: canonicalOnOtherHost(check) !== undefined,
  };
}
