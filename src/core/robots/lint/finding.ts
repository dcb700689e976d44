import type { RobotsFile } from '../parse';

/**
 * `error`: major bots will crawl or skip something against the file's evident intent.
 * `warning`: a line does nothing, is invalid, or is read differently by different bots.
 */
export type Severity = 'error' | 'warning' | 'note';

export interface Fault {
  /** The kind of fault; faults of one kind and severity fold into one finding. */
  id: string;
  severity: Severity;
  /** 0 for the file as a whole. */
  line: number;
  message: string;
  /** What should stand in the line's place: one line or more, or '' to delete it. */
  fix?: string;
}

export interface Finding extends Fault {
  repeats: Fault[];
}

export interface Subject {
  file: RobotsFile;
  origin: string;
  /** Undefined for a file that was not fetched, such as a draft. */
  contentType?: string;
}

export type Check = (subject: Subject) => Iterable<Fault>;

const withSeverity =
  (severity: Severity) =>
  (id: string, line: number, message: string, fix?: string): Fault => ({ id, severity, line, message, fix });

export const error = withSeverity('error');
export const warning = withSeverity('warning');
export const note = withSeverity('note');
