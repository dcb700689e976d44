import type { VNode } from 'preact';
import type { Audit } from '../../core/audit/audit';
import { HARM_LABELS } from '../../core/audit/audit';
import type { Sentence } from '../../core/text/sentence';
import { revealHidden } from '../../core/text/site-text';
import { hideCredentials } from '../../core/urls/web-url';

/** A site's words are set as code, and like all of the report they are only ever text. */
function Words({ of }: { of: Sentence }): VNode {
  return <>{of.map((part) => (typeof part === 'string' ? part : <code>{hideCredentials(part.text)}</code>))}</>;
}

function Bullets({ of }: { of: readonly Sentence[] }): VNode {
  return (
    <ul>
      {of.map((sentence) => (
        <li>
          <Words of={sentence} />
        </li>
      ))}
    </ul>
  );
}

/** The report, for the screen and for the exported file alike. */
export function AuditDocument({ audit }: { audit: Audit }): VNode {
  const { origin, byline, summary, findings, aiStance, passed, unchecked } = audit;
  return (
    <article class="audit">
      <h1>Crawl audit of {origin}</h1>
      <p class="byline">{byline}</p>
      <div class="summary">
        <Bullets of={summary} />
      </div>
      {findings.length > 0 && <h2>Findings</h2>}
      {findings.map(({ harm, title, evidence, fix, lines }) => (
        <section class={`finding ${harm}`}>
          <h3>
            <span class="harm">{HARM_LABELS[harm]}</span> <Words of={title} />
          </h3>
          <Bullets of={evidence} />
          <p>
            <strong>Fix:</strong> <Words of={fix} />
          </p>
          {lines && <pre>{lines.split('\n').map(revealHidden).join('\n')}</pre>}
        </section>
      ))}
      {aiStance && <h2>AI bots</h2>}
      {aiStance && <p>{aiStance}</p>}
      {passed.length > 0 && <h2>Passed</h2>}
      <Bullets of={passed} />
      {unchecked.length > 0 && <h2>Not checked</h2>}
      <Bullets of={unchecked} />
    </article>
  );
}
