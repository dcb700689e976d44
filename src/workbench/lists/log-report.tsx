import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { botCaveat, knownBot } from '../../core/bots/lookup';
import type { RobotsFetches } from '../../core/import/logs/read-log';
import type { LogFindings, Spent } from '../../core/lists/log-findings';
import { readableUrl } from '../../core/lists/url-parts';
import { count, formatNumber, formatShare } from '../../core/text/format';
import { hostOf, relativeTo } from '../../core/urls/web-url';
import { Code } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { Bar } from './bar';
import { FIRST_BARS } from './breakdown';
import type { FilterProps } from './filters';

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

export function LogReport({
  findings,
  onBlocked,
  ...shared
}: FilterProps & { findings: LogFindings; onBlocked: (bot: string) => void }): VNode {
  const [chosen, setChosen] = useState<string>();
  const bot = findings.bots.find(({ name }) => name === chosen);
  const { folders, parameters, hits: total } = bot ?? findings.all;
  const spending = { ...shared, total, whose: bot?.name ?? 'all bots' };
  return (
    <section class="log-report" aria-label="Bots in the log">
      <SomeOf items={findings.bots} first={6}>
        {(shown) => (
          <table>
            <thead>
              <tr>
                <th>Bot in the log</th>
                <th class="figure">Hits</th>
                <th class="figure">Hits on blocked URLs</th>
                <th>Its requests for robots.txt</th>
              </tr>
            </thead>
            <tbody>
              {shown.map(({ name, hits, blocked, unjudged, robotsFetches }) => {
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
                    <td class="figure">{formatNumber(hits)}</td>
                    <td class="figure">
                      {blocked > 0 ? (
                        <button type="button" class="link" title="Show these URLs" onClick={() => onBlocked(name)}>
                          {formatNumber(blocked)} ({formatShare(blocked, hits)})
                        </button>
                      ) : (
                        unjudged < hits && 0
                      )}
                      {unjudged > 0 && <span class="muted"> could not tell for {count(unjudged, 'hit')}</span>}
                    </td>
                    <td>
                      <RobotsStatuses fetches={robotsFetches} site={shared.site} />
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        )}
      </SomeOf>
      <p class="muted">
        Each hit is tested for the bot that its user agent names, and user agents can be forged. Old hits are tested
        against today’s robots.txt, so they may have been allowed at the time.
      </p>
      <div class="breakdown">
        <Spending by="folder" spent={folders} {...spending} />
        <Spending by="parameter" spent={parameters} {...spending} />
      </div>
    </section>
  );
}
