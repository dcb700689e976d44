import { afterAll, expect, test } from 'vitest';
import { showWorkbench } from '../harness/node-views';
import { page, startSites } from '../state/site-support';

const { server, serve, open } = await startSites();
afterAll(() => server.close());

test('the rail leads to each view, and marks the open one', async () => {
  const { workbench } = await open(serve(() => ({ '/': page('Home') })));
  const view = await showWorkbench(workbench);
  await view.click('Changes', 'nav a');
  await view.shows('Changes', 'nav [aria-current]');
  expect(workbench.address.view.value).toBe('changes');
});
