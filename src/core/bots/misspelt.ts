import { distance } from 'fastest-levenshtein';
import { KNOWN_TOKENS, knownBot } from './lookup';
import { meantAgents } from './meant-agents';

const TOKENS = KNOWN_TOKENS.map((token) => token.toLowerCase());
/** Shorter names differ by one letter all the time. */
const SHORTEST_JUDGED = 7;

const letters = (word: string): string => [...word].sort().join('');

/** Whether a token that is not in the table is a slip for one that is, such as Googelbot or "Google Extended". */
export function isMisspelt(token: string): boolean {
  const word = token.toLowerCase();
  if (knownBot(word) || TOKENS.includes(word)) return false;
  if (meantAgents(token)) return true;
  const isSlipFor = (known: string): boolean =>
    known[0] === word[0] && distance(known, word) <= (letters(known) === letters(word) ? 2 : 1);
  return word.length >= SHORTEST_JUDGED && TOKENS.some(isSlipFor);
}
