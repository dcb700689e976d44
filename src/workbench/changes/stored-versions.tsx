import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { bodySize, FAILURES } from '../../core/crawl/snapshot';
import { ownTextOf } from '../../core/draft/locked-lines';
import { SIZE_LIMIT } from '../../core/robots/crawler-limits';
import { exactBytes, exactText } from '../../core/robots/exact-text';
import { count, formatSize } from '../../core/text/format';
import { describeAnswer } from '../../core/watch/change';
import { goodVersions, type Version } from '../../core/watch/history';
import type { SiteHistory } from '../../state/watch/changes';
import { ConfirmDialog } from '../../ui/dialog';
import { download } from '../../ui/files';
import { Fold } from '../../ui/fold';
import { Menu, MenuItem } from '../../ui/menu';
import { type Column, Table } from '../../ui/table';
import { Tag } from '../../ui/tag';
import { formatTime } from '../format-time';
import { useSite } from '../model';
import { PairComparison } from './pair-comparison';

/** A CDN's lines are left out, as from a draft: it would put them in front of the upload a second time. */
const uploadable = (bytes: Uint8Array): Blob =>
  new Blob([exactBytes(ownTextOf(exactText(bytes))).slice()], { type: 'text/plain' });

const CUT_OFF = 'Cut off: only the first 500 KiB were fetched';

function VersionMenu({ bytes, firstSeen }: { bytes: Uint8Array; firstSeen: number }): VNode {
  const { draft, address } = useSite();
  const [isAsking, setAsking] = useState(false);
  // Uploading a part of a file would drop the rest, and may end in half a rule.
  const whyNot = bytes.length > SIZE_LIMIT ? CUT_OFF : undefined;
  function openAsDraft(): void {
    void draft.value!.open(uploadable(bytes));
    address.go('draft');
  }
  return (
    <>
      <Menu title={`Actions for the version of ${formatTime(firstSeen)}`}>
        <MenuItem isDisabled={!!whyNot} title={whyNot} onChoose={() => download(uploadable(bytes), 'robots.txt')}>
          Download
        </MenuItem>
        <MenuItem
          isDisabled={!draft.value || !!whyNot}
          title={whyNot}
          onChoose={() => (draft.value!.status.value === 'no-edits' ? openAsDraft() : setAsking(true))}
        >
          Open as draft
        </MenuItem>
      </Menu>
      {isAsking && (
        <ConfirmDialog
          title="Replace your draft?"
          action="Replace it"
          onConfirm={openAsDraft}
          onClose={() => setAsking(false)}
        >
          The version of {formatTime(firstSeen)} takes the place of your edits.
        </ConfirmDialog>
      )}
    </>
  );
}

function FileCell({ version, isGood }: { version: Version; isGood: boolean }): VNode {
  const { outcome, status, isRestatement } = version;
  const notes = [
    status === 'web-page' && describeAnswer(version),
    bodySize(outcome) > SIZE_LIMIT && CUT_OFF,
    isRestatement && 'Same meaning',
    outcome.kind === 'unreachable' && FAILURES[outcome.failure],
  ]
    .filter(Boolean)
    .join(' · ');
  return (
    <span title={notes}>
      {outcome.kind === 'found' && status !== 'withheld' ? (
        formatSize(bodySize(outcome))
      ) : (
        <Tag tone={isGood ? 'muted' : 'bad'}>{describeAnswer(version)}</Tag>
      )}{' '}
      <span class="muted">{notes}</span>
    </span>
  );
}

/** Any two that are chosen are compared below the table. */
function VersionTable({ history: { versions, pair } }: { history: SiteHistory }): VNode {
  const { address } = useSite();
  const params = address.params.value;
  const good = goodVersions(versions);
  const chosenAs = (side: 'before' | 'after'): Version | undefined =>
    good.find(({ firstSeen }) => String(firstSeen) === params[side]) ?? pair[side];
  const before = chosenAs('before');
  const after = chosenAs('after');
  const sideColumn = (head: string, side: 'before' | 'after', chosen: Version | undefined): Column<Version> => ({
    head,
    width: 68,
    cell: (version) =>
      good.includes(version) && (
        <input
          type="radio"
          name={side}
          aria-label={`${head}: ${formatTime(version.firstSeen)}`}
          checked={version.firstSeen === chosen?.firstSeen}
          onChange={() => address.change({ [side]: String(version.firstSeen) })}
        />
      ),
  });
  const columns: Column<Version>[] = [
    sideColumn('Before', 'before', before),
    sideColumn('After', 'after', after),
    { head: 'First seen', width: 180, cell: ({ firstSeen }) => formatTime(firstSeen) },
    { head: 'Last seen', width: 180, cell: ({ lastSeen }) => formatTime(lastSeen) },
    { head: 'File', cell: (version) => <FileCell version={version} isGood={good.includes(version)} /> },
    {
      head: 'Actions',
      isHeadHidden: true,
      width: 52,
      cell: ({ outcome, status, firstSeen }) =>
        outcome.kind === 'found' && status === 'file' && <VersionMenu bytes={outcome.bytes} firstSeen={firstSeen} />,
    },
  ];
  return (
    <>
      <Table
        label="Stored versions"
        columns={columns}
        rows={versions.toReversed()}
        first={12}
        rowKey={({ firstSeen }) => firstSeen}
      />
      {(params.before || params.after) && before && after && <PairComparison before={before} after={after} />}
    </>
  );
}

export function StoredVersions({ history }: { history: SiteHistory }): VNode {
  const { address } = useSite();
  return (
    <div class="folds flush">
      <Fold
        title={count(history.versions.length, 'stored version')}
        note="Download one, open it as a draft, or compare any two"
        isOpen={address.params.value.versions === 'open'}
        onToggle={(isOpen) => address.change({ versions: isOpen ? 'open' : undefined })}
      >
        <VersionTable history={history} />
      </Fold>
    </div>
  );
}
