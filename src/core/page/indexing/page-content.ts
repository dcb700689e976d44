// What a visitor can read on a page. The live page and served HTML both become this, so that they can be compared.

/** What these hold is no part of a page's text. */
export const TEXTLESS_ELEMENTS = ['script', 'style', 'noscript', 'template', 'title', 'textarea', 'iframe'];

/** `around`: the menus, side bars and footers that a site repeats on every page. */
export const REGIONS = ['heading', 'main', 'around'] as const;

export type Region = (typeof REGIONS)[number];

export interface Passage {
  text: string;
  region: Region;
}

export interface PageContent {
  title: string;
  /** One for each piece of text in the body. */
  passages: Passage[];
  /** Where each link leads, as written. */
  links: string[];
  /** Where its password fields stand. */
  passwordFields: Region[];
}

export interface ContentSize {
  words: number;
  links: number;
}

const AROUND = ['nav', 'header', 'footer', 'aside', 'dialog'];

/** The region of what an element holds, given the region in which it stands. */
export function regionInside(name: string, outer: Region): Region {
  if (name === 'h1') return 'heading';
  return AROUND.includes(name) ? 'around' : outer;
}

export const NAMES_LOGIN = /\b(log[ -]?(in|on)|sign[ -]?in|password)\b/i;

export const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

export const ownPassages = ({ passages }: PageContent): Passage[] =>
  passages.filter(({ region }) => region !== 'around');

export const headingOf = ({ passages }: PageContent): string =>
  squeezed(passages.find(({ region }) => region === 'heading')?.text ?? '');

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
let word: RegExp | undefined;

/** Chinese and Japanese put no spaces between words, so each of their characters counts as one. */
export function wordsIn(text: string): string[] {
  // Every page loads this file, and such a pattern is slow to build, so it is not built before its first use.
  word ??= new RegExp(String.raw`[${UNSPACED}]|[\p{L}\p{N}][^\s${UNSPACED}]*`, 'gu');
  return text.match(word) ?? [];
}

export function countWords(passages: readonly Passage[]): number {
  return passages.reduce((sum, { text }) => sum + wordsIn(text).length, 0);
}

export function sizeOf({ passages, links }: PageContent): ContentSize {
  return { words: countWords(passages), links: links.length };
}

/** Fewer words than this are a placeholder, such as "Loading" or "Please turn on JavaScript". */
const FEWEST_WORDS_OF_CONTENT = 30;

/** Whether the HTML holds at most a fifth of the words that the page comes to show. */
export function isEmptyShell(served: number, rendered: number): boolean {
  return rendered >= served * 5 && rendered - served >= FEWEST_WORDS_OF_CONTENT;
}

/** With no rendered page to go by, only HTML that has next to no text counts as a shell. */
export const MOST_WORDS_OF_BARE_SHELL = 3;
