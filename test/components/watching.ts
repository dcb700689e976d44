// A workbench on screen, in a browser that watches some sites.
import { startNodeBrowser } from '../harness/node-browser';
import { showWorkbench } from '../harness/node-views';

export const RULES = 'User-agent: *\nDisallow: /private/\n';
export const CLOSED = 'User-agent: *\nDisallow: /\n';

/** `place` is what follows the `#` of its address. */
export async function showWatching(server, { sites = [], labels = [], origin = undefined, place }) {
  const browser = await startNodeBrowser(server);
  const workbench = await browser.openWorkbench(origin, place);
  await workbench.board.watch(sites, new Map(labels.map((label, at) => [sites[at], label])));
  await browser.runDueChecks();
  async function checkAll() {
    await workbench.board.check(sites);
    await browser.runDueChecks();
  }
  /** A new workbench at the same address. */
  async function reload() {
    const reloaded = await browser.openWorkbench(origin, browser.writePlace(workbench.address.move.value.place));
    return showWorkbench(reloaded);
  }
  return { browser, workbench, view: await showWorkbench(workbench), checkAll, reload };
}
