import type { RobotsFile } from '../robots/file';
import { plainText, type Sentence } from '../text/sentence';

/**
 * `error`: major bots will crawl or skip something against the file's evident intent.
 * `warning`: a line does nothing, is invalid, or is read differently by different bots.
 */
export type Level = 'error' | 'warning' | 'note';

export type LintId =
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

export const SITE_BLOCK_IDS: readonly LintId[] = ['site-closed', 'site-closed-by-name'];

export interface LintIssue {
  /** Issues with one id and level are folded together. */
  id: LintId;
  level: Level;
  /** 0 for the file as a whole. */
  line: number;
  sentence: Sentence;
  /** The sentence as plain text. */
  message: string;
  /** What should stand in the line's place: one line or more, or '' to delete it. */
  fix?: string;
  /** Whose line it is, where that is a platform or a CDN. */
  author?: string;
  /** The same issue with another fix, where the line can have meant either. */
  alternative?: LintIssue;
}

export interface FoldedIssue extends LintIssue {
  repeats: LintIssue[];
  /** The line of every repeat. Views are sent only the first few repeats in full, so they need this for the rest. */
  repeatLines: number[];
}

export interface Subject {
  file: RobotsFile;
  origin: string;
  /** Undefined for a file that was not fetched, such as a draft. */
  contentType?: string;
  /** Issues that the user has marked as intended are left out. */
  isIntended?: (issue: LintIssue) => boolean;
}

/** It may yield undefined during long work, so that its caller can pause. */
export type Check = (subject: Subject) => Iterable<LintIssue | undefined>;

const withLevel =
  (level: Level) =>
  (id: LintId, line: number, words: string | Sentence, fix?: string): LintIssue => {
    const sentence = typeof words === 'string' ? [words] : words;
    return { id, level, line, sentence, message: plainText(sentence), fix };
  };

export const error = withLevel('error');
export const warning = withLevel('warning');
export const note = withLevel('note');
