// A site's audits: running one, the kept ones, and what the user makes of them.

import { batch, computed, signal } from '@preact/signals';
import { earlierIssues } from '../../core/audit/fixed';
import {
  type Choices,
  countsStillHold,
  issuesSince,
  type Presentation,
  present,
  watchedIssuesBeside,
} from '../../core/audit/presentation';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { isSameOutcome } from '../../core/crawl/snapshot';
import { worstSeverityFirst } from '../../core/issues/severity';
import { DEFAULT_PAGE_COUNT, pageCountFrom } from '../../core/list/page-plan';
import { type Audit, type AuditIssue, noAudits, type SiteAudits, withAudit } from '../../core/stored/audit-record';
import { joinEdits } from '../../core/text/join-edits';
import type { SiteIssues } from '../../core/watch/records';
import type { OnChange } from '../../platform/changes';
import type { Address } from '../address';
import { createJob } from '../job';
import type { WorkspaceModel } from '../list/workspace';
import { errorOf, resource, revision, track, until } from '../reactive';
import { createBeforeRun, createEnclosures } from './at-hand';
import { type AuditInputs, type Made, type RunAuditIo, runAudit } from './run-audit';

export interface AuditIo extends RunAuditIo {
  onChange: OnChange;
  readAudits: (origin: string) => Promise<SiteAudits>;
  changeAudits: (origin: string, change: (kept: SiteAudits) => SiteAudits) => Promise<void>;
}

interface Inputs extends AuditInputs {
  workspace: WorkspaceModel;
  address: Address;
  watchedIssues: { value: SiteIssues | undefined };
}

interface NoteEdit {
  id: string;
  from: string;
  text: string;
}

/** Of an audit that was made in another tab or visit, this can compare only the bot. */
function whyStale(report: Audit, made: Made | undefined, inputs: Inputs): string | undefined {
  const { bot, files, sources, pages } = inputs;
  if (report.bot !== bot.value.name)
    return `This audit is for ${botLabel(botNamed(report.bot))}, not ${botLabel(bot.value)}.`;
  if (made?.report.at !== report.at) return undefined;
  const { snapshot, ownCopy } = files.get(report.origin)!;
  if (!isSameOutcome(made.file.snapshot.outcome, snapshot.outcome)) return 'robots.txt has changed since this audit.';
  if (made.file.ownCopy?.outcome !== ownCopy?.outcome) return 'Your copy of robots.txt has changed since this audit.';
  if (made.infos !== sources.infos.value) return 'The sources have changed since this audit.';
  return made.pagesVersion === pages.version.value ? undefined : 'The checked pages have changed since this audit.';
}

