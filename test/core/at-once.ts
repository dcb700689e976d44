// The product runs these as tasks that can be paused. Tests and benchmarks run the same tasks to their end.

import { writeAudit } from '../../src/core/audit/audit';
import { writeRulesFromExamples } from '../../src/core/edit/rules-from-examples';
import { atOnce } from '../../src/core/task';

export const rulesFromExamples = (file, bot, marked) => atOnce(writeRulesFromExamples(file, bot, marked));

export const auditOf = (facts) => atOnce(writeAudit(facts));
