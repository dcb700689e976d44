import type { VNode } from 'preact';
import type { Bot } from '../../core/bots/bot';
import type { Outcome, Snapshot } from '../../core/crawl/snapshot';
import { isWithheld } from '../../core/crawl/snapshot';
import { describeOutcome } from '../../core/crawl/verdict-wording';
import { isPageInstead } from '../../core/sites/history';
import { revealHidden, shorten } from '../../core/text/site-text';
import { originOf } from '../../core/urls/web-url';
import type { OwnCopy } from '../../platform/store/own-copies';
import { Notice } from '../../ui/status';
import type { LiveSnapshot } from '../../ui/use-snapshot';
import { WithheldFile } from '../../ui/withheld-file';
import { Comparison } from '../comparison/comparison';
import { seenOutcome } from '../seen-outcome';

/** A file that we were not shown is never taken for an empty one: the comparison waits for the user's copy of it. */
export function comparableFile(snapshot: Snapshot, copy: OwnCopy | undefined): Outcome | undefined {
  const seen = seenOutcome(snapshot, copy);
  return seen && !isPageInstead(seen) ? seen : undefined;
}

/** What is odd about where a site's robots.txt came from. */
function redirectNote({ origin, redirects }: Snapshot, otherOrigin: string): string | undefined {
  const end = redirects.findLast(({ status }) => status !== 0)?.to;
  if (!end || originOf(end) === origin) return undefined;
  return originOf(end) === otherOrigin
    ? `The robots.txt of ${origin} redirects to that of ${otherOrigin}, so both sides are the same file.`
    : `The robots.txt of ${origin} redirects to ${revealHidden(shorten(end, 200))}.`;
}

function Side({ snapshot, copy, otherOrigin }: { snapshot: Snapshot; copy?: OwnCopy; otherOrigin: string }): VNode {
  const note = redirectNote(snapshot, otherOrigin);
  return (
    <>
      {note && <Notice>{note}</Notice>}
      {!isWithheld(snapshot) && isPageInstead(snapshot.outcome) && (
        <Notice>
          {snapshot.origin} answers with a web page in place of robots.txt, perhaps a login form, so there is no file to
          compare. If you have the real one, paste it into Draft.
        </Notice>
      )}
      {isWithheld(snapshot) && (
        <section class="card">
          <h2>{snapshot.origin}</h2>
          <WithheldFile snapshot={snapshot} copy={copy} />
        </section>
      )}
    </>
  );
}

interface Props {
  snapshot: Snapshot;
  ownCopy?: OwnCopy;
  other: LiveSnapshot;
  otherCopy?: OwnCopy;
  otherOrigin: string;
  bot: Bot;
  listedOrigins?: ReadonlyMap<string, string>;
}

export function SiteComparison({ snapshot, ownCopy, other, otherCopy, otherOrigin, ...shared }: Props): VNode {
  const { origin } = snapshot;
  const [before, after] = [
    comparableFile(snapshot, ownCopy),
    other.snapshot && comparableFile(other.snapshot, otherCopy),
  ];
  return (
    <>
      <p>
        If <strong>{origin}</strong> had the robots.txt of <strong>{otherOrigin}</strong>
        {other.snapshot ? ` (${describeOutcome(other.snapshot.outcome)}):` : `: ${other.error ?? 'fetching…'}`}
      </p>
      <Side snapshot={snapshot} copy={ownCopy} otherOrigin={otherOrigin} />
      {other.snapshot && <Side snapshot={other.snapshot} copy={otherCopy} otherOrigin={origin} />}
      {before && after && (
        <Comparison {...shared} before={before} after={after} tense="proposed" origins={[origin, otherOrigin]} />
      )}
    </>
  );
}
