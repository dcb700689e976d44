// The page from which a person opens each site and switches its fault.
import type { RequestListener } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { html, redirect, type Server, status, text } from '../server';
import type { RunningSite } from './add-sites';
import { FAULTS, faultsFor } from './faults';

const STYLE = `<style>body{font:16px/1.6 system-ui;max-width:48em;margin:2em auto;padding:0 1em}
h2{font-size:1.1em;margin:1.4em 0 0}p{margin:.3em 0}select,button{font:inherit}select{width:27em;max-width:100%}</style>`;

function section({ id, title, urls, fault }: RunningSite): string {
  const options = faultsFor(id).map(
    (each) => `<option value="${each}"${each === fault ? ' selected' : ''}>${FAULTS[each].title}</option>`,
  );
  const shownAt = fault && urls[FAULTS[fault].at];
  return `<h2 id="${id}">${title}</h2>
<p><a href="${urls.home}">Home page</a> · <a href="${urls.keyPage}">Key page</a> · <a href="${urls.robots}">robots.txt</a> · <a href="/${id}.csv" download>Clicks (CSV)</a></p>
<form method="post" action="/${id}"><select name="fault" aria-label="Fault: ${title}"><option value="">Healthy</option>${options.join('')}</select> <button>Switch</button></form>
${shownAt ? `<p>It shows at <a href="${shownAt}">${shownAt}</a>.</p>` : ''}`;
}

const switchFault =
  (site: RunningSite): RequestListener =>
  async (request, response) => {
    if (request.method !== 'POST') return status(405, { allow: 'POST' })(request, response);
    const chosen = new URLSearchParams(await readText(request).catch(() => '')).get('fault');
    const fault = faultsFor(site.id).find((each) => each === chosen);
    if (fault) site.give(fault);
    else if (chosen === '') site.mend();
    else return status(400)(request, response);
    redirect(`/#${site.id}`, 303)(request, response);
  };

/** Gives the page's URL. `tour` is the URL of the pages that show each badge. */
export function addIndexPage(server: Server, sites: readonly RunningSite[], tour: string): string {
  const body = (): string => `<h1>Robots Inspector demo</h1>
<p>Pin the extension, and watch its badge on <a href="${tour}">a page for each verdict</a>.</p>
<p>Or open a site below, and give it a fault. After a switch, press Refresh in the popup. Any name and password open the staging site.</p>
${sites.map(section).join('\n')}`;
  const origin = server.site({ '/': (request, response) => html(STYLE, body())(request, response) }, 'demo.localhost');
  for (const site of sites) {
    server.serve(origin, `/${site.id}`, switchFault(site));
    server.serve(origin, `/${site.id}.csv`, text(site.clicksCsv, { 'content-type': 'text/csv' }));
  }
  return `${origin}/`;
}
