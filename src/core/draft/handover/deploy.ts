// How much of a change a file holds, line by line. Whatever else the file has does not count.
import { meanTheSame } from '../../compare/same-meaning';
import { getOrInsertComputed } from '../../get-or-insert';
import { parseExactText } from '../../robots/exact-text';
import { isRule, type RobotsFile, type RobotsRecord } from '../../robots/file';
import { withValue } from '../../robots/write-lines';
import type { Task } from '../../task';
import { listSome } from '../../text/format';
import { quote } from '../../text/sentence';
import { shortestForm } from '../group-edits';
import { ownTextOf } from '../locked-lines';
import { type Block, blocksOf, isSameFile, lineOf } from './blocks';

export interface Deploy {
  /** How many lines the change adds or removes, each counted once for every bot that it names. */
  lines: number;
  /** How many of those the file lacks. */
  missingLines: number;
  /** The same in words. */
  missing: string[];
  /** Whether the file lacks some, but says the same in other lines. */
  isReworded: boolean;
}

const MISSING_KEPT = 100;

/** Stands in the place of a token for the lines that are in no group, such as Sitemap. */
const WHOLE_SITE = '';

/** Each as it is written, under a key that needless stars and the field's letter case do not change. */
type Lines = Map<string, string>;

const NO_GROUP: Lines = new Map();

function keyOf(record: RobotsRecord): string {
  if (isRule(record)) return withValue(record, record.isEmpty ? '' : shortestForm(record));
  return `${record.field === 'other' ? record.key.toLowerCase() : record.field}: ${record.value}`;
}

/** Gives the lines under a token. Tokens of the same groups share one map. */
function linesByToken(file: RobotsFile): (token: string) => Lines {
  const firstAgentLine = file.groups[0]?.agents[0]?.line ?? Number.POSITIVE_INFINITY;
  const ungrouped = file.records.filter(({ field, line }) => field === 'sitemap' || line < firstAgentLine);
  const blocks: Block[] = [...blocksOf(file), { agents: [WHOLE_SITE], records: ungrouped }];
  const places = new Map<string, number[]>();
  for (const [at, { agents }] of blocks.entries())
    for (const agent of agents) getOrInsertComputed(places, agent.toLowerCase(), () => []).push(at);
  const known = new Map<string, Lines>();
  return (token) => {
    const own = places.get(token.toLowerCase());
    if (!own) return NO_GROUP;
    return getOrInsertComputed(known, own.join(), () => {
      const records = own.flatMap((at) => blocks[at]!.records);
      return new Map(records.map((record) => [keyOf(record), lineOf(record)]));
    });
  };
}

/** The change's tokens, in lists of those that have the same lines in each file. */
function alikeTokens(changed: readonly RobotsFile[], lookups: readonly ((token: string) => Lines)[]): string[][] {
  const named = changed.flatMap(blocksOf).flatMap(({ agents }) => agents);
  const ids = new Map<Lines, number>();
  const alike = new Map<string, string[]>();
  for (const token of new Map([...named, WHOLE_SITE].map((each) => [each.toLowerCase(), each])).values()) {
    const key = lookups.map((linesFor) => getOrInsertComputed(ids, linesFor(token), () => ids.size)).join();
    getOrInsertComputed(alike, key, () => []).push(token);
  }
  return [...alike.values()];
}

export function* deployOf(beforeText: string, afterText: string, liveText: string): Task<Deploy> {
  // A CDN's lines are no part of anyone's change.
  const before = parseExactText(ownTextOf(beforeText));
  const after = parseExactText(ownTextOf(afterText));
  const live = parseExactText(ownTextOf(liveText));
  // A file that is gone has lost the lines that were to go too, but not by a deploy.
  const isGone = live.records.length === 0 && after.records.length > 0;
  const lookups = [before, after, isGone ? before : live].map(linesByToken);
  const deploy: Deploy = { lines: 0, missingLines: 0, missing: [], isReworded: false };
  function note(changed: number, missing: number, tokens: readonly string[], words: string): void {
    deploy.lines += changed * tokens.length;
    deploy.missingLines += missing * tokens.length;
    if (missing > 0 && deploy.missing.length < MISSING_KEPT) deploy.missing.push(words);
  }
  for (const tokens of alikeTokens([after, before], lookups)) {
    yield;
    const [old, wanted, served] = lookups.map((linesFor) => linesFor(tokens[0]!));
    const forWhom = tokens[0] === WHOLE_SITE ? '' : ` for ${listSome(tokens)}`;
    // A bot that loses its group follows another, which is more than the loss of its lines.
    const losesGroup = old !== NO_GROUP && wanted === NO_GROUP;
    if (losesGroup) note(1, served === NO_GROUP ? 0 : 1, tokens, `remove the group${forWhom}`);
    for (const [verb, has, lacks] of [
      ['add', wanted!, old!],
      ['remove', old!, wanted!],
    ] as const) {
      const changed = [...has].filter(([key]) => !lacks.has(key));
      const missing = changed.filter(([key]) => served!.has(key) === (verb === 'remove'));
      const lines = listSome(missing.map(([, line]) => quote(line)));
      note(changed.length, missing.length, tokens, `${verb} ${lines}${forWhom}`);
    }
  }
  // A change that means nothing, as Tidy's, would pass for deployed in any file.
  deploy.isReworded =
    deploy.missingLines > 0 && (yield* isSameFile(after, live)) && !(yield* meanTheSame(before, after));
  return deploy;
}
