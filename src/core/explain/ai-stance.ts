import type { Bot, Purpose } from '../bots/bot';
import { countedBots } from '../bots/counted-bots';
import { knownBot } from '../bots/lookup';
import { BOTS } from '../bots/table';
import type { RobotsFile } from '../robots/file';
import { listSome } from '../text/format';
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
    return {
      purpose,
      state: blocked.length === 0 ? 'allowed' : allowed.length === 0 ? 'blocked' : 'mixed',
      blocked,
      allowed,
      limited: bots.filter((bot) => siteBlockFor(file, bot)?.exceptions).map(({ name }) => name),
    };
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

const PURPOSE_PHRASES: Record<AiPurpose, string> = {
  'ai-training': 'collect pages to train AI models',
  'ai-search': 'index pages for AI search and answers',
  'ai-user': 'fetch a page when someone asks an AI assistant about it',
};

/** The bots that the server was seen to turn away, whatever robots.txt says. */
export interface Refusals {
  inLog: readonly string[];
  inTest?: readonly string[];
}

function describeRefusals(stances: readonly Stance[], { inLog, inTest = [] }: Refusals): string[] {
  const allowed = stances.flatMap((stance) => stance.allowed);
  const proved = allowed.filter((name) => inLog.includes(name));
  const likely = allowed.filter((name) => inTest.includes(name) && !inLog.includes(name));
  return [
    proved.length > 0 && `But the access log shows that the server refuses ${listSome(proved, proved.length)}.`,
    likely.length > 0 &&
      `The server refused our request as ${listSome(likely, likely.length)}, and may refuse the real bot too.`,
  ].filter((sentence) => sentence !== false);
}

/** The file's stance in words for a client, with what a robots.txt cannot promise. */
export function clientParagraph(stances: readonly Stance[], refusals: Refusals = { inLog: [] }): string {
  const all = (names: string[]): string =>
    listSome(
      names.map((name) => (knownBot(name)?.isGeneral ? `the general opt-out ${name}` : name)),
      names.length,
    );
  const sentences = stances.map(({ purpose, state, blocked, allowed, limited }, at) => {
    const subject = at === 0 ? 'The site’s robots.txt' : 'It';
    const bots = `bots that ${PURPOSE_PHRASES[purpose]}`;
    const only = limited.length > 0 ? `${all(limited)} may crawl only the paths that it names` : '';
    if (state === 'allowed')
      return only
        ? `${subject} does not wholly shut out ${bots}, but ${only}.`
        : `${subject} does not shut out ${bots}.`;
    return `${subject} asks ${state === 'mixed' ? 'some ' : ''}${bots} to stay out of the whole site (${all(blocked)})${state === 'mixed' ? `, but not ${all(allowed)}` : ''}.${only && ` ${only}.`}`;
  });
  const mayIgnore = stances
    .filter(({ state }) => state !== 'allowed')
    .flatMap(({ purpose, blocked }) =>
      BOTS.filter((bot) => bot.purpose === purpose && (bot.tokens.length === 0 || blocked.includes(bot.name))),
    )
    .filter(({ obeys }) => !obeys || obeys.value === 'not-always')
    .map(({ name }) => name);
  const caveat = `robots.txt is a request, not a lock${mayIgnore.length > 0 ? `: ${all(mayIgnore)} may ignore it` : ''}. It does not withdraw what has been collected already.`;
  return [
    ...sentences,
    ...describeRefusals(stances, refusals),
    ...sideEffectsOfBlocking(stances.flatMap(({ blocked }) => blocked)),
    caveat,
  ].join(' ');
}
