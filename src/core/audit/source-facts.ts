// Boils the sitemaps and the user's lists down to what the audit says of them.
import type { Bot } from '../bots/bot';
import { rulesAreKnown } from '../crawl/file-status';
import type { Snapshots } from '../crawl/judge-url';
import { meansGone } from '../crawl/snapshot';
import type { Log } from '../import/logs/log';
import { namedSitemaps } from '../import/sitemaps/named-sitemaps';
import type { SitemapSource, Sitemaps } from '../import/sitemaps/read-sitemaps';
import type { Listing } from '../list/listing';
import { chooseWeight } from '../list/weights';
import type { Task } from '../task';
import { countsVisits } from '../text/visit-units';
import { testUrls } from './blocked-urls';
import { findFacets } from './facets';
import type { SitemapFacts, SourceFacts } from './facts';
import { sampleOf } from './page-plan';

export interface SourceInputs {
  origin: string;
  bot: Bot;
  files: Snapshots;
  /** The sitemaps from which reading began. */
  roots: readonly SitemapSource[];
  sitemaps?: Sitemaps;
  /** The user's exports and logs. */
  listing: Listing;
  logs: readonly Log[];
  keyUrls: readonly string[];
  /** The pages that the last audit found faulty. */
  faulty: readonly string[];
}

/** A stray click does not make a URL's parameter one that leads to content. */
const FEWEST_VISITS_TO_SPARE = 10;

function retiredAmong({ files: read }: Sitemaps, { origin, files, roots }: SourceInputs): string[] {
  const named = new Set(namedSitemaps(files.get(origin)!).map(({ url }) => url));
  const gone = new Set(read.filter(({ status }) => meansGone(status ?? 0)).map(({ url }) => url));
  return roots.map(({ url }) => url).filter((url) => gone.has(url) && !named.has(url));
}

function* sitemapFacts(sitemaps: Sitemaps, inputs: SourceInputs): Task<SitemapFacts> {
  const { files, bot, faulty } = inputs;
  const retired = retiredAmong(sitemaps, inputs);
  const { list, alternateFor } = sitemaps;
  const those = (areAlternates: boolean): string[] =>
    list.urls.filter((_, place) => Boolean(alternateFor[place]) === areAlternates);
  const sample = yield* sampleOf(sitemaps, files, bot);
  return {
    files: sitemaps.files.filter(({ url }) => !retired.includes(url)),
    retired,
    stopped: sitemaps.stopped,
    submitted: yield* testUrls(those(false), files, bot),
    alternates: yield* testUrls(those(true), files, bot),
    sample,
    unsampled: faulty.filter((url) => list.placeOf(url) !== undefined && !sample.some((each) => each.url === url))
      .length,
  };
}

export function* sourceFacts(inputs: SourceInputs): Task<SourceFacts> {
  const { origin, bot, files, sitemaps, listing, logs, keyUrls } = inputs;
  const { weight } = chooseWeight(listing, undefined);
  const values = weight && countsVisits(weight.unit) ? weight.valuesFor(bot.name) : undefined;
  const places = [...(values?.keys() ?? [])].filter((place) => values![place]! > 0);
  const visited = places.map((place) => listing.list.urls[place]!);
  const weightAt = (at: number): number => values![places[at]!]!;
  const wanted = visited
    .filter((_, at) => weightAt(at) >= FEWEST_VISITS_TO_SPARE)
    .concat(keyUrls, sitemaps?.list.urls ?? []);
  const file = files.get(origin)!;
  return {
    sitemaps: sitemaps && (yield* sitemapFacts(sitemaps, inputs)),
    visits: values && { ...(yield* testUrls(visited, files, bot, weightAt)), unit: weight!.unit },
    facets: logs.length > 0 && rulesAreKnown(file) ? yield* findFacets(file, logs, bot, wanted) : undefined,
  };
}
