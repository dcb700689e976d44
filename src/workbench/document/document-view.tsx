import type { ComponentChildren, VNode } from 'preact';
import type { Block, ClientDocument, Entry } from '../../core/text/document';
import type { Sentence } from '../../core/text/sentence';
import { revealHidden } from '../../core/text/site-text';
import { hideCredentials } from '../../core/urls/web-url';
import { GroupHeads } from '../../ui/table';

type Controls = (entry: Entry) => ComponentChildren;

/** A domain or an origin. One that is longer than a printed line has to break. */
const DOMAIN = /^(?=.{0,90}$)(https?:\/\/)?[\w-]+(\.[\w-]+)+(:\d+)?$/;

function SiteWords({ text }: { text: string }): VNode {
  return <code class={DOMAIN.test(text) ? 'domain' : undefined}>{hideCredentials(text)}</code>;
}

/** A site's words are set as code, and like all of the report they are only ever text. */
export function Words({ of }: { of: Sentence }): VNode {
  return <>{of.map((part) => (typeof part === 'string' ? part : <SiteWords text={part.text} />))}</>;
}

function Table({ head, groups, rows }: Extract<Block, { kind: 'table' }>): VNode {
  return (
    <table>
      <thead>
        {groups && <GroupHeads groups={groups} />}
        <tr>
          {head.map((name) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {row.map(({ text, shade }) => (
              <td class={shade && `shade-${shade}`}>
                <Words of={text} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function BlockView({ block, controls }: { block: Block; controls?: Controls }): VNode {
  switch (block.kind) {
    case 'heading':
      return <h2>{block.text}</h2>;
    case 'subheading':
      return (
        <h3>
          <Words of={block.text} />
        </h3>
      );
    case 'paragraph':
      return (
        <p>
          {block.lead && <strong>{block.lead} </strong>}
          <Words of={block.text} />
        </p>
      );
    case 'summary':
    case 'list':
      return (
        <ul class={block.kind === 'summary' ? 'summary' : undefined}>
          {block.items.map((item) => (
            <li>
              <Words of={item} />
            </li>
          ))}
        </ul>
      );
    case 'code':
      return <pre>{block.text.split('\n').map(revealHidden).join('\n')}</pre>;
    case 'table':
      return <Table {...block} />;
    case 'entry':
      return (
        <section class={`issue shade-${block.shade}`}>
          <h3>
            <span class="label">{block.label}</span> <Words of={block.title} />
          </h3>
          {block.blocks.map((inner) => (
            <BlockView block={inner} />
          ))}
          {controls?.(block)}
        </section>
      );
  }
}

/** A report, for the screen and for the exported file alike. Only the screen has `controls`. */
export function DocumentView({ of, controls }: { of: ClientDocument; controls?: Controls }): VNode {
  return (
    <article class={of.isWide ? 'document wide' : 'document'} tabIndex={of.isWide ? 0 : undefined}>
      <h1>
        <Words of={of.title} />
      </h1>
      <p class="byline">{of.byline}</p>
      {of.blocks.map((block, at) => (
        <BlockView key={(block.kind === 'entry' && block.id) || at} block={block} controls={controls} />
      ))}
    </article>
  );
}
