import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { botCaveat, knownBot } from '../../core/bots/lookup';
import { formatDay } from '../../core/import/logs/days';
import { describeErrorRun } from '../../core/logs/error-runs';
import { logIssues } from '../../core/logs/log-issues';
import { type BotCrawling, isVerified, proofLabel, type RobotsFetches, type Spent } from '../../core/logs/log-tally';
import type { LogTotals } from '../../core/logs/log-totals';
import { count, formatNumber, formatShare } from '../../core/text/format';
import { readableUrl } from '../../core/text/url-parts';
import { hostOf, relativeTo } from '../../core/urls/web-url';
import { Code } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { Notice } from '../../ui/status';
import { SEVERITY_TONES } from '../../ui/tag';
import { Bar } from '../list/bar';
import { FIRST_BARS } from '../list/breakdown';
import type { FilterProps } from '../list/filters';
import { useWorkbench } from '../model';
import { AnswerCounts, DayChart } from './log-chart';
import { DayRangePicker, VerifyBots } from './log-controls';

function RobotsStatuses({ fetches, site }: { fetches: RobotsFetches[]; site?: string }): VNode {
  if (fetches.length === 0) return <span class="muted">Not requested</span>;
  return (
    <span class="row">
      {fetches.map(({ origin, status, hits }) => (
        <span class={`tag ${status === 429 || status >= 500 ? 'bad' : status >= 400 ? 'warn' : 'muted'}`}>
          {origin !== site && `${hostOf(origin)}: `}
          {status || 'No status'} × {formatNumber(hits)}
        </span>
      ))}
    </span>
  );
}

interface SpendingProps extends FilterProps {
  by: 'folder' | 'parameter';
  spent: Spent[];
  whose: string;
  total: number;
}

function Spending({ by, spent, whose, total, site, query, onQuery }: SpendingProps): VNode {
  return (
    <section aria-label={`Hits by ${by}`}>
      <h3>
        Hits of {whose} by {by}
      </h3>
      {spent.length === 0 && <p class="muted">No crawled URL has a {by}.</p>}
      <SomeOf items={spent} first={FIRST_BARS}>
        {(shown) =>
          shown.map(({ name, hits, blocked }) => (
            <Bar
              parts={[
                { share: blocked / spent[0]!.hits, tone: 'bad' },
                { share: (hits - blocked) / spent[0]!.hits, tone: 'muted' },
              ]}
              figure={`${count(hits, 'hit')} (${formatShare(hits, total)})${blocked > 0 ? ` · ${formatNumber(blocked)} blocked` : ''}`}
              isChosen={query[by] === name}
              onClick={() => onQuery({ sort: query.sort, bot: query.bot, [by]: query[by] === name ? undefined : name })}
            >
              <Code text={readableUrl(by === 'folder' ? relativeTo(site, name) : `${name}=`)} limit={120} />
            </Bar>
          ))
        }
      </SomeOf>
    </section>
  );
}

function LogIssues({ bots, site }: { bots: BotCrawling[]; site?: string }): VNode {
  return (
    <SomeOf items={logIssues(bots)} first={3}>
      {(shown) =>
        shown.map(({ bot, run, severity }) => (
          <Notice tone={SEVERITY_TONES[severity]}>
            <strong>{bot.name}</strong> ({proofLabel(bot)}) {describeErrorRun(run)} For example{' '}
            <Code text={readableUrl(relativeTo(site, run.example))} limit={80} />
          </Notice>
        ))
      }
    </SomeOf>
  );
}

function Hits({ bot }: { bot: BotCrawling }): VNode {
  const { hits, unlisted, listDay, hasList } = bot;
  return (
    <>
      {formatNumber(hits)}{' '}
      <span class={isVerified(bot) ? 'tag good' : 'muted'}>{hits === 0 ? 'verified' : proofLabel(bot)}</span>{' '}
      {!hasList && <small class="muted">no address list</small>}
      {unlisted > 0 && (
        <small class="muted">
          {formatNumber(unlisted)} more not in the list of {formatDay(listDay!)}
        </small>
      )}
    </>
  );
}

