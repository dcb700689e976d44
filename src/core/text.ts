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

/** A site's text, made fit to stand inside one of our sentences. */
export function quote(text: string): string {
  return `“${revealHidden(shorten(text, 80))}”`;
}

/** Groups digits without Intl, whose first use costs more than painting the popup. */
export function formatNumber(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? one : many}`;
}

export function listSome(items: readonly (string | number)[], limit = 3): string {
  if (items.length > limit) return `${items.slice(0, limit).join(', ')} and ${formatNumber(items.length - limit)} more`;
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');
}

export function listLines(lines: readonly number[]): string {
  return `${lines.length === 1 ? 'line' : 'lines'} ${listSome(lines)}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
