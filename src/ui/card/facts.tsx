import type { ComponentChildren, VNode } from 'preact';
import { type PageRow, ROW_NAMES, type RowIssue, type RowMark } from '../../core/page/page-rows';
import { plainText, type Sentence } from '../../core/text/sentence';
import { Icon, type IconName } from '../icon';
import { SeverityTag, Tag, type Tone } from '../tag';

const MARKS: Record<RowMark, { tone: Tone; icon: IconName; words?: string }> = {
  error: { tone: 'bad', icon: 'blocked', words: 'Issue' },
  warning: { tone: 'warn', icon: 'warning', words: 'Issue' },
  note: { tone: 'muted', icon: 'info', words: 'Note' },
  unknown: { tone: 'muted', icon: 'unknown' },
  pass: { tone: 'good', icon: 'allowed', words: 'Passed' },
  none: { tone: 'muted', icon: 'dash' },
};

/** A frame around `Fact`s. */
export function Facts({ children }: { children: ComponentChildren }): VNode {
  return <dl class="facts">{children}</dl>;
}

export interface Folding {
  isOpen: boolean;
  onToggle: () => void;
  /** What shows below the row while it is open. */
  details: ComponentChildren;
}

interface FactProps {
  name: string;
  mark?: RowMark;
  /** A second line, such as where the fact comes from. */
  note?: ComponentChildren;
  folding?: Folding;
  children: ComponentChildren;
}

/** One row of a card. */
export function Fact({ name, mark = 'none', note, folding, children }: FactProps): VNode {
  const { tone, icon, words } = MARKS[mark];
  return (
    <div class="fact" data-name={name} data-mark={mark}>
      <dt class={tone}>
        {words ? (
          <span role="img" aria-label={words}>
            <Icon name={icon} />
          </span>
        ) : (
          <Icon name={icon} />
        )}
        {folding ? (
          <button type="button" aria-expanded={folding.isOpen} title="Details" onClick={folding.onToggle}>
            {name}
            <Icon name={folding.isOpen ? 'chevron' : 'chevron-right'} />
          </button>
        ) : (
          name
        )}
      </dt>
      <dd>
        {children}
        {note && <p class="note">{note}</p>}
      </dd>
      {folding?.isOpen && <dd class="stack details">{folding.details}</dd>}
    </div>
  );
}

/** Our sentences are written to follow a name. On a line of their own they get a capital, unless a site's text leads. */
export function asLine(sentence: Sentence): string {
  const text = plainText(sentence);
  const leadsWithOurs = typeof sentence.find(Boolean) === 'string' && !/^(robots\.txt|no(index|follow|ne))/.test(text);
  return leadsWithOurs ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

function Issue({ issue: { name, detail, isIntended, severity } }: { issue: RowIssue }): VNode {
  return (
    <div class="issue">
      <p>
        <strong>{name}</strong> {isIntended ? <Tag>Intended</Tag> : severity && <SeverityTag severity={severity} />}
      </p>
      {detail.length > 0 && <p class="note">{asLine(detail)}</p>}
    </div>
  );
}

interface RowProps {
  row: PageRow;
  folding?: Folding;
  /** A link that ends the first line. */
  action?: ComponentChildren;
  children?: ComponentChildren;
}

export function PageFact({ row, folding, action, children }: RowProps): VNode {
  const { id, mark, value, issues, reasons, scope } = row;
  const asides = issues.filter(({ isAside }) => isAside);
  const line = [...(value ? [plainText(value)] : []), ...asides.map(({ name }) => name)].join(' · ');
  const hints = [...(scope ? [scope] : []), ...asides.map(({ detail }) => detail)];
  return (
    <Fact name={ROW_NAMES[id]} mark={mark} folding={folding}>
      {line && (
        <p title={hints.map(asLine).join('\n') || undefined}>
          {line}
          {action && <> · {action}</>}
        </p>
      )}
      {issues.map((issue) => !issue.isAside && <Issue issue={issue} />)}
      {reasons.map((reason) => (
        <p class="note">{asLine(reason)}</p>
      ))}
      {children}
    </Fact>
  );
}
