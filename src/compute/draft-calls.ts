import type { Bot } from '../core/bots/bot';
import { botNamed } from '../core/bots/lookup';
import { changeRows } from '../core/compare/change-rows';
import { type ChangeSummary, summariseChange } from '../core/compare/change-summary';
import { type LineDiff, lineDiff } from '../core/compare/line-diff';
import type { ListedPaths } from '../core/compare/listed-flips';
import { fileOrEmpty, type Versions } from '../core/compare/versions';
import type { Outcome } from '../core/crawl/snapshot';
import { type AiPolicy, applyAiPolicy } from '../core/draft/ai-policy';
import type { Edit } from '../core/draft/apply-edits';
import { hasLockedSignal, siteWideSignals } from '../core/draft/content-signal';
import { summariseEdits } from '../core/draft/correction';
import { type ExampleChoices, type ExamplesPlan, planExamples } from '../core/draft/examples-plan';
import type { DraftContent } from '../core/draft/handover/draft';
import { followDeploy } from '../core/draft/handover/follow-deploy';
import { ticketDocument } from '../core/draft/handover/ticket';
import { type MarkedText, readMarkedUrls } from '../core/draft/marked-urls';
import { mergeInto } from '../core/draft/merge';
import { type GroupMerging, planGroupMerging, planTidying, type Tidying } from '../core/draft/tidy';
import { aiStance, type Stance } from '../core/explain/ai-stance';
import { toCsv } from '../core/list/write-csv';
import { type Control, checkpoint, withPauses } from '../core/task';
import { documentMarkdown } from '../core/text/document-markdown';
import { countsVisits } from '../core/text/visit-units';
import type { Held } from './held';
import { known } from './known-outcomes';
import { lintCalls } from './lint-calls';

export interface CompareRequest extends Versions {
  bot: string;
  /** The origins whose listed URLs are counted. */
  listedOn: string[];
}

export interface ExamplesRequest extends ExampleChoices {
  bot: string;
  origin: string;
  marked: MarkedText;
}

function read(
  held: Held,
  request: CompareRequest,
): { versions: Versions; bot: Bot; listed?: ListedPaths; unit?: string } {
  return {
    versions: { before: known(request.before), after: known(request.after) },
    bot: botNamed(request.bot),
    ...held.listedOn(request.listedOn),
  };
}

/** The work on robots.txt files, as against lists. */
export const draftCalls = (held: Held) => ({
  ...lintCalls,

  effectOnList: (
    outcome: Outcome,
    edits: Edit[],
    bot: string,
    origin: string,
    control: Control,
  ): Promise<ChangeSummary> =>
    withPauses(
      summariseEdits(known(outcome), edits, { bot: botNamed(bot), listed: held.listedOn([origin]).listed }),
      control,
    ),

  mergeInto,

  followDeploy: (draft: DraftContent, live: string, now: number, control: Control): Promise<DraftContent | undefined> =>
    withPauses(followDeploy(draft, live, now), control),

  async ticket(request: CompareRequest, isNextJs: boolean, control: Control): Promise<string> {
    const facts = { ...read(held, request), origin: request.listedOn[0]!, isNextJs };
    return documentMarkdown(await withPauses(ticketDocument(facts), control));
  },

  aiStance(outcome: Outcome): { stances: Stance[]; hasSignal: boolean; hasLockedSignal: boolean } {
    const file = fileOrEmpty(known(outcome));
    return {
      stances: aiStance(file),
      hasSignal: siteWideSignals(file).length > 0,
      hasLockedSignal: hasLockedSignal(file),
    };
  },

  applyAiPolicy: (outcome: Outcome, policy: AiPolicy, control: Control): Promise<Uint8Array> =>
    withPauses(applyAiPolicy(fileOrEmpty(known(outcome)), policy), control),

  planExamples(
    outcome: Outcome,
    { bot, origin, marked, ...choices }: ExamplesRequest,
    control: Control,
  ): Promise<ExamplesPlan> {
    const urls = { block: readMarkedUrls(marked.block, origin), allow: readMarkedUrls(marked.allow, origin) };
    const { listed, unit } = held.listedOn([origin]);
    const list = listed && { listed, isDemand: countsVisits(unit) };
    return withPauses(planExamples(fileOrEmpty(known(outcome)), botNamed(bot), urls, choices, list), control);
  },

  async planTidying(outcome: Outcome, origin: string, control: Control): Promise<Tidying & { merging?: GroupMerging }> {
    const file = fileOrEmpty(known(outcome));
    return {
      ...(await withPauses(planTidying(file, origin), control)),
      merging: await withPauses(planGroupMerging(file), control),
    };
  },

  diff: ({ before, after }: Versions): LineDiff => lineDiff({ before: known(before), after: known(after) }),

  async compare(
    request: CompareRequest,
    control: Control,
  ): Promise<ChangeSummary & { listSize?: number; unit?: string }> {
    // Keystrokes come faster than answers, and one that has been overtaken ends here.
    await checkpoint(control);
    const { versions, bot, listed, unit } = read(held, request);
    const summary = await withPauses(summariseChange(versions, { bot, listed }), control);
    return { ...summary, listSize: listed?.paths.length, unit };
  },

  async exportChanges(request: CompareRequest, control: Control): Promise<Blob> {
    const { versions, bot, listed, unit } = read(held, request);
    const { header, rows } = await withPauses(changeRows(versions, bot, listed, unit), control);
    return toCsv(header, rows.length, (at) => rows[at]!, control);
  },
});
