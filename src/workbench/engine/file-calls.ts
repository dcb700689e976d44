import type { Bot } from '../../core/bots/bot';
import { botNamed } from '../../core/bots/lookup';
import { changeRows } from '../../core/compare/change-rows';
import type { Compared } from '../../core/compare/comparison';
import { compareVersions } from '../../core/compare/comparison';
import type { LineDiff } from '../../core/compare/line-diff';
import { lineDiff } from '../../core/compare/line-diff';
import type { ListedPaths } from '../../core/compare/listed-flips';
import { byPath } from '../../core/compare/listed-flips';
import type { Versions } from '../../core/compare/versions';
import { fileOrEmpty } from '../../core/compare/versions';
import type { Outcome } from '../../core/crawl/snapshot';
import type { AiPolicy } from '../../core/edit/ai-policy';
import { applyAiPolicy } from '../../core/edit/ai-policy';
import { siteWideSignals } from '../../core/edit/content-signal';
import type { MarkedText } from '../../core/edit/marked-urls';
import { readMarkedUrls } from '../../core/edit/marked-urls';
import { mergeInto } from '../../core/edit/merge';
import type { GroupMerging } from '../../core/edit/merge-groups';
import { planGroupMerging } from '../../core/edit/merge-groups';
import { rulesFromExamples } from '../../core/edit/rules-from-examples';
import type { Tidying } from '../../core/edit/tidy';
import { planTidying } from '../../core/edit/tidy';
import type { Stance } from '../../core/explain/ai-stance';
import { aiStance } from '../../core/explain/ai-stance';
import { toCsv } from '../../core/lists/write-csv';
import type { Pace } from '../../core/pace';
import { remembered } from '../../core/remembered';
import { withPauses } from '../../core/steps';
import { faultCalls } from '../../ui/engine/fault-calls';
import { known } from '../../ui/engine/known-outcomes';
import { paced } from '../../ui/engine/paced';
import type { Listed } from './held-list';
import { listedOn } from './held-list';

export interface CompareRequest extends Versions {
  bot: string;
  /** The origins whose listed URLs are counted. */
  listedOn: string[];
}

const pathsOf = new WeakMap<Listed, ListedPaths>();

function read(request: CompareRequest): { versions: Versions; bot: Bot; listed?: ListedPaths; unit?: string } {
  const list = listedOn(request.listedOn);
  return {
    versions: { before: known(request.before), after: known(request.after) },
    bot: botNamed(request.bot),
    listed: list.urls.length > 0 ? remembered(pathsOf, list, () => byPath(list.urls, list.weight?.values)) : undefined,
    unit: list.weight?.unit,
  };
}

/** The engine's work on robots.txt files, as against lists. */
export const fileCalls = {
  ...faultCalls,

  mergeInto,

  aiStance(outcome: Outcome): { stances: Stance[]; hasSignal: boolean } {
    const file = fileOrEmpty(known(outcome));
    return {
      stances: aiStance(file),
      hasSignal: siteWideSignals(file).length > 0,
    };
  },

  applyAiPolicy: (outcome: Outcome, policy: AiPolicy, report: Pace): Promise<Uint8Array> =>
    withPauses(applyAiPolicy(fileOrEmpty(known(outcome)), policy), paced(report)),

  rulesFromExamples: (outcome: Outcome, bot: string, origin: string, { block, allow }: MarkedText): Uint8Array =>
    rulesFromExamples(fileOrEmpty(known(outcome)), botNamed(bot), {
      block: readMarkedUrls(block, origin),
      allow: readMarkedUrls(allow, origin),
    }),

  async planTidying(outcome: Outcome, origin: string, report: Pace): Promise<Tidying & { merging?: GroupMerging }> {
    const [file, pace] = [fileOrEmpty(known(outcome)), paced(report)];
    return {
      ...(await withPauses(planTidying(file, origin), pace)),
      merging: await withPauses(planGroupMerging(file), pace),
    };
  },

  diff: ({ before, after }: Versions): LineDiff => lineDiff({ before: known(before), after: known(after) }),

  async compare(request: CompareRequest, report: Pace): Promise<Compared & { listSize?: number; unit?: string }> {
    // Keystrokes come faster than answers, and one that has been overtaken ends here.
    await report(0, 0);
    const { versions, bot, listed, unit } = read(request);
    const comparison = await withPauses(compareVersions(versions, bot, listed), paced(report));
    return { ...comparison, listSize: listed?.paths.length, unit };
  },

  async exportChanges(request: CompareRequest, report: Pace): Promise<Blob> {
    const { versions, bot, listed, unit } = read(request);
    const pace = paced(report);
    const { header, rows } = await withPauses(changeRows(versions, bot, listed, unit), pace);
    return toCsv(header, rows.length, (at) => rows[at]!, pace);
  },
};
