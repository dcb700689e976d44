import type { VNode } from 'preact';
import type { JudgedUrl } from '../../core/crawl/judge-url';
import { Code } from '../site-text';
import { SomeOf } from '../some-of';
import { StateTag } from '../status';

export function JudgedUrls<Item extends JudgedUrl>({
  items,
  label,
  first = 20,
}: {
  items: readonly Item[];
  first?: number;
  label?: (item: Item) => string;
}): VNode {
  return (
    <SomeOf items={items} first={first}>
      {(shown) => (
        <ul class="list">
          {shown.map((item) => (
            <li>
              <StateTag state={item.state} /> {label && <span class="muted">{label(item)}</span>}{' '}
              <Code text={item.url} limit={160} />
              {item.state !== 'allowed' && <p class="muted">{item.decidedBy}</p>}
            </li>
          ))}
        </ul>
      )}
    </SomeOf>
  );
}
