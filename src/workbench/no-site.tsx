import type { VNode } from 'preact';
import { ExampleLink } from './example-link';

const PURPOSES_OF_VIEWS = {
  draft: [
    'Try a change before it goes live',
    'Edit a site’s robots.txt and see what it would block or allow, for every bot. Tools write the AI policy or the rules for you.',
  ],
  changes: [
    'See what a change did',
    'Compare a site’s robots.txt with its earlier versions, or with another site’s, such as staging.',
  ],
  audit: [
    'A report that you can send as it is',
    'One click checks a site’s robots.txt, sitemaps, home page and stance on AI bots, and ranks what is wrong.',
  ],
};

/** For the views that need a site, while there is none. */
export function NoSite({ view }: { view: keyof typeof PURPOSES_OF_VIEWS }): VNode {
  const [title, text] = PURPOSES_OF_VIEWS[view];
  return (
    <section class="card" aria-label="What this view is for">
      <h2>{title}</h2>
      <p>{text}</p>
      <p>
        Enter a site above, or <ExampleLink view={view}>load an example</ExampleLink>.
      </p>
    </section>
  );
}
