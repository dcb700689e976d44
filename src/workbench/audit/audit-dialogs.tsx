import type { VNode } from 'preact';
import { blocksWholeSite } from '../../core/audit/page-plan';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { botsToTestAs } from '../../core/bots/sent-user-agents';
import { count, listSome } from '../../core/text/format';
import { hostVariants } from '../../core/urls/host-variants';
import { sitemapRoots } from '../../state/audit/run-audit';
import { ConfirmButton } from '../../ui/confirm-button';
import { Dialog, DialogActions } from '../../ui/dialog';
import { focus } from '../../ui/focus';
import { formatTime } from '../format-time';
import { useSite } from '../model';
import { PageCount } from '../page-count';

interface Props {
  onClose: () => void;
}

/** `id` is an issue's, or that of the whole report. */
export function NoteField({ id, label, isFocused }: { id: string; label: string; isFocused?: boolean }): VNode {
  const { noteText, setNote } = useSite().audit;
  return (
    <textarea
      class="note-field"
      aria-label={label}
      placeholder={label}
      rows={3}
      ref={isFocused ? focus : undefined}
      value={noteText(id)}
      onInput={(event) => setNote(id, event.currentTarget.value)}
    />
  );
}

export function KeptAuditsDialog({ onClose }: Props): VNode {
  const { audits, earlier, report, show, compareWith, deleteAll } = useSite().audit;
  return (
    <Dialog title="Earlier audits" onClose={onClose}>
      <label class="row">
        Show
        <select name="shown" value={report.value!.at} onChange={(event) => show(Number(event.currentTarget.value))}>
          {audits.value.map(({ at, bot }) => (
            <option value={at}>
              {formatTime(at)}, for {botLabel(botNamed(bot))}
            </option>
          ))}
        </select>
      </label>
      {earlier.value.length > 0 && (
        <label class="row">
          Compare with
          <select
            name="compared"
            value={report.value!.progress?.since ?? 0}
            onChange={(event) => compareWith(Number(event.currentTarget.value))}
          >
            {earlier.value.map(({ at }) => (
              <option value={at}>{formatTime(at)}</option>
            ))}
            <option value={0}>nothing</option>
          </select>
        </label>
      )}
      <DialogActions>
        <ConfirmButton
          label="Delete audits"
          confirmation={`Delete ${count(audits.value.length, 'audit')} and your notes?`}
          onConfirm={() => {
            onClose();
            void deleteAll();
          }}
        />
        <button type="button" class="primary" onClick={onClose}>
          Done
        </button>
      </DialogActions>
    </Dialog>
  );
}

export function RunDialog({ onClose }: Props): VNode {
  const { origin, live, sources, bot, audit } = useSite();
  const sitemaps = sitemapRoots(live.file.value!.inUse, sources).length;
  const bots = botsToTestAs(bot.value).map(({ name }) => name);
  function run(): void {
    onClose();
    void audit.run();
  }
  return (
    <Dialog title={`Run the audit for ${botLabel(bot.value)}`} onClose={onClose}>
      <p>It will request, without cookies:</p>
      <ul class="bullets">
        <li>robots.txt and the home page on {listSome([origin, ...hostVariants(origin)], 4)}</li>
        <li>
          {sitemaps > 0
            ? `the sitemaps that robots.txt names or that you added (${sitemaps}), and those that they list`
            : '/sitemap.xml, and those that it lists'}
        </li>
        <li>
          up to <PageCount value={audit.mostPages.value} onChange={audit.setMostPages} /> pages: key URLs, pages that
          had an issue, the URLs with most clicks, those of a redirect map, a sample of the sitemaps, and what their
          links lead to on this host
        </li>
        <li>their redirects, canonical targets and hreflang targets, but no scripts, styles or images</li>
        <li>
          one made-up URL on each site, and for each other host with clicks, one page there and the same path here
        </li>
        <li>robots.txt on the other hosts that these pages, the sitemaps and your sources name</li>
        <li>the home page and robots.txt again, as this browser and as {listSome(bots, bots.length)}</li>
      </ul>
      {blocksWholeSite(live.file.value!.inUse, bot.value) && (
        <label class="row">
          <input
            type="checkbox"
            checked={audit.followsBlockedLinks.value}
            onChange={({ currentTarget }) => {
              audit.followsBlockedLinks.value = currentTarget.checked;
            }}
          />
          Follow links although robots.txt blocks the whole site
        </label>
      )}
      <DialogActions>
        <button type="button" class="primary" autofocus onClick={run}>
          Start
        </button>
      </DialogActions>
    </Dialog>
  );
}
