// The form of every report for a client: an audit, a comparison of sites, a period's changes, a ticket.
import type { Sentence } from './sentence';

export type Shade = 'bad' | 'warn' | 'good' | 'muted';

export interface TableCell {
  text: Sentence;
  shade?: Shade;
  isNumber?: boolean;
  /** Set where `text` is a severity's label. */
  isSeverity?: boolean;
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
      /** Set where the last column holds so much that a page shows it below each row. */
      endsInProse?: boolean;
      rows: readonly (readonly TableCell[])[];
      /** How many rows show until the user asks for more. */
      first?: number;
    }
  | Entry;

/** One issue. */
interface Entry {
  kind: 'entry';
  title: Sentence;
  /** Its label, such as "High". */
  severity: string;
  remark?: string;
  blocks: readonly Block[];
}

export interface ClientDocument {
  /** Stands above the title. */
  kind?: string;
  title: Sentence;
  byline?: string;
  /** Set for one with a table too wide for an upright page. */
  isWide?: boolean;
  /** The first page in words, for a form that cannot draw it. */
  front?: readonly Block[];
  blocks: readonly Block[];
}

export const paragraph = (text: Sentence, lead?: string): Block => ({ kind: 'paragraph', text, lead });

/** No block where there are no items. */
export const bullets = (items: readonly Sentence[]): Block[] => (items.length > 0 ? [{ kind: 'list', items }] : []);

/** No heading where there is nothing to put under it. */
export function section(heading: string, blocks: readonly Block[]): Block[] {
  return blocks.length > 0 ? [{ kind: 'heading', text: heading }, ...blocks] : [];
}

export function byline(author: string, ...facts: string[]): string {
  return [...facts, ...(author.trim() ? [`prepared by ${author.trim()}`] : [])].join(' · ');
}

/** No block where there are no rows. A cell may be just its words. */
export function table(head: string[], rows: (TableCell | Sentence)[][], endsInProse = false): Block[] {
  const cells = rows.map((row) => row.map((cell) => ('text' in cell ? cell : { text: cell })));
  return rows.length > 0 ? [{ kind: 'table', head, rows: cells, endsInProse }] : [];
}
