import { formatNumber } from './format';
import { type Sentence, say } from './sentence';

/** Leaves out the parts that are absent or empty. */
export function joinSentences(parts: readonly (Sentence | undefined | false)[], separator: string): Sentence {
  const joined: Sentence[number][] = [];
  for (const part of parts) {
    if (!part || part.length === 0) continue;
    if (joined.length > 0) joined.push(separator);
    for (const each of part) joined.push(each);
  }
  return joined;
}

/** `listSome`, for items that may hold a site's text. */
export function listSentences(items: readonly Sentence[], limit = 3): Sentence {
  if (items.length > limit)
    return say`${joinSentences(items.slice(0, limit), ', ')} and ${formatNumber(items.length - limit)} more`;
  return joinSentences([joinSentences(items.slice(0, -1), ', '), items.at(-1)], ' and ');
}

/** Makes a clause the start of a sentence. A site's text keeps its letter case. */
export function capitalised(clause: Sentence): Sentence {
  const [first, ...rest] = clause.filter((part) => part !== '');
  return typeof first === 'string' ? [first.charAt(0).toUpperCase() + first.slice(1), ...rest] : clause;
}

/** Makes a sentence a clause that others can follow. */
export function withoutFullStop(sentence: Sentence): Sentence {
  const parts = sentence.filter((part) => part !== '');
  const last = parts.at(-1);
  return typeof last === 'string' ? parts.with(-1, last.replace(/\.$/, '')) : sentence;
}
