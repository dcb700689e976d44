import type { RobotsFile } from '../robots/file';
import type { Sentence } from '../text/sentence';
import { plainText } from '../text/sentence';

/**
 * `error`: major bots will crawl or skip something against the file's evident intent.
 * `warning`: a line does nothing, is invalid, or is read differently by different bots.
 */
export type Severity = 'error' | 'warning' | 'note';

export type FaultId =
  | 'agent-text'
  | 'bad-delay'
  | 'bad-preference'
  | 'bad-sitemap'
  | 'bare-sitemap'
  | 'blocked-assets'
  | 'blocked-sitemap'
  | 'cdn-block-undone'
  | 'cdn-opens-site'
  | 'clean-param'
  | 'content-type'
  | 'costly-delay'
  | 'cut-by-hash'
  | 'double-slash'
  | 'drops-general-rules'
  | 'duplicate'
  | 'escapes'
  | 'former-name'
  | 'full-address'
  | 'garbled-sitemap'
  | 'host'
  | 'host-in-path'
  | 'index-opens-folder'
  | 'inner-anchor'
  | 'last-sign'
  | 'local-sitemap'
  | 'long-line'
  | 'longer-field'
  | 'missing-colon'
  | 'never-decides'
  | 'no-colon'
  | 'no-leading-slash'
  | 'no-sitemap'
  | 'no-such-bot'
  | 'noindex'
  | 'not-plain-text'
  | 'not-utf-8'
  | 'odd-character'
  | 'only-cdn'
  | 'opened-to-ai-bot'
  | 'outside-group'
  | 'pipe'
  | 'preference'
  | 'prose'
  | 'quoted-path'
  | 'regexp'
  | 'relative-sitemap'
  | 'remark'
  | 'run-on'
  | 'same-reach'
  | 'secret-path'
  | 'several-agents'
  | 'several-paths'
  | 'several-sitemaps'
  | 'shared-group'
  | 'signal-contradicts'
  | 'signal-missed'
  | 'site-closed'
  | 'site-closed-by-name'
  | 'space'
  | 'spelling'
  | 'too-large'
  | 'unknown-field'
  | 'unknown-spelling'
  | 'unreadable'
  | 'yandex-ranks';

export const SITE_CLOSED_FAULTS: readonly FaultId[] = ['site-closed', 'site-closed-by-name'];

export interface Fault {
  /** The kind of fault; faults of one kind and severity fold into one finding. */
  id: FaultId;
  severity: Severity;
  /** 0 for the file as a whole. */
  line: number;
  sentence: Sentence;
  /** The sentence as plain text. */
  message: string;
  /** What should stand in the line's place: one line or more, or '' to delete it. */
  fix?: string;
  /** Whose line it is, where that is a platform or a CDN. */
  author?: string;
  /** The same fault with another fix, where the line can have meant either. */
  alternative?: Fault;
}

export interface Finding extends Fault {
  repeats: Fault[];
  /** The line of every repeat. Views are sent only the first few repeats in full, so they need this for the rest. */
  repeatLines: number[];
}

export interface Subject {
  file: RobotsFile;
  origin: string;
  /** Undefined for a file that was not fetched, such as a draft. */
  contentType?: string;
  /** Faults that the user has marked as intended are left out. */
  isIntended?: (fault: Fault) => boolean;
}

/** It may yield undefined during long work, so that its caller can pause. */
export type Check = (subject: Subject) => Iterable<Fault | undefined>;

const withSeverity =
  (severity: Severity) =>
  (id: FaultId, line: number, words: string | Sentence, fix?: string): Fault => {
    const sentence = typeof words === 'string' ? [words] : words;
    return { id, severity, line, sentence, message: plainText(sentence), fix };
  };

export const error = withSeverity('error');
export const warning = withSeverity('warning');
export const note = withSeverity('note');
