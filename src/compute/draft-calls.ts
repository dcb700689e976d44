import { botNamed } from '../core/bots/lookup';
import { changeRows } from '../core/compare/change-rows';
import { summariseChange } from '../core/compare/change-summary';
import { type LineDiff, lineDiff } from '../core/compare/line-diff';
import type { Versions } from '../core/compare/versions';
import type { Outcome } from '../core/crawl/snapshot';
import { type AiPolicy, applyAiPolicy } from '../core/draft/ai-policy';
import type { Edit } from '../core/draft/apply-edits';
import { hasLockedSignal, siteWideSignals } from '../core/draft/content-signal';
import { type ExampleChoices, type ExamplesPlan, planExamples } from '../core/draft/examples-plan';
import type { DraftContent } from '../core/draft/handover/draft';
import { followDeploy } from '../core/draft/handover/follow-deploy';
import { ticketDocument } from '../core/draft/handover/ticket';
import { type MarkedText, readMarkedUrls } from '../core/draft/marked-urls';
import { type GroupMerging, planGroupMerging, planTidying, type Tidying } from '../core/draft/tidy';
import { aiStance, type Stance } from '../core/explain/ai-stance';
import { toCsv } from '../core/list/write-csv';
import { type Control, checkpoint, withPauses } from '../core/task';
import { documentMarkdown } from '../core/text/document-markdown';
import { countsVisits } from '../core/text/visit-units';
import { fileCalls, known, knownFile } from './file-calls';
import type { Held } from './held';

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

const knownVersions = ({ before, after }: Versions): Versions => ({ before: known(before), after: known(after) });

function read(held: Held, request: CompareRequest) {
  return { versions: knownVersions(request), bot: botNamed(request.bot), ...held.listedOn(request.listedOn) };
}

/** The work on drafts and changes, which the site's list weighs. */
export const draftCalls = (held: Held) => ({
  effectOnList: (outcome: Outcome, edits: Edit[], bot: string, origin: string, control: Control) =>
    fileCalls.effectOfEdits(outcome, edits, bot, control, held.listedOn([origin]).listed),

  followDeploy: (draft: DraftContent, live: string, now: number, control: Control): Promise<DraftContent | undefined> =>
    withPauses(followDeploy(draft, live, now), control),

  async ticket(request: CompareRequest, isNextJs: boolean, control: Control): Promise<string> {
    const facts = { ...read(held, request), origin: request.listedOn[0]!, isNextJs };
    return documentMarkdown(await withPauses(ticketDocument(facts), control));
  },

  aiStance(outcome: Outcome): { stances: Stance[]; hasSignal: boolean; hasLockedSignal: boolean } {
    const file = knownFile(outcome);
    const hasSignal = siteWideSignals(file).length > 0;
    return { stances: aiStance(file), hasSignal, hasLockedSignal: hasLockedSignal(file) };
  },

  applyAiPolicy: (outcome: Outcome, policy: AiPolicy, control: Control): Promise<Uint8Array> =>
    withPauses(applyAiPolicy(knownFile(outcome), policy), control),

  planExamples(outcome: Outcome, request: ExamplesRequest, control: Control): Promise<ExamplesPlan> {
    const { bot, origin, marked, ...choices } = request;
    const urls = { block: readMarkedUrls(marked.block, origin), allow: readMarkedUrls(marked.allow, origin) };
    const { listed, unit } = held.listedOn([origin]);
    const list = listed && { listed, isDemand: countsVisits(unit) };
    return withPauses(planExamples(knownFile(outcome), botNamed(bot), urls, choices, list), control);
  },

  async planTidying(outcome: Outcome, origin: string, control: Control): Promise<Tidying & { merging?: GroupMerging }> {
    const file = knownFile(outcome);
    return {
      ...(await withPauses(planTidying(file, origin), control)),
      merging: await withPauses(planGroupMerging(file), control),
    };
  },

  diff: (versions: Versions): LineDiff => lineDiff(knownVersions(versions)),

  async compare(request: CompareRequest, control: Control) {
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
