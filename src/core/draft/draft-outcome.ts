import type { Outcome } from '../crawl/snapshot';
import { exactBytes } from '../robots/exact-text';

export function draftOutcome(text: string, status = 200): Outcome {
  return { kind: 'found', status, contentType: 'text/plain', bytes: exactBytes(text) };
}
