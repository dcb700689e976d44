import type { ComponentChildren, VNode } from 'preact';
import { pageEntry } from '../../core/issues/page-issues';
import { GROUPINGS, type Query } from '../../core/list/query';
import type { UrlGroup } from '../../core/list/select-urls';
import type { TablePage } from '../../core/list/table-page';
import { formatNumber } from '../../core/text/format';
import { oneLine, revealHidden } from '../../core/text/site-text';
import { hostOf } from '../../core/urls/web-url';
import { urlsParams } from '../../state/list/table';
import { Menu, MenuItem } from '../../ui/menu';
import { CutUrl } from '../../ui/site-text';
import { type Column, Table } from '../../ui/table';
import { SeverityTag, TAG_WIDTH } from '../../ui/tag';
import { UrlsLink } from '../links';
import { useWorkbench } from '../model';
import { nameFilters } from './filters';
import { RuleCell, VerdictCell } from './row-cells';

function GroupName({ group: { filter, decision } }: { group: UrlGroup }): ComponentChildren {
  const { site, sources, list } = useWorkbench();
  if (decision) {
    const isElsewhere = decision.origin !== site?.origin && list.judged.value!.info.hosts.size > 1;
    return (
      <>
        {isElsewhere && <small>{hostOf(decision.origin)} </small>}
        <RuleCell decision={decision} />
      </>
    );
  }
  if (filter.issue) return pageEntry(filter.issue).name;
  const name = nameFilters(filter, site?.origin, sources.active.value)[0]?.name ?? '';
  return filter.folder || filter.parameter ? <CutUrl url={name} /> : revealHidden(name);
}

function RuleMenu({ group: { decision } }: { group: UrlGroup }): VNode | null {
  const { intended, site, fixInDraft } = useWorkbench();
  const { origin, ruleKey, text } = decision!;
  if (!ruleKey) return null;
  const mark = intended.intent.value.ofRule(origin, ruleKey);
  return (
    <Menu title="Actions">
      <MenuItem
        isDisabled={!intended.canMark}
        onChoose={() => (mark ? intended.takeBack(mark) : intended.mark({ origin, lines: [ruleKey], label: text }))}
      >
        {mark ? 'Take back the mark' : 'Mark as intended'}
      </MenuItem>
      {origin === site?.origin && (
        <MenuItem onChoose={() => fixInDraft({ kind: 'delete', keys: [ruleKey] })}>Delete the rule in Draft</MenuItem>
      )}
    </Menu>
  );
}

export function GroupTable({ page, children }: { page: TablePage; children: ComponentChildren }): VNode {
  const { address } = useWorkbench();
  const { query, groups, bots, shownBot, weightName } = page;
  const by = query.groupBy!;
  const queryOf = ({ filter }: UrlGroup): Query => ({
    ...query,
    ...filter,
    bot: bots.length > 1 ? shownBot : undefined,
    groupBy: undefined,
  });
  // Under a chip, the blocked URLs would need two chips at once.
  const tellsBlocked = (by === 'folder' || by === 'parameter' || by === 'source') && !query.state;
  function impactColumns(of: 'all' | 'blocked', urlsHead: string, weightHead: string): (Column<UrlGroup> | false)[] {
    const state = of === 'blocked' ? of : query.state;
    const urls = (group: UrlGroup) =>
      group[of].urls > 0 && <UrlsLink query={{ ...queryOf(group), state }}>{formatNumber(group[of].urls)}</UrlsLink>;
    const weight = (group: UrlGroup) => group[of].urls > 0 && formatNumber(Math.round(group[of].weight * 100) / 100);
    return [
      { head: urlsHead, width: 110, isNumber: true, cell: urls },
      !!weightName && { head: weightHead, width: 130, isNumber: true, cell: weight },
    ];
  }
  const unit = oneLine(weightName ?? '', 40);
  return (
    <Table
      label="Groups"
      rows={groups!}
      rowKey={({ key }) => key}
      onRowClick={(group) => address.go('urls', urlsParams(queryOf(group)))}
      columns={[
        by === 'issue' && {
          head: 'Severity',
          width: TAG_WIDTH,
          cell: ({ filter }) => <SeverityTag severity={filter.severity!} />,
        },
        { head: GROUPINGS[by], cell: (group) => <GroupName group={group} /> },
        by === 'rule' && {
          head: 'robots.txt',
          width: 150,
          cell: ({ decision }) => <VerdictCell decision={decision!} bot={shownBot} />,
        },
        ...impactColumns('all', 'URLs', unit),
        ...(tellsBlocked ? impactColumns('blocked', 'Blocked URLs', `Their ${unit.toLowerCase()}`) : []),
        by === 'rule' && {
          head: 'Actions',
          isHeadHidden: true,
          width: 36,
          cell: (group) => <RuleMenu group={group} />,
        },
      ]}
    >
      {children}
    </Table>
  );
}
