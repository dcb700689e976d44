// The form of every report for a client: an audit, a comparison of sites, a period's changes, a ticket.
import type { Sentence } from './sentence';

export type Shade = 'bad' | 'warn' | 'good' | 'muted';

export interface TableCell {
  text: Sentence;
  shade?: Shade;
}

export type Block =
  | { kind: 'heading'; text: string }
  | { kind: 'subheading' | 'paragraph'; text: Sentence; lead?: string }
  | { kind: 'summary' | 'list'; items: readonly Sentence[] }
  /** Lines of a file, which are a site's text. With a `language` they are meant for pasting, and are written unchanged. */
  | { kind: 'code'; text: string; language?: string }
  /** `groups` has a name for each column, or none. Neighbours with the same one share it as a head. */
  | {
      kind: 'table';
      head: readonly string[];
      groups?: readonly (string | undefined)[];
      rows: readonly (readonly TableCell[])[];
    }
  | Entry;

/** One issue or event. `id` lets the screen put controls beside it. */
export interface Entry {
  kind: 'entry';
  id?: string;
  label: string;
  shade: Shade;
  title: Sentence;
  blocks: readonly Block[];
}

export interface ClientDocument {
  title: Sentence;
  byline?: string;
  /** Set for one with a table too wide for an upright page. */
  isWide?: boolean;
  blocks: readonly Block[];
}

export const paragraph = (text: Sentence, lead?: string): Block => ({ kind: 'paragraph', text, lead });

/** No block where there are no items. */
export const bullets = (items: readonly Sentence[]): Block[] => (items.length > 0 ? [{ kind: 'list', items }] : []);

/** No heading where there is nothing to put under it. */
export function section(heading: string, blocks: readonly Block[]): Block[] {
  return blocks.length > 0 ? [{ kind: 'heading', text: heading }, ...blocks] : [];
}

/** Goes in front of a byline. */
export const preparedBy = (name: string): string => (name.trim() ? `Prepared by ${name.trim()}. ` : '');