export function createAudit(inputs: Inputs, io: AuditIo) {
  const { origin, marks, workspace, address } = inputs;
  const changes = revision(io.onChange, ['audit'], () => origin);
  const stored = resource(() => {
    track(changes);
    return io.readAudits(origin);
  });
  const kept = computed(() => stored.value ?? noAudits(origin));
  const made = signal<Made>();
  const job = createJob();
  const saving = createJob();
  const timeIn = (param: string) =>
    computed(() => (address.params.value[param] ? Number(address.params.value[param]) : undefined));
  const shownAt = timeIn('audit');
  const comparedAt = timeIn('since');
  const show = (at?: number): void => address.change({ audit: at?.toString(), since: undefined });
  const followsBlockedLinks = signal(false);
  const mostPages = computed(() => workspace.settings.value.auditPageCount ?? DEFAULT_PAGE_COUNT);

  /** The one just made shows even where it is not kept. */
  const audits = computed(() => {
    const own = made.value?.report;
    const isListed = !own || kept.value.audits.some(({ at }) => at >= own.at);
    return (isListed ? kept.value : withAudit(kept.value, own)).audits;
  });
  const shown = computed(() => audits.value.find(({ at }) => at === shownAt.value) ?? audits.value[0]);
  const earlier = computed(() =>
    audits.value.filter(({ at, bot }) => at < shown.value!.at && bot === shown.value!.bot),
  );
  const knownChange = computed(() =>
    shown.value && !job.isRunning.value ? whyStale(shown.value, made.value, inputs) : undefined,
  );
  const isMadeHere = computed(() => shown.value !== undefined && shown.value.at === made.value?.report.at);
  const isFresh = computed(() => isMadeHere.value && !knownChange.value);

  const isWanted = computed(() => address.view.value === 'audit' && !job.isRunning.value && !isFresh.value);
  const withoutRun = createBeforeRun(inputs, isWanted, io.compute);
  const presented = (audit?: Audit, choices?: Partial<Choices>): Presentation | undefined =>
    audit && marks.value && present(audit, { ...kept.value, marks: marks.value, ...choices });
  /** What shows without a run, where the newest audit is shown and can be set against it. */
  const now = computed(() => {
    const [newest] = audits.value;
    const applies = newest && newest === shown.value && newest.origin === origin && !isFresh.value;
    const isReady = withoutRun.isCurrent.value && newest?.bot === withoutRun.audit.value?.bot;
    return applies && isReady ? presented(withoutRun.audit.value) : undefined;
  });
  const countsHold = computed(() => !now.value || countsStillHold(shown.value!, withoutRun.audit.value!));
  const staleness = computed(() => {
    if (knownChange.value || countsHold.value || job.isRunning.value) return knownChange.value;
    return 'robots.txt, the sources or the checked pages have changed since this audit.';
  });
  /** The urgent issues that the newest audit lacks: those that show without a run, and those that watching has seen. */
  const laterIssues = computed(() => {
    const [audit, watched] = [shown.value ?? withoutRun.audit.value, inputs.watchedIssues.value];
    const isNewest = shown.value === audits.value[0];
    return [
      ...(now.value ? issuesSince(shown.value!, now.value) : []),
      ...(audit && watched && isNewest ? watchedIssuesBeside(audit, shown.value?.at ?? 0, watched) : []),
    ].sort(worstSeverityFirst);
  });

  const compared = computed(() => earlier.value.find(({ at }) => at === (comparedAt.value ?? at)));

  async function write(change: (before: SiteAudits) => SiteAudits): Promise<void> {
    await io.changeAudits(origin, change);
    await until(() => !stored.pending.value);
  }
  const save = (change: (before: SiteAudits) => SiteAudits): Promise<void> => saving.enqueue(() => write(change));
  const without = <Item extends { id: string }>(items: Item[], id: string): Item[] =>
    items.filter((each) => each.id !== id);

  const noteIn = ({ notes }: SiteAudits, id: string): string => notes.find((note) => note.id === id)?.text ?? '';
  const unsaved = signal<NoteEdit[]>([]);
  const editOf = (id: string): NoteEdit | undefined => unsaved.value.find((edit) => edit.id === id);

  /** Only the edit is saved, since another tab may have saved the note meanwhile. */
  async function saveNote(id: string): Promise<void> {
    const edit = editOf(id);
    if (!edit) return;
    await write((before) => {
      const text = joinEdits(edit.from, noteIn(before, id), edit.text);
      return { ...before, notes: [...without(before.notes, id), ...(text.trim() ? [{ id, text }] : [])] };
    });
    const latest = editOf(id)!;
    const typedSince = latest === edit ? [] : [{ ...latest, from: edit.text }];
    unsaved.value = [...without(unsaved.value, id), ...typedSince];
  }

  return {
    /** The newest first. */
    audits,
    /** Those before the one that is shown, for the same bot. */
    earlier,
    /** Takes the time of the audit to show. Without one, it is the newest. */
    show,
    /** Takes the time of the audit to set it against, or 0 for none. Until then, it is the one before. */
    compareWith: (at: number) => address.change({ since: String(at) }),
    report: computed(() => presented(shown.value, { earlier: compared.value, later: laterIssues.value })),
    enclosures: createEnclosures(inputs, io),
    /** What stands in for the report of a site that has no audit. */
    beforeRun: computed(() =>
      stored.value || stored.failed.value ? presented(withoutRun.audit.value, { later: laterIssues.value }) : undefined,
    ),
    isBeforeRunCurrent: withoutRun.isCurrent,
    /** While what the site's files and lists show now is being worked out. */
    isBusy: computed(() => isWanted.value && !withoutRun.isCurrent.value),
    /** False once URLs would show other URLs than the audit counts. */
    countsHold,
    /** False for an audit from another tab or visit, since when the site may have changed. */
    isMadeHere,
    mostPages,
    /** The user's word that a site which is blocked as a whole may be crawled all the same. */
    followsBlockedLinks,
    setMostPages: (next: number) => workspace.change({ auditPageCount: pageCountFrom(next) }),
    /** Why the report should not be sent as it is. */
    staleness,
    readError: computed(() => errorOf(stored)),
    error: withoutRun.error,
    job,
    saving,
    run: () =>
      job.start(async (steps) => {
        await until(() => !stored.pending.value && marks.value !== undefined, steps.signal);
        const bot = inputs.bot.value;
        const found = earlierIssues(audits.value.filter((each) => each.bot === bot.name));
        const choices = { mostPages: mostPages.value, followsBlockedLinks: followsBlockedLinks.value };
        const done = await runAudit({ ...inputs, bot, marks: marks.value!, earlier: found, ...choices }, io, steps);
        steps.signal.throwIfAborted();
        batch(() => {
          made.value = done;
          if (address.view.value === 'audit') show();
        });
        // It would quote the user's copy of a file after they have had that forgotten.
        if (!done.usesOwnCopy) await save((before) => withAudit(before, done.report));
      }),
    setLeftOut: ({ id, severity }: AuditIssue, isLeftOut: boolean) =>
      save((before) => ({
        ...before,
        leftOut: [...without(before.leftOut, id), ...(isLeftOut ? [{ id, severity }] : [])],
      })),
    /** With what has been typed here and is not saved yet. It follows other tabs. */
    noteText: (id: string) => editOf(id)?.text ?? noteIn(kept.value, id),
    /** An empty text removes the note. */
    setNote(id: string, text: string) {
      const from = editOf(id)?.from ?? noteIn(kept.value, id);
      unsaved.value = [...without(unsaved.value, id), { id, from, text }];
      return saving.enqueue(() => saveNote(id));
    },
    deleteAll() {
      made.value = undefined;
      return save(() => noAudits(origin));
    },
  };
}
