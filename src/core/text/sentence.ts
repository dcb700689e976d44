import { revealHidden, shorten } from './site-text';

/** Text that a site supplied. It keeps its mark until the sentence is written out, so that Markdown can fence it. */
export interface SiteText {
  text: string;
  isQuoted: boolean;
}

/** Our own words, with a site's in between. */
export type Sentence = readonly (string | SiteText)[];

/** A site's words, to stand in quotation marks. */
export function cite(text: string): SiteText {
  return { text: revealHidden(shorten(text, 80)), isQuoted: true };
}

/** An address, or other text that needs no quotation marks. */
export function verbatim(text: string, limit = 200): SiteText {
  return { text: revealHidden(shorten(text, limit)), isQuoted: false };
}

/** A template tag: say`Line ${line} holds ${cite(value)}.` */
export function say(words: TemplateStringsArray, ...values: (string | number | SiteText | Sentence)[]): Sentence {
  const parts: (string | SiteText)[] = [];
  words.forEach((own, at) => {
    const value = values[at] ?? '';
    parts.push(own);
    if (typeof value !== 'object') parts.push(String(value));
    else if ('text' in value) parts.push(value);
    else for (const part of value) parts.push(part);
  });
  return parts;
}

export function plainText(sentence: Sentence): string {
  return sentence
    .map((part) => (typeof part === 'string' ? part : part.isQuoted ? `“${part.text}”` : part.text))
    .join('');
}

/** `cite`, for a sentence that is only ever plain text. */
export function quote(text: string): string {
  return plainText([cite(text)]);
}