function BlockedHits({ bot, onShow }: { bot: BotCrawling; onShow: () => void }): VNode {
  const { hits, blocked, beforeRule, unjudged } = bot;
  return (
    <>
      {blocked > 0 ? (
        <button type="button" class="link" title="Show its URLs that are blocked today" onClick={onShow}>
          {formatNumber(blocked)} ({formatShare(blocked, hits)})
        </button>
      ) : (
        unjudged < hits && 0
      )}{' '}
      {beforeRule > 0 && <small class="muted">{formatNumber(beforeRule)} more before the rule took hold</small>}
      {unjudged > 0 && <small class="muted">unknown for {count(unjudged, 'hit')}</small>}
    </>
  );
}

export function LogReport({
  totals,
  onBlocked,
  ...shared
}: FilterProps & { totals: LogTotals; onBlocked: (bot: string) => void }): VNode {
  const [chosen, setChosen] = useState<string>();
  const { bots, all, days } = totals;
  const range = useWorkbench().logs.range.value ?? days;
  const chosenBot = bots.find(({ name }) => name === chosen);
  const { folders, parameters, hits: total } = chosenBot ?? all;
  const spending = { ...shared, total, whose: chosenBot?.name ?? 'all bots' };
  const hasChart = days !== undefined && days.from < days.to;
  return (
    <section class="log-report" aria-label="Bots in the log">
      <div class="row">
        <h3 class="grow">What each bot got{days && !hasChart && ` on ${formatDay(days.from)}`}</h3>
        {hasChart && <DayRangePicker days={days} />}
      </div>
      {totals.stops.length > 0 && (
        <Notice>These figures are partial: a log was not read to its end. {totals.stops[0]}</Notice>
      )}
      <LogIssues bots={bots} site={shared.site} />
      <SomeOf items={bots} first={6}>
        {(shown) => (
          <table>
            <thead>
              <tr>
                <th>Bot in the log</th>
                <th>Hits</th>
                <th>Responses</th>
                {hasChart && <th>By day (UTC)</th>}
                <th>On blocked URLs</th>
                <th>For robots.txt</th>
              </tr>
            </thead>
            <tbody>
              {shown.map((bot) => {
                const { name } = bot;
                const known = knownBot(name);
                return (
                  <tr key={name}>
                    <td>
                      <button
                        type="button"
                        class="quiet"
                        aria-pressed={name === chosen}
                        title="Show only this bot’s folders and parameters"
                        onClick={() => setChosen(name === chosen ? undefined : name)}
                      >
                        {name}
                      </button>{' '}
                      <small class="muted">
                        {known ? botCaveat(known) : 'unknown to us: tested under this name, then *'}
                      </small>
                    </td>
                    <td>
                      <Hits bot={bot} />
                    </td>
                    <td>
                      <AnswerCounts answers={bot.answers} />
                    </td>
                    {hasChart && (
                      <td>
                        <DayChart days={bot.days} range={range!} />
                      </td>
                    )}
                    <td>
                      <BlockedHits bot={bot} onShow={() => onBlocked(name)} />
                    </td>
                    <td>
                      <RobotsStatuses fetches={bot.robotsFetches} site={shared.site} />
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        )}
      </SomeOf>
      {all.blockedUndated > 0 && (
        <p class="muted">
          For {count(all.blockedUndated, 'hit')} on blocked URLs we do not have the robots.txt of that day, so the rule
          may be newer. A watched site’s history has its older files.
        </p>
      )}
      <VerifyBots totals={totals} />
      <div class="breakdown">
        <Spending by="folder" spent={folders} {...spending} />
        <Spending by="parameter" spent={parameters} {...spending} />
      </div>
    </section>
  );
}
