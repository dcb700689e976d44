import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ChangeCause } from '../../core/compare/change-summary';
import type { CutOff } from '../../core/compare/cut-off';
import type { StatementChange } from '../../core/compare/statements';
import {
  botsByPurpose,
  describeAudience,
  describeFlipCause,
  describeKept,
  nameOfBot,
  type Tense,
  turnLabel,
  unitFor,
} from '../../core/compare/wording';
import { describeImpact } from '../../core/explain/rule-impact';
import { count, formatNumber, listSome } from '../../core/text/format';
import { plainText, quote } from '../../core/text/sentence';
import { readableUrl } from '../../core/text/url-parts';
import { relativeTo } from '../../core/urls/web-url';
import { Code } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { StateTag } from '../../ui/status';
import { Tag } from '../../ui/tag';

function BotNames({ cause, chosenBot }: { cause: ChangeCause; chosenBot: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  const summary = `For ${describeAudience(cause, chosenBot)}`;
  if (cause.bots.length <= 3) return <p class="muted">{summary}</p>;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="muted">{summary}</summary>
      {isOpen &&
        botsByPurpose(cause.bots).map(({ title, bots }) => (
          <p key={title} class="muted">
            <strong class="purpose">{title}:</strong> {listSome(bots.map(nameOfBot), 100)}
          </p>
        ))}
    </details>
  );
}

interface Props {
  cause: ChangeCause;
  site: string;
  chosenBot: string;
  unit?: string;
  tense: Tense;
}

/** What one rule does in a change. */
export function Cause({ cause, site, chosenBot, unit, tense }: Props): VNode {
  const { allowed, rule, path, listed, exampleBot, isWholeSite, kept, rival } = cause;
  const isListed = listed !== undefined && listed.urls > 0;
  return (
    <>
      <p>
        <StateTag state={allowed ? 'allowed' : 'blocked'} label={turnLabel(allowed, tense)} />{' '}
        <strong>
          {describeFlipCause(cause, tense)} {isWholeSite && `the whole site${isListed ? ': ' : ''}`}
          {isListed && describeImpact(listed, unitFor(exampleBot, chosenBot, unit))}
        </strong>
        {isListed && exampleBot !== chosenBot && ` for ${nameOfBot(exampleBot)}`}
        {!isListed && !isWholeSite && (
          <>
            URLs such as <Code text={readableUrl(path)} limit={200} />
            {listed && <span class="muted"> (none in your list)</span>}
          </>
        )}
      </p>
      <p class="muted">
        <Code text={rule.text} limit={200} />
        {rival && (
          <>
            {cause.isAdded ? ' in place of ' : ' gives way to '}
            <Code text={rival.text} limit={120} />
          </>
        )}
      </p>
      {cause.author && <p class="muted">{cause.author}</p>}
      {kept && <p>{plainText(describeKept(kept, exampleBot, tense))}</p>}
      {cause.cutOff && <LostLinks cutOff={cause.cutOff} site={site} />}
      <BotNames cause={cause} chosenBot={chosenBot} />
      {isListed && (
        <SomeOf items={listed.topUrls} first={3}>
          {(shown) => (
            <>
              {shown.map((url) => (
                <p key={url}>
                  <Code text={readableUrl(relativeTo(site, url))} limit={200} />
                </p>
              ))}
              {shown.length > 3 && listed.urls > shown.length && (
                <p class="muted">The export holds all {formatNumber(listed.urls)}.</p>
              )}
            </>
          )}
        </SomeOf>
      )}
    </>
  );
}

function LostLinks({ cutOff: { linked, from, orphans }, site }: { cutOff: CutOff; site?: string }): VNode {
  return (
    <p>
      The site links to {formatNumber(linked)} of these URLs, for example from{' '}
      <Code text={relativeTo(site, from)} limit={120} />.
      {orphans.example && (
        <>
          {' '}
          The audit reached {count(orphans.count, 'other URL')} only through them, such as{' '}
          <Code text={relativeTo(site, orphans.example)} limit={120} />.
        </>
      )}
    </p>
  );
}

export function Statement({ isAdded, text, agents }: StatementChange): VNode {
  return (
    <>
      <Tag>{isAdded ? 'Added' : 'Removed'}</Tag> <Code text={text} limit={200} />
      {agents.length > 0 && <span class="muted"> for {listSome(agents.map(quote))}</span>}
    </>
  );
}
