import { afterAll, expect, test, vi } from 'vitest';
import { html, startServer, status } from '../../scripts/demo/server';
import { RULES, showWatching } from './watching';

// The editor needs a browser's layout, so typing is tested there. Here the model's text is the draft.
vi.mock('../../src/workbench/draft/editor', () => ({ editorOf: () => ({ showIssues() {} }) }));

const server = await startServer();
afterAll(() => server.close());

async function draftOf(robots) {
  const site = server.site(robots);
  const { view, workbench } = await showWatching(server, { origin: site, place: 'draft' });
  await view.shows('No edits');
  return {
    view,
    workbench,
    draft: workbench.site.draft.value,
    goLive(next) {
      server.serve(site, '/robots.txt', next);
      return workbench.refresh();
    },
    async openTool(name) {
      await view.click('Tools');
      await view.click(name, '[role=menuitem]');
    },
  };
}

test('a conflict waits for a choice, a shipped draft outlasts a rollback, and the rail says when it differs', async () => {
  const rules = (last) => `User-agent: *\nDisallow: /a\n\nUser-agent: GPTBot\nDisallow: ${last}\n`;
  const { view, draft, goLive } = await draftOf(rules('/x'));
  expect(await view.text('nav')).not.toContain('Edited');
  draft.edit(rules('/'));
  await view.shows(/Draft Edited.*Draft saved/);
  await goLive(rules('/'));
  expect(await view.shows('Shipped')).not.toMatch(/Edited|Copy ticket/);
  await goLive(rules('/x'));
  expect(await view.shows(/Edited.*Copy ticket.*Rolled back.*add “Disallow: \/” for GPTBot/)).not.toMatch(
    /has changed|Shipped/,
  );

  await goLive('User-agent: *\nDisallow: /a\n');
  await view.click('Bring the change in');
  await view.shows(/1 conflict.*URLs such as \/x, for GPTBot.*The live file: allowed/);
  await view.click('My draft', 'label');
  await view.click('Merge as chosen');
  await view.shows('Merged with the live file');
  expect(await view.capture('Download')).toBe(rules('/'));
});

test('the ticket has code for Next.js once that is ticked', async () => {
  const { view, draft } = await draftOf(RULES);
  draft.edit(`${RULES}Disallow: /a\n`);
  await view.click('More actions');
  await view.click('Ticket with code for Next.js');
  expect(await view.capture('Copy ticket')).toContain('app/robots.ts');
});

test('each tool makes an ordinary edit, which one Undo takes back', async () => {
  const { view, openTool } = await draftOf('User-agent: *\nDisallow: /cart\nDisallow: /cart/x\n');
  await openTool('AI policy');
  await view.click('Block AI training');
  await view.shows(
    /No other bot’s rules, Crawl-delay or signals change.*Nothing would change for Googlebot. The whole site would be blocked for all \d+ AI training bots/,
  );
  await view.shows(/^Block/, '.switch [aria-pressed=true]');
  expect(await view.capture('Copy a paragraph')).toMatch(/blocks .*GPTBot.*a request, not a lock/);
  await view.click('Undo');
  await view.shows('No edits');

  await openTool('Rules from examples');
  await view.fill('.examples label:first-child textarea', 'URL\n/a?size=1\n/b?size=2');
  await view.fill('.examples label:last-child textarea', '/a?size=1');
  await view.click('Write the rules');
  await view.shows('“/a?size=1” cannot be both');
  await view.fill('.examples label:last-child textarea', '/a?pagesize=1');
  await view.click('Write the rules');
  await view.shows('blocked or kept as you asked');

  await openTool('Tidy');
  await view.shows(/Disallow: \/cart\/x Line 2 covers it/);
  await view.click('Remove it');
  await view.shows('Removed 1 rule');
  await view.click('Close Tidy');
  expect(await view.capture('Download')).toBe(
    'User-agent: *\nDisallow: /cart\nDisallow: /*?size=\nDisallow: /*&size=\n',
  );
  expect(await view.text()).not.toContain('Tidy');
});

test('neither an error nor a web page passes for the site’s file', async () => {
  const { view, goLive, openTool } = await draftOf(status(503));
  const disabled = () =>
    [...view.document.querySelectorAll('.page-header button:disabled')].map((each) => each.innerText);
  expect(await view.shows(/could not be read \(HTTP 503\).*nothing to compare/, 'main')).not.toMatch(/Checking|issue/);
  expect(disabled()).toEqual(['Tools', 'Download robots.txt']);
  await goLive(html());
  await view.shows('This is a web page');
  expect(disabled()).toEqual(['Tools', 'Download robots.txt']);
  await view.click('Start an empty file');
  await openTool('AI policy');
  await view.click('Block AI training');
  await view.shows('Written');
  expect(await view.capture('Download')).toMatch(/^# AI policy.*\nUser-agent: [^<]+$/);
});

test('marked URLs and failing key URLs land in the draft, which is weighed by the list', async () => {
  const { view, workbench, openTool } = await draftOf(RULES);
  await workbench.add('URL,Clicks\n/hats?size=1,3\n/shoes?size=2,2\n/private/best,90');
  for (const path of ['/hats?size=1', '/shoes?size=2']) workbench.site.marking.mark(path, 'block');
  await view.click('Write the rules');
  await view.shows(/would block 2 URLs with 5 clicks.*\/hats\?size=1.*3 URLs in your list/);
  await openTool('AI policy');
  await view.click('Block AI training');
  await view.shows(/would block the whole site: \d URLs for /);
  await view.click('Undo');

  await view.click('Add key URLs');
  await view.click('Add your list’s top');
  await view.shows('Key URLs by robots.txt: 3 with an issue, 1 OK');
  await view.click('Write rules to fix them');
  await view.shows('Write the rules');
  expect(view.document.querySelector('.examples textarea').value).toBe('');
  await view.click('Write the rules');
  await view.shows('Key URLs by robots.txt: no issues');
});

test('what a draft blocks stays in sight, however much more it allows', async () => {
  const paths = [...'abcdefg'].map((letter) => `/${letter}`);
  const { view, draft, workbench } = await draftOf(`User-agent: *\nDisallow: ${paths.join('\nDisallow: ')}\n`);
  await workbench.add(`URL,Clicks\n${paths.join(',10\n')},10\n/z,2`);
  draft.edit('User-agent: *\nDisallow: /z\n');
  await view.shows(
    /for Googlebot: 1 URL with 2 clicks would be blocked; 7 URLs with 70 clicks would be allowed.*Would be blocked.*Would be allowed.*Show 1 more/,
  );
  await view.shows('no issues (the home page only)');
});

test('a correction shows all that it blocks, and says why Audit’s may differ', async () => {
  const { view } = await draftOf(
    'User-agent: *\nDisallow: /a\nDisallow: /b\nDisallow: /c\nDisallow: /d\n\nUser-agent: Bingbot\nCrawl-delay: 5\n',
  );
  await view.shows(/(would block URLs such as \/[a-d] for Bingbot.*){4}Audit’s fix does so/);
});
