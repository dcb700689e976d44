import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { describeBots } from '../../core/compare/wording';
import type { Outcome } from '../../core/crawl/snapshot';
import { capitalised } from '../../core/text/join-sentences';
import { plainText } from '../../core/text/sentence';
import { readableUrl } from '../../core/text/url-parts';
import { describeKeyUrls, type KeyUrlResult, withPageChecks, worstKeyUrlFirst } from '../../core/watch/key-url-results';
import { areDefault, type KeyUrl } from '../../core/watch/key-urls';
import type { CheckedSite } from '../../core/watch/status-lines';
import { errorOf } from '../../state/reactive';
import { ErrorNotice } from '../../ui/errors';
import { Fold } from '../../ui/fold';
import { IconButton } from '../../ui/icon';
import { JobStatus } from '../../ui/job';
import { Code, CutUrl } from '../../ui/site-text';
import type { Column } from '../../ui/table';
import { TAG_WIDTH, Tag, type Tone } from '../../ui/tag';
import { useAsyncOrThrow } from '../../ui/use-async';
import { useSite } from '../model';
import { OpeningTable } from '../opening-table';
import { AddKeyUrls } from './add-key-urls';

const FIRST_ROWS = 8;

const RESULTS: Record<KeyUrlResult['result'], [Tone, string]> = {
  holds: ['good', 'OK'],
  fails: ['bad', 'Issue'],
  unknown: ['muted', 'Unknown'],
  'rules-only': ['muted', 'Allowed'],
  intended: ['muted', 'Intended'],
};

const keyOf = ({ mustBe, path }: KeyUrl): string => `${mustBe} ${path}`;

const wishOf = ({ mustBe, bots }: KeyUrl): string => `Must stay ${mustBe} for ${describeBots(bots)}`;

function reasonsOf({ failures, page }: KeyUrlResult): string[] {
  return [
    ...failures.map(({ bot, decidedBy }) => `${bot}: ${decidedBy}`),
    ...(page ? [plainText(capitalised(page))] : []),
  ];
}

/** OK is said only where the page would have been checked too. */
function stateTag({ result, mustBe }: KeyUrlResult, checksPages: boolean): VNode {
  const [tone, label] = RESULTS[result === 'holds' && mustBe === 'allowed' && !checksPages ? 'rules-only' : result];
  return <Tag tone={tone}>{label}</Tag>;
}

function KeyUrlTable({ urls, checksPages }: { urls: readonly KeyUrlResult[]; checksPages: boolean }): VNode {
  const { remove } = useSite().keyUrls;
  const columns: Column<KeyUrlResult>[] = [
    { head: 'State', width: TAG_WIDTH, cell: (url) => stateTag(url, checksPages) },
    { head: 'URL', width: '32%', cell: ({ path }) => <CutUrl url={readableUrl(path)} /> },
    {
      head: 'What',
      isButton: true,
      cell: (url) => (
        <>
          Must stay {url.mustBe} <span class="muted">· {reasonsOf(url)[0] ?? describeBots(url.bots)}</span>
        </>
      ),
    },
    {
      head: 'Actions',
      isHeadHidden: true,
      width: 52,
      cell: (url) => <IconButton icon="blocked" label={`Remove ${url.path}`} onClick={() => remove(url)} />,
    },
  ];
  const detailOf = (url: KeyUrlResult): VNode => (
    <>
      <Code text={url.path} />
      {[wishOf(url), ...reasonsOf(url)].map((line) => (
        <p>{line}</p>
      ))}
    </>
  );
  return (
    <OpeningTable
      label="Key URLs"
      columns={columns}
      rows={urls}
      first={FIRST_ROWS}
      rowKey={keyOf}
      param="key"
      detail={detailOf}
    />
  );
}

interface Props {
  /** What they are judged by, where that is not the live file. */
  draft?: Outcome;
  /** Given for a watched site, whose pages' checks then count too. */
  watched?: CheckedSite;
  title?: string;
  /** Offered while some fail. */
  onWriteRules?: (all: KeyUrl[]) => void;
}

/** The URLs that must keep their verdict, judged by the live file or by a draft. They unfold by themselves while one fails. */
export function KeyUrls({ draft, watched, title, onWriteRules }: Props): VNode | null {
  const { address, bot: chosenBot, keyUrls } = useSite();
  const [isAdding, setAdding] = useState(false);
  const urls = keyUrls.urls.value;
  const removed = keyUrls.removed.value;
  const file = draft ?? keyUrls.live.value;
  const { latest: byRules } = useAsyncOrThrow(() => keyUrls.judge(draft), [urls, file]);
  if (!urls || !byRules) return <ErrorNotice error={errorOf(keyUrls.urls)} />;

  const judged: KeyUrlResult[] = watched ? withPageChecks(byRules, watched) : byRules;
  const failing = judged.filter(({ result }) => result === 'fails');
  const outcome = describeKeyUrls(judged) + (areDefault(urls) ? ' (the home page only)' : '');
  const { keys } = address.params.value;
  const setOpen = (isOpen: boolean): void => address.change({ keys: isOpen ? 'open' : 'closed' });
  return (
    <section class="folds flush key-urls" aria-label="Key URLs">
      <Fold
        title={`${title ?? (watched ? 'Key URLs' : 'Key URLs by robots.txt')}:`}
        note={<span aria-live="polite">{judged.length > 0 ? outcome : 'none yet'}</span>}
        action={
          <button type="button" class="link" onClick={() => setAdding(true)}>
            Add<span class="unseen"> key URLs</span>…
          </button>
        }
        isOpen={keys ? keys === 'open' : failing.length > 0}
        onToggle={setOpen}
      >
        {judged.length > 0 ? (
          <KeyUrlTable checksPages={watched !== undefined} urls={judged.toSorted(worstKeyUrlFirst)} />
        ) : (
          <p class="muted">Add the URLs that must stay allowed or blocked.</p>
        )}
        {onWriteRules && failing.some(({ failures }) => failures.some(({ bot }) => bot === chosenBot.value.name)) && (
          <div>
            <button type="button" onClick={() => onWriteRules(urls)}>
              Write rules to fix them
            </button>
          </div>
        )}
      </Fold>
      {removed && (
        <p class="muted" role="status">
          Removed <Code text={removed.path} limit={80} />.{' '}
          <button type="button" class="link" onClick={keyUrls.undo}>
            Undo
          </button>
        </p>
      )}
      {isAdding ? (
        <AddKeyUrls onAdded={() => setOpen(true)} onClose={() => setAdding(false)} />
      ) : (
        <JobStatus job={keyUrls.saving} />
      )}
    </section>
  );
}
