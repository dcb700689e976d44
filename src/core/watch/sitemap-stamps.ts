import { fileOrEmpty } from '../compare/versions';
import type { Outcome } from '../crawl/snapshot';
import type { StoredChange } from './events';

const HOST_AND_REST = /^((?:\w+:)?\/\/[^/]*)?(.*)$/s;
const WORD = /[a-z\d]+/gi;
const QUERY_VALUE = /=([^&]*)/g;
/** Marked words with the punctuation of a date, a time or a UUID between them. */
const MARKED_RUN = /\0+(?:[-:._%+ ]\0+)*/g;
/** A shorter number in a path counts sitemaps, as in sitemap-2.xml. */
const SHORTEST_STAMP = 4;
const SHORTEST_TOKEN = 8;

/** The address without the parts that could be a time, a counter or a hash. Its host is never such a part. */
function withoutStamps(address: string): string {
  const [, host = '', rest] = HOST_AND_REST.exec(address)!;
  const words = rest!.replace(QUERY_VALUE, (whole, value: string) =>
    /\d/.test(value) || value.length >= SHORTEST_TOKEN ? '=' : whole,
  );
  const marked = words.replace(WORD, (word) => (/\d/.test(word) ? '\0'.repeat(word.length) : word));
  return (
    host +
    marked.replace(MARKED_RUN, (run, at: number) =>
      run.length < SHORTEST_STAMP ? words.slice(at, at + run.length) : '*',
    )
  );
}

function shapeOf(outcome: Outcome): string {
  return [...new Set(fileOrEmpty(outcome).sitemaps.map(({ value }) => value))].map(withoutStamps).sort().join('\n');
}

/** Whether all that changed is something like a time stamp in Sitemap lines. */
export function changesOnlyStamps(change: StoredChange, before: Outcome, after: Outcome): boolean {
  const { certainty, blockedFor, allowedFor, statements } = change;
  return (
    certainty === 'proved' &&
    blockedFor.length + allowedFor.length === 0 &&
    statements.join() === 'sitemap' &&
    shapeOf(before) === shapeOf(after)
  );
}
