/** Controls, direction marks and other characters that hide or reorder the text around them. */
const HIDDEN = /(?!\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\u00a0]/gu;

export function codePointName(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Spells out hidden characters, so that text from a site reads as what it is. */
export function revealHidden(text: string): string {
  return text.replace(HIDDEN, (character) => `‹${codePointName(character)}›`);
}

export function shorten(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit - 1).toWellFormed()}…` : text;
}

/** A name or a cell from the user's file, fit to be shown. */
export const oneLine = (text: string, limit = 300): string => revealHidden(shorten(text, limit).replace(/\s+/g, ' '));
