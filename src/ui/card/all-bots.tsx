import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { PURPOSES } from '../../core/bots/bot';
import { botCaveat, botLabel, botNamed } from '../../core/bots/lookup';
import { WELL_KNOWN_BOTS } from '../../core/bots/sent-user-agents';
import type { CrawlState } from '../../core/crawl/judge';
import { stateLabel } from '../../core/crawl/verdict-wording';
import type { AllBotsReport, BotGroup } from '../../core/page/all-bots';
import type { PageReport } from '../../core/page/checks/page-report';
import { count, formatNumber, listSome } from '../../core/text/format';
import { Icon } from '../icon';
import { LineButton } from '../line-button';
import { Code } from '../site-text';
import { SomeList } from '../some-of';
import { StateTag } from '../status';
import { Tag } from '../tag';
import { useAsyncOrThrow } from '../use-async';

interface Props {
  report: PageReport;
  ownTokens: readonly string[];
  onChooseBot: (name: string) => void;
  judge: () => Promise<AllBotsReport>;
  onShowLine?: (line: number) => void;
  /** The user-agent test. */
  children?: ComponentChildren;
}

const COUNTED_AS: Record<CrawlState, string> = {
  allowed: 'allowed',
  blocked: 'blocked',
  'server-error': 'on hold',
  unknown: 'unknown',
};

function Group({ group, report, onChooseBot }: Pick<Props, 'report' | 'onChooseBot'> & { group: BotGroup }): VNode {
  const { kind, rows, counts, exceptions, omitted } = group;
  const [isOpen, setOpen] = useState(false);
  const unnamed = rows.slice(0, exceptions).filter(({ name }) => !WELL_KNOWN_BOTS.includes(botNamed(name)));
  const shown = isOpen ? rows : unnamed.slice(0, 4);
  return (
    <li class="bot-group">
      <button type="button" class="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon name="chevron" />
        <strong class="grow">{kind === 'unlisted' ? 'Named only in this file' : PURPOSES[kind]}</strong>
        {counts.map(([state, amount]) => (
          <StateTag key={state} state={state} label={`${amount} ${COUNTED_AS[state]}`} />
        ))}
      </button>
      {!isOpen && shown[0] && <p class="bot muted">Exceptions:</p>}
      {shown.map((row) => (
        <button
          key={row.name}
          type="button"
          class="quiet bot"
          aria-current={row.name === report.bot.name}
          title={row.decidedBy}
          onClick={() => onChooseBot(row.name)}
        >
          <span class="grow">
            {botLabel(botNamed(row.name))} <small class="muted">{botCaveat(botNamed(row.name))}</small>
          </span>
          {row.isUncertain && <Tag tone="warn">Uncertain</Tag>}
          {row.line && <small class="muted">line {row.line}</small>}
          <StateTag state={row.state} label={stateLabel(row.state, botNamed(row.name))} />
        </button>
      ))}
      {!isOpen && unnamed.length > shown.length && (
        <button type="button" class="quiet bot muted" onClick={() => setOpen(true)}>
          and {formatNumber(unnamed.length - shown.length)} more
        </button>
      )}
      {isOpen && omitted > 0 && (
        <p class="muted">The file names {count(omitted, 'more token')}. Type one in the bot picker to check it.</p>
      )}
    </li>
  );
}

export function AllBots({ report, ownTokens, judge, onChooseBot, onShowLine, children }: Props): VNode | null {
  const { latest, isPending } = useAsyncOrThrow(judge, [report.snapshot.outcome, report.url, ownTokens]);
  const [showsAll, setShowsAll] = useState(false);
  if (!latest) return null;
  const { wellKnown, groups, agreed, preferences } = latest;
  return (
    <div class="stack outdates" aria-busy={isPending}>
      <div class="well-known">
        {wellKnown.map(({ name, state, decidedBy, isUncertain }) => (
          <button
            key={name}
            type="button"
            class="quiet"
            aria-current={name === report.bot.name}
            title={[decidedBy, botCaveat(botNamed(name))].filter(Boolean).join(' · ')}
            onClick={() => onChooseBot(name)}
          >
            <span class="grow">{name}</span>
            <StateTag state={state} label={`${stateLabel(state, botNamed(name))}${isUncertain ? '?' : ''}`} />
          </button>
        ))}
      </div>
      {agreed && (
        <p>
          <StateTag state={agreed.state} /> for every bot
          {agreed.outOfReach.length > 0 && ` but ${listSome(agreed.outOfReach, 5)}, which no group reaches`}.{' '}
          <button type="button" class="link" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Hide the bots' : 'List the bots'}
          </button>
        </p>
      )}
      {children}
      {(!agreed || showsAll) && (
        <ul>
          {groups.map((group) => (
            <Group key={group.kind} group={group} report={report} onChooseBot={onChooseBot} />
          ))}
        </ul>
      )}
      {preferences.length > 0 && (
        <section>
          <h2>Stated preferences, which block nothing</h2>
          <SomeList items={preferences} first={5} look="">
            {({ line, text, scope }) => (
              <>
                <LineButton line={line} onShowLine={onShowLine} /> <Code text={text} limit={200} />{' '}
                <span class="muted">{scope}</span>
              </>
            )}
          </SomeList>
        </section>
      )}
    </div>
  );
}
