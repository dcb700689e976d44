import { afterAll, expect, test } from 'vitest';
import { showWorkbench } from '../harness/node-views';
import { startSites } from '../state/site-support';

const { server, serve, open } = await startSites();
afterAll(() => server.close());

const GOOGLE = 'Mozilla/5.0 (compatible; Googlebot/2.1)';
const CHOOSER = 'dialog + dialog';
const FIRST_ROWS = 'The log’s first rows';

async function withFile(text) {
  const { workbench } = await open(serve(() => ({})));
  const view = await showWorkbench(workbench);
  const add = async (content, name) => {
    await workbench.adding.addFiles([new File([content], name)]);
    workbench.adding.open();
  };
  const choose = (field, key) => view.fill(`select[name=log-${field}]`, key);
  const kinds = () => workbench.sources.records.value.map(({ name, kind }) => `${name} ${kind}`);
  await add(text, 'first');
  return { workbench, view, add, choose, kinds };
}

test('a refused file is read by the fields that the user picks, and so is the next of its format', async () => {
  const logOf = (page) => JSON.stringify({ was: page, wer: GOOGLE, ergebnis: 404 });
  const { workbench, view, add, choose, kinds } = await withFile(logOf('hats'));
  await view.shows('It is JSON, but not a log', 'dialog');
  await view.click('Read it as a log', 'dialog button');
  await view.shows('Choose where its URLs and user agents are', CHOOSER);
  expect(view.document.querySelector(`${CHOOSER} .primary`).disabled).toBe(true);
  await choose('request', 'was');
  await view.shows('/hats', CHOOSER);
  expect(view.rows(FIRST_ROWS)).toEqual([['/hats', '404', 'None', 'None', GOOGLE]]);
  await view.click('Read the log');
  await view.shows('1 bot hit', 'dialog');
  expect(workbench.address.view.value).toBe('logs');
  await add(logOf('caps'), 'second');
  expect(kinds()).toEqual(['first log', 'second log']);
});

test('a log that was taken for a list replaces that list, until the choices are forgotten', async () => {
  const { workbench, view, add, kinds } = await withFile(`/hats\t${GOOGLE}\n/caps\tMozilla/5.0 (X11)`);
  expect(kinds()).toEqual(['first table']);
  await view.click('Read it as a log', 'dialog button');
  await view.click('Read the log');
  await view.shows('1 bot hit · 1 visitor hit', 'dialog');
  await expect.poll(kinds).toEqual(['first log']);

  await add('/hats\t12\n/caps\t7', 'clicks');
  expect(kinds()).toEqual(['first log', 'clicks table']);
  await view.click('How it was read', 'summary');
  await view.click('Forget my choices');
  await expect.poll(() => workbench.sources.active.value.map(({ kind }) => kind)).toEqual(['table', 'table']);
});

test('a wrong choice says why, and loses and remembers nothing', async () => {
  const { workbench, view, kinds } = await withFile('Page,Title\n/hats,Hats\n/caps,Caps');
  await view.click('Read it as a log', 'dialog button');
  await view.shows('Choose where', CHOOSER);
  await view.fill('select[name=log-agent]', 'Title');
  await view.shows('Hats', `${CHOOSER} table`);
  await view.click('Read the log');
  await view.shows('No bot asks', CHOOSER);
  expect([kinds(), workbench.workspace.settings.value.logFields]).toEqual([['first table'], undefined]);
  await view.click('Back');
  await view.shows('2 URLs', 'dialog');
});

test.each([
  ['a PDF', '%PDF-1.7 a b c', 'It is not text'],
  ['a plain list', '/hats\n/caps', '2 URLs'],
])('%s is not offered as a log', async (_name, text, shown) => {
  const { view } = await withFile(text);
  expect(await view.shows(shown, 'dialog')).not.toContain('Read it as a log');
});
