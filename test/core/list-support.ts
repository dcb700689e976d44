import { botNamed } from '../../src/core/bots/lookup';
import { readFile } from '../../src/core/import/read-file';
import { contentTable } from '../../src/core/import/source';
import { NO_INTENT } from '../../src/core/issues/intended';
import { listIssues } from '../../src/core/list/list-issues';
import { combine } from '../../src/core/list/listing';
import { judgeListing, totalsOf } from '../../src/core/list/results';
import { chooseWeight } from '../../src/core/list/weights';
import { ORIGIN, unhurried } from './support';

export const readContent = (content, choices = {}, site = ORIGIN) =>
  readFile(new Blob([content]), site, choices, unhurried);

export async function* inPieces(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** The engine's whole way from sources, each a file's content or what a reader gave, to findings. */
export async function judged(inputs, snapshots, { bots = ['Googlebot'], weightKey = undefined } = {}) {
  const contents = await Promise.all(inputs.map((input) => (input.kind ? input : readContent(input))));
  const sources = contents.map((content, at) => ({
    id: `s${at}`,
    name: `file${at}`,
    content,
    table: contentTable(content),
  }));
  const listing = await combine(sources, unhurried);
  const { weight, options } = chooseWeight(listing, weightKey);
  const results = await judgeListing({ ...listing, weight }, snapshots, bots.map(botNamed), unhurried);
  const basis = { verdicts: results.verdicts[0], files: snapshots };
  const evidence = { ...basis, site: ORIGIN, listing, pages: new Map(), keyUrls: new Map(), intent: NO_INTENT };
  const pages = { ...evidence, ...(await listIssues(evidence, unhurried)) };
  return { results: { ...results, pages }, options, ...(await totalsOf(results, snapshots, unhurried)) };
}
