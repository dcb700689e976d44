import type { ComponentChildren, VNode } from 'preact';
import { SEVERITIES, SEVERITY_LABELS } from '../../core/issues/entry';
import type { Block, ClientDocument, TableCell } from '../../core/text/document';
import { plainText, type Sentence } from '../../core/text/sentence';
import { revealHidden } from '../../core/text/site-text';
import { hideCredentials } from '../../core/urls/web-url';
import { Table } from '../../ui/table';
import { SeverityTag, Tag } from '../../ui/tag';

/** A domain or an origin. One that is longer than a printed line has to break. */
const DOMAIN = /^(?=.{0,90}$)(https?:\/\/)?[\w-]+(\.[\w-]+)+(:\d+)?$/;

function SiteWords({ text }: { text: string }): VNode {
  return <code class={DOMAIN.test(text) ? 'domain' : undefined}>{hideCredentials(text)}</code>;
}

/** A line must not break at a date's hyphens. */
const withWholeDates = (text: string): ComponentChildren =>
  text.split(/(\d{4}-\d\d-\d\d)/).map((part, at) => (at % 2 === 1 ? <time>{part}</time> : part));

/** A site's words are set as code, and like all of the report they are only ever text. */
export function Words({ of }: { of: Sentence }): VNode {
  return <>{of.map((part) => (typeof part === 'string' ? withWholeDates(part) : <SiteWords text={part.text} />))}</>;
}

/** The first sentence is the one that matters. */
export function Summary({ of }: { of: readonly Sentence[] }): VNode {
  return (
    <div class="summary">
      {of.map((sentence) => (
        <p>
          <Words of={sentence} />
        </p>
      ))}
    </div>
  );
}

function LabelTag({ label }: { label: string }): VNode {
  const severity = SEVERITIES.find((each) => SEVERITY_LABELS[each] === label);
  return severity ? <SeverityTag severity={severity} /> : <Tag>{label}</Tag>;
}

function Cell({ text, shade, isSeverity }: TableCell): VNode {
  if (isSeverity) return <LabelTag label={plainText(text)} />;
  return shade ? (
    <Tag tone={shade}>
      <Words of={text} />
    </Tag>
  ) : (
    <Words of={text} />
  );
}

function TableBlock({ head, groups, rows, endsInProse, first }: Extract<Block, { kind: 'table' }>): VNode {
  return (
    <Table
      label={head.join(', ')}
      rows={[...rows.keys()]}
      rowKey={(row) => row}
      first={first}
      detail={(row) =>
        endsInProse && (
          <small>
            {head.at(-1)}: <Cell {...rows[row]!.at(-1)!} />
          </small>
        )
      }
      columns={(endsInProse ? head.slice(0, -1) : head).map((name, at) => ({
        head: name,
        group: groups?.[at],
        isNumber: rows[0]?.[at]?.isNumber,
        cell: (row: number) => <Cell {...rows[row]![at]!} />,
      }))}
    />
  );
}

function BlockView({ block }: { block: Block }): VNode {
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
      return <Summary of={block.items} />;
    case 'list':
      return (
        <ul class="bullets">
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
      return <TableBlock {...block} />;
    case 'entry':
      return (
        <section class="issue">
          <h3>
            <Words of={block.title} /> <LabelTag label={block.severity} />{' '}
            {block.remark && <Tag tone="info">{block.remark}</Tag>}
          </h3>
          <Blocks of={block.blocks} />
        </section>
      );
  }
}

export function Blocks({ of }: { of: readonly Block[] }): VNode[] {
  return of.map((block) => <BlockView block={block} />);
}

/** From this many letters, a title that cannot break is too wide at its usual size. */
const LONG_TITLE = 28;

function Head({ of: { kind, title, byline }, logo }: Props): VNode {
  const letters = Math.max(
    ...plainText(title)
      .split(' ')
      .map(({ length }) => length),
  );
  return (
    <header class="document-head">
      <div class="grow">
        <p class="heading">{kind}</p>
        <h1 class={letters > LONG_TITLE ? 'long' : undefined} style={{ '--letters': Math.min(letters, 90) }}>
          <Words of={title} />
        </h1>
        <small>{byline}</small>
      </div>
      {logo && <img src={logo} alt="Logo" />}
    </header>
  );
}

interface Props {
  of: ClientDocument;
  /** A data URL, or empty. */
  logo: string;
  /** Draws what `front` says in words. With the title, it takes the first sheet. */
  cover?: ComponentChildren;
}

/** A report, for the screen and for the exported file alike. */
export function DocumentView({ of, logo, cover }: Props): VNode {
  return (
    <article class={of.isWide ? 'document wide' : 'document'} tabIndex={of.isWide ? 0 : undefined}>
      <div class={cover ? 'cover audit' : undefined}>
        <Head of={of} logo={logo} />
        {cover}
      </div>
      <Blocks of={of.blocks} />
    </article>
  );
}
