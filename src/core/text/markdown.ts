import { hideCredentials } from '../urls/web-url';
import type { Sentence } from './sentence';
import { revealHidden } from './site-text';

/** Any text as a code span, in which nothing is markup, a link or a mention. */
function markdownCode(text: string): string {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 ? ' ' : '';
  return fence + padding + revealHidden(hideCredentials(text)) + padding + fence;
}

/** A site's words become code, and ours cannot start any markup. */
export function markdownSentence(sentence: Sentence): string {
  const parts = sentence.filter((part) => part !== '');
  return parts
    .map((part, at) => {
      if (typeof part === 'string') return revealHidden(part).replace(/[\\`*_[\]<>&~|@]/g, '\\$&');
      // Two code spans that touch would read as one longer fence.
      return (typeof parts[at - 1] === 'object' ? ' ' : '') + markdownCode(part.text || ' ');
    })
    .join('');
}
