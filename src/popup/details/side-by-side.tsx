import type { VNode } from 'preact';
import type { Aspect, Discrepancy } from '../../core/page/indexing/differences';
import { relativeTo } from '../../core/urls/web-url';
import { Code } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';

const ASPECTS: Record<Aspect, string> = {
  status: 'Status',
  'robots-header': 'X-Robots-Tag',
  'canonical-header': 'Link header',
  'robots-tags': 'Meta tags',
  'canonical-tags': 'Canonical',
  words: 'Words',
  links: 'Links',
};

function Values({ values, origin }: { values: string[]; origin: string }): VNode {
  return (
    <td>
      {values.length === 0 && <span class="muted">none</span>}
      <SomeOf items={values} first={4}>
        {(shown) =>
          shown.map((value) => (
            <p>
              <Code text={relativeTo(origin, value)} limit={120} />
            </p>
          ))
        }
      </SomeOf>
    </td>
  );
}

export function SideBySide({ differences, origin }: { differences: Discrepancy[]; origin: string }): VNode | null {
  if (differences.length === 0) return null;
  return (
    <table class="side-by-side">
      <thead>
        <tr>
          <th scope="col">Differs</th>
          <th scope="col">Raw HTML</th>
          <th scope="col">Rendered HTML</th>
        </tr>
      </thead>
      <tbody>
        {differences.map(({ aspect, served, inTab }) => (
          <tr key={aspect}>
            <th scope="row">{ASPECTS[aspect]}</th>
            <Values values={served} origin={origin} />
            <Values values={inTab} origin={origin} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
