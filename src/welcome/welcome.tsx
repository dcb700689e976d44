import type { VNode } from 'preact';
import { EXAMPLE_ORIGIN } from '../core/example-site';
import type { Sign } from '../core/page/signs';
import { SIGNS } from '../core/page/signs';
import { isFirefox } from '../platform/environment';
import { checkUrl, iconUrl, workbenchUrl } from '../platform/own-urls';
import { renderPage } from '../ui/errors';

const MEANINGS: Record<Sign, string> = {
  allowed: 'Googlebot may crawl the page',
  blocked: 'Blocked by robots.txt',
  'not-indexable': 'Allowed, but indexing is ruled out or in doubt',
  canonicalised: 'The canonical or a redirect points elsewhere',
  'server-error': 'robots.txt server error: Google stops crawling',
  unknown: 'Unknown',
};

function Welcome(): VNode {
  return (
    <main>
      <div class="stack steps">
        <h1>
          <img src={iconUrl} alt="" width="32" height="32" /> Robots Inspector
        </h1>
        <section>
          <h2>1. Pin it</h2>
          <p>
            {isFirefox
              ? 'Its icon is in your toolbar. If not, click the puzzle piece, then the gear beside Robots Inspector, and choose Pin to Toolbar.'
              : 'Click the puzzle piece at the right of the address bar, then the pin beside Robots Inspector.'}
          </p>
        </section>
        <section>
          <h2>2. Glance at its badge on any page</h2>
          <ul class="signs">
            {(Object.keys(MEANINGS) as Sign[]).map((sign) => (
              <li key={sign}>
                <b style={{ background: SIGNS[sign].color }}>{SIGNS[sign].text}</b> {MEANINGS[sign]}
              </li>
            ))}
          </ul>
        </section>
        <section>
          <h2>3. Click it to see why</h2>
          <p>
            Try it on this made-up shop, which needs no network. Type <code>/guides/sizes</code> or <code>/hats/</code>{' '}
            in its field, open Why, or choose another bot.
          </p>
        </section>
        <p class="muted">
          Exports, drafts, watched sites and audits are in <a href={workbenchUrl()}>the workbench</a>. Robots Inspector
          needs no account, and has no analytics.
        </p>
      </div>
      <iframe title="The popup, on an example" src={checkUrl(`${EXAMPLE_ORIGIN}/guides/hat-care`)} />
    </main>
  );
}

void renderPage(Promise.resolve(<Welcome />));
