import type { VNode } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { describeAudience } from '../../core/compare/wording';
import type { Outcome } from '../../core/crawl/snapshot';
import { type BotAnswerRow, type BotAnswers, judgeBotAnswers, ONLY_A_HINT } from '../../core/page/user-agent-test';
import { count } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import { JobStatus } from '../../ui/job';
import { Code } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { Notice, StateTag } from '../../ui/status';
import { Tag } from '../../ui/tag';
import { useAsyncOrThrow } from '../../ui/use-async';
import { usePage } from '../model';
import { usePageDetails } from './model';

function OtherFile({ usual, row }: { usual: Outcome; row: BotAnswerRow }): VNode | null {
  const { bot, robots } = row;
  const details = usePageDetails();
  const { value } = useAsyncOrThrow((control) => details.compareBotsFile(usual, row, control), [usual, robots]);
  if (!value) return null;
  const { causes, total, complete } = value.effect;
  return (
    <section>
      <h2>The robots.txt that {bot.name} gets, against a browser’s</h2>
      {complete && total === 0 && <p>Every URL has the same verdict in both.</p>}
      <SomeOf items={causes} first={3}>
        {(shown) =>
          shown.map((cause) => (
            <p>
              It {cause.allowed ? 'allows' : 'blocks'}{' '}
              {cause.isWholeSite && !cause.allowed ? (
                'the whole site'
              ) : (
                <>
                  <Code text={cause.path} limit={120} /> and the like
                </>
              )}{' '}
              for {describeAudience(cause, bot.name)}.
            </p>
          ))
        }
      </SomeOf>
      {total > causes.length && <p>{count(total - causes.length, 'more rule differs', 'more rules differ')}.</p>}
      {!complete && <p>Other URLs are unknown, since the comparison did not finish.</p>}
      <SomeOf items={value.changedLines} first={6}>
        {(shown) =>
          shown.map(({ kind, text }) => (
            <p>
              <span class="muted">{kind === 'added' ? `Only for ${bot.name}:` : 'Only for a browser:'}</span>{' '}
              <Code text={text} limit={160} />
            </p>
          ))
        }
      </SomeOf>
    </section>
  );
}

function Answers({ answers }: { answers: BotAnswers }): VNode {
  const { disagreements, summary, rows, browserAnswer } = useMemo(() => judgeBotAnswers(answers), [answers]);
  return (
    <>
      {disagreements.length === 0 && <p role="status">{summary}</p>}
      {disagreements.map(({ treatment, sentence }) => (
        <Notice tone={treatment === 'busy' ? 'muted' : 'warn'}>{plainText(sentence)}</Notice>
      ))}
      <p class="muted">{ONLY_A_HINT}</p>
      <table class="bot-answers">
        <thead>
          <tr>
            <th scope="col">User agent</th>
            <th scope="col">robots.txt</th>
            <th scope="col">The server</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">A browser</th>
            <td />
            <td>{browserAnswer}</td>
          </tr>
          {rows.map(({ bot, state, answer, treatments }) => (
            <tr key={bot.name}>
              <th scope="row">{bot.name}</th>
              <td>
                <StateTag state={state} />
              </td>
              <td>{treatments.length > 0 ? <Tag tone="warn">{answer}, differs</Tag> : answer}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows
        .filter(({ treatments }) => treatments.includes('other-file'))
        .map((row) => (
          <OtherFile key={row.bot.name} usual={answers.browser.robots.outcome} row={row} />
        ))}
    </>
  );
}

export function UserAgentTest(): VNode {
  const { mayAct } = usePage();
  const { userAgentTest } = usePageDetails();
  const answers = userAgentTest.answers.value;
  const place = useRef<HTMLElement>(null);
  const isRunning = userAgentTest.job.isRunning.value;
  // The popup is short, so the answers would otherwise come in out of sight.
  useEffect(() => () => void (isRunning && place.current?.scrollIntoView()), [isRunning]);
  const requests = `robots.txt as ${count(userAgentTest.bots.value.length, 'bot')} and a browser.`;
  const title = mayAct.value
    ? `Requests the home page and ${requests} A new request for this page may change something.`
    : `Requests this page and ${requests}`;
  return (
    <section class="stack scan" aria-label="Test user agents" ref={place}>
      <div>
        <button type="button" title={title} disabled={isRunning} onClick={userAgentTest.start}>
          Test user agents{mayAct.value && ' on the home page'}
        </button>
      </div>
      <JobStatus job={userAgentTest.job} />
      {answers && <Answers answers={answers} />}
    </section>
  );
}
