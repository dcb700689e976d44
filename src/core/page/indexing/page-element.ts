import type { Tag } from './facts';

/** An element as plain data. The live page and served HTML both become these, so one set of rules reads both. */
export interface PageElement {
  /** In lower case, as the names of its attributes are. */
  name: string;
  attributes: Partial<Record<string, string>>;
  place: Tag['place'];
}

export function relsOf(rel: string | undefined): string[] {
  return (rel ?? '').toLowerCase().split(/[\s,]+/);
}
