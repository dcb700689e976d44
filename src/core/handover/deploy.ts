// How much of a draft a changed live file holds.
import { meanTheSame } from '../compare/same-meaning';
import { getOrInsertComputed } from '../get-or-insert';
import { exactBytes } from '../robots/exact-text';
import type { RobotsFile } from '../robots/file';
import { parseRobots } from '../robots/parse';
import type { Task } from '../task';
import { listSome } from '../text/format';
import { quote } from '../text/sentence';
import { type Block, blocksOf, lineOf } from './blocks';

export interface Deploy {
  /** Whether the live file means the same as the draft. */
  isWhole: boolean;
  /** Whether it has at least one of the draft's changes. */
  hasBegun: boolean;
  /** The changes that it lacks, in words. */
  missing: string[];
}

const MISSING_KEPT = 100;

/** Stands in the place of a token for the Sitemap lines. */
const WHOLE_SITE = '';

/** Gives the lines under a token. Tokens of the same groups share one set. */
function linesByToken(file: RobotsFile): (token: string) => Set<string> {
  const blocks: Block[] = [...blocksOf(file), { agents: [WHOLE_SITE], records: file.sitemaps }];
  const places = new Map<string, number[]>();
  for (const [at, { agents }] of blocks.entries())
    for (const agent of agents) getOrInsertComputed(places, agent.toLowerCase(), () => []).push(at);
  const sets = new Map<string, Set<string>>();
  return (token) => {
    const own = places.get(token.toLowerCase()) ?? [];
    return getOrInsertComputed(sets, own.join(), () => new Set(own.flatMap((at) => blocks[at]!.records.map(lineOf))));
  };
}

export function* deployOf(draftText: string, baseText: string, liveText: string): Task<Deploy> {
  const files = [draftText, baseText, liveText].map((text) => parseRobots(exactBytes(text)));
  if (yield* meanTheSame(files[0]!, files[2]!)) return { isWhole: true, hasBegun: true, missing: [] };
  const lookups = files.map(linesByToken);
  const named = files
    .slice(0, 2)
    .flatMap(blocksOf)
    .flatMap(({ agents }) => agents);
  const ids = new Map<Set<string>, number>();
  const alike = new Map<string, string[]>();
  for (const token of new Map([...named, WHOLE_SITE].map((each) => [each.toLowerCase(), each])).values()) {
    const key = lookups.map((linesFor) => getOrInsertComputed(ids, linesFor(token), () => ids.size)).join();
    getOrInsertComputed(alike, key, () => []).push(token);
  }
  const deploy: Deploy = { isWhole: false, hasBegun: false, missing: [] };
  for (const tokens of alike.values()) {
    yield;
    const [draft, base, live] = lookups.map((linesFor) => linesFor(tokens[0]!));
    const forWhom = tokens[0] === WHOLE_SITE ? '' : ` for ${listSome(tokens)}`;
    for (const [verb, has, lacks] of [
      ['add', draft!, base!],
      ['remove', base!, draft!],
    ] as const) {
      const changed = [...has].filter((line) => !lacks.has(line));
      const missing = changed.filter((line) => live!.has(line) === (verb === 'remove'));
      deploy.hasBegun ||= missing.length < changed.length;
      if (missing.length > 0 && deploy.missing.length < MISSING_KEPT)
        deploy.missing.push(`${verb} ${listSome(missing.map(quote))}${forWhom}`);
    }
  }
  return deploy;
}
