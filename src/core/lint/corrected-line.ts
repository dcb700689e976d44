import { meantAgents } from '../bots/meant-agents';
import { agentLines, FIELD_NAMES } from '../robots/write-lines';
import { meantPaths, ruleLinesFor } from './meant-paths';
import { RUN_ON } from './spelling';

/** A field and its value written as they were meant, so that one correction is enough. Undefined where that is unclear. */
export function correctedLine(fieldName: string, value: string, origin: string): string | undefined {
  const asWritten = `${fieldName}: ${value}`.trimEnd();
  if (RUN_ON.test(value))
    return asWritten
      .split(RUN_ON)
      .map((part) => part.trim())
      .join('\n');
  if (fieldName === FIELD_NAMES.allow || fieldName === FIELD_NAMES.disallow) {
    const meant = meantPaths(value, origin);
    return meant ? ruleLinesFor(fieldName, meant) : asWritten;
  }
  if (fieldName !== FIELD_NAMES['user-agent']) return asWritten;
  const agents = meantAgents(value);
  return agents ? agentLines(agents) : asWritten;
}
