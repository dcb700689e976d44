import type { Bot, Purpose } from '../bots/bot';
import { countedBots } from '../bots/counted-bots';
import { knownBot } from '../bots/lookup';
import { WELL_KNOWN_BOTS } from '../bots/sent-user-agents';
import { BOTS } from '../bots/table';
import type { RobotsFile } from '../robots/file';
import { count, listSome } from '../text/format';
import { isKeptOut, siteBlockFor } from './site-block';

export const AI_PURPOSES = ['ai-training', 'ai-search', 'ai-user'] as const satisfies Purpose[];

export type AiPurpose = (typeof AI_PURPOSES)[number];

/** The bots of one purpose that a file can address. */
export function aiBots(purpose: AiPurpose): Bot[] {
  return BOTS.filter((bot) => bot.purpose === purpose && bot.tokens.length > 0);
}

export interface Stance {
  purpose: AiPurpose;
  state: 'blocked' | 'allowed' | 'mixed';
  /** Bot names. A control token that no group applies to is in neither list. */
  blocked: string[];
  allowed: string[];
  /** The allowed bots that may crawl only the paths that Allow rules name. */
  limited: string[];
}

export function aiStance(file: RobotsFile): Stance[] {
  return AI_PURPOSES.map((purpose) => {
    const bots = countedBots(purpose, file);
    const named = (isOut: boolean): string[] =>
      bots.filter((bot) => isKeptOut(file, bot) === isOut).map(({ name }) => name);
    const blocked = named(true);
    const allowed = named(false);
    const limited = bots.filter((bot) => siteBlockFor(file, bot)?.exceptions).map(({ name }) => name);
    const state = blocked.length === 0 ? 'allowed' : allowed.length === 0 ? 'blocked' : 'mixed';
    return { purpose, state, blocked, allowed, limited };
  });
}

/** `refusedBots` are those that the server refuses. */
export function describeStance(
  { state, blocked, allowed, limited }: Stance,
  refusedBots: readonly string[] = [],
): string {
  const refused = allowed.filter((name) => refusedBots.includes(name));
  if (state !== 'mixed' && limited.length + refused.length === 0) return state;
  return [
    `${blocked.length} of ${blocked.length + allowed.length} blocked`,
    limited.length > 0 && `${limited.length} kept to some paths`,
    refused.length > 0 && `${refused.length} refused by the server`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** A sentence for each of these bots whose block costs more than its purpose says. */
export function sideEffectsOfBlocking(names: readonly string[]): string[] {
  return names.flatMap((name) => {
    const cost = knownBot(name)?.alsoEnds;
    return cost ? `Blocking ${name} also ends ${cost}.` : [];
  });
}

const PURPOSE_NAMES: Record<AiPurpose, string> = {
  'ai-training': 'AI training',
  'ai-search': 'AI search',
  'ai-user': 'fetches that a user asks for',
};

/** What the server was seen to do, whatever robots.txt says. The lists hold bots' names. */
export interface ServerEvidence {
  refusedInLog?: readonly string[];
  servedInLog?: readonly string[];
  /** Those with hits on URLs that were blocked on their day. */
  strayingInLog?: readonly string[];
  refusedInTest?: readonly string[];
  servedInTest?: readonly string[];
  /** The CDN that adds lines to the file. */
  cdn?: string;
}

const isWellKnown = (name: string): boolean => WELL_KNOWN_BOTS.some((bot) => bot.name === name);

/** Names the bots that people ask about, and counts the others. Where all are others, it names two. */
function fewOf(names: readonly string[]): string {
  const known = names.filter(isWellKnown);
  const shown = (known.length > 0 ? known : names.slice(0, 2)).map((name) =>
    knownBot(name)?.isGeneral ? `the general opt-out ${name}` : name,
  );
  const others = names.length - shown.length;
  return listSome(others > 0 ? [...shown, count(others, 'other bot')] : shown, names.length);
}

function describeRules({ purpose, blocked, allowed, limited }: Stance, at: number): string {
  const open = allowed.filter((name) => !limited.includes(name));
  const parts = [
    blocked.length > 0 && `blocks ${fewOf(blocked)}`,
    limited.length > 0 && `keeps ${fewOf(limited)} to the paths that it names`,
    open.length > 0 && `allows ${fewOf(open)}`,
  ].filter(Boolean);
  return `For ${PURPOSE_NAMES[purpose]}, ${at === 0 ? 'robots.txt' : 'it'} ${parts.join(', and ')}.`;
}

/** Cloudflare counts the search engines' own crawlers among those that train. */
const cloudflareAdvice = (isKnown: boolean): string =>
  `${isKnown ? 'In Cloudflare' : 'If the site is behind Cloudflare'}, under Security Settings, Configure AI bot policies, leave Search on “Allow”. To keep training out, choose “Disallow AI Training”: “Block” also refuses Googlebot, Bingbot and Applebot.`;

/** The site's stance in words for a client, with what a robots.txt cannot promise. */
export function clientParagraph(stances: readonly Stance[], evidence: ServerEvidence = {}): string {
  const allowed = stances.flatMap((stance) => stance.allowed);
  const blocked = [...new Set(stances.flatMap((stance) => stance.blocked))];
  const untold = new Set(allowed);
  /** Each bot is named once, with the worst that was seen of it. Our test is only a hint of what the real bot gets. */
  function tell(seen: readonly string[] = [], words: (names: string) => string): string[] {
    const names = seen.filter((name) => untold.delete(name));
    return names.length > 0 ? [words(fewOf(names))] : [];
  }
  const { refusedInLog, refusedInTest, servedInLog, servedInTest } = evidence;
  const refusals = [
    ...tell(refusedInLog, (bots) => `The access log shows that the server refuses ${bots}, which robots.txt allows.`),
    ...tell(refusedInTest, (bots) => `The server refused our request as ${bots}, and may refuse the real bot too.`),
  ];
  const straying = blocked.filter((name) => evidence.strayingInLog?.includes(name));
  const isCloudflare = evidence.cdn === 'Cloudflare';
  const mayIgnore = blocked.filter((name) => isWellKnown(name) && knownBot(name)!.obeys?.value === 'not-always');
  const caveat = `robots.txt is a request, not a lock${mayIgnore.length > 0 ? `: ${fewOf(mayIgnore)} may ignore it` : ''}. It does not withdraw what has been collected already.`;
  return [
    ...refusals,
    ...stances.map(describeRules),
    ...tell(servedInLog, (bots) => `In the access log, ${bots} got pages.`),
    ...tell(servedInTest, (bots) => `Our request as ${bots} got the home page, though the real bot may not.`),
    ...(straying.length > 0 ? [`The access log has hits under the name of ${fewOf(straying)} despite the block.`] : []),
    ...sideEffectsOfBlocking(blocked),
    ...(isCloudflare || refusals.length > 0 ? [cloudflareAdvice(isCloudflare)] : []),
    ...(blocked.length > 0 ? [caveat] : []),
  ].join(' ');
}
