import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { ChangeSummary } from '../../core/compare/change-summary';
import { describeAudience } from '../../core/compare/wording';
import type { Outcome } from '../../core/crawl/snapshot';
import { type BotAnswerRow, type BotAnswers, judgeBotAnswers, ONLY_A_HINT } from '../../core/page/user-agent-test';
import { count } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import { JobStatus } from '../../ui/job';
import { Code } from '../../ui/site-text';
import { SomeList } from '../../ui/some-of';
import { Notice, StateTag } from '../../ui/status';
import { type Column, Table } from '../../ui/table';
import { Tag } from '../../ui/tag';
import { useAsyncOrThrow } from '../../ui/use-async';
import { useWholePage } from '../model';

function Subject({ cause }: { cause: ChangeSummary['causes'][number] }): ComponentChildren {
  if (cause.isWholeSite && !cause.allowed) return 'the whole site';
  return [<Code text={cause.path} limit={120} />, ' and the like'];
}

function OtherFile({ usual, row }: { usual: Outcome; row: BotAnswerRow }): VNode | null {
  const { bot, robots } = row;
  const { compareBotsFile } = useWholePage();
  const { value } = useAsyncOrThrow((control) => compareBotsFile(usual, row, control), [usual, robots]);
  if (!value) return null;
  const { causes, total, complete } = value.effect;
  return (
    <section>
      <h2>The robots.txt that {bot.name} gets, against a browser’s</h2>
      {complete && total === 0 && <p>Every URL has the same verdict in both.</p>}
      <SomeList items={causes} first={3} look="">
        {(cause) => (
          <>
            It {cause.allowed ? 'allows' : 'blocks'} <Subject cause={cause} /> for {describeAudience(cause, bot.name)}.
          </>
        )}
      </SomeList>
      {total > causes.length && <p>{count(total - causes.length, 'more rule differs', 'more rules differ')}.</p>}
      {!complete && <p>Other URLs are unknown, since the comparison did not finish.</p>}
      <SomeList items={value.changedLines} first={6} look="">
        {({ kind, text }) => (
          <>
            <span class="muted">Only for {kind === 'added' ? bot.name : 'a browser'}:</span>{' '}
            <Code text={text} limit={160} />
          </>
        )}
      </SomeList>
    </section>
  );
}

/** The browser's row has only its answer. */
type Row = Partial<BotAnswerRow>;

const nameOf = ({ bot }: Row): string => bot?.name ?? 'A browser';

const COLUMNS: Column<Row>[] = [
  { head: 'User agent', cell: nameOf },
  { head: 'robots.txt', cell: ({ state }) => state && <StateTag state={state} /> },
  {
    head: 'The server',
    cell: ({ answer, treatments }) => (treatments?.[0] ? <Tag tone="warn">{answer}, differs</Tag> : answer),
  },
];

function Answers({ answers }: { answers: BotAnswers }): VNode {
  const { disagreements, summary, rows, browserAnswer } = useMemo(() => judgeBotAnswers(answers), [answers]);
  const browser = { answer: browserAnswer };
  return (
    <>
      {disagreements.length === 0 && <p role="status">{summary}</p>}
      {disagreements.map(({ treatment, sentence }) => (
        <Notice tone={treatment === 'busy' ? 'muted' : 'warn'}>{plainText(sentence)}</Notice>
      ))}
      <p class="muted">{ONLY_A_HINT}</p>
      <Table label="Answers by user agent" columns={COLUMNS} rows={[browser, ...rows]} rowKey={nameOf} />
      {rows
        .filter(({ treatments }) => treatments.includes('other-file'))
        .map((row) => (
          <OtherFile key={row.bot.name} usual={answers.browser.robots.outcome} row={row} />
        ))}
    </>
  );
}

export function UserAgentTest(): VNode {
  const { mayAct, userAgentTest } = useWholePage();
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
