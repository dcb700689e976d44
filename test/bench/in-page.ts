import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

export const TABLE_READY = /1–50 of/;

export async function freshWorkbench(extension, site, view = '#urls') {
  await extension.closeTabs();
  const opened = await extension.workbench(site, view);
  await opened.shows('robots.txt 200');
  await sleep(300);
  return opened;
}

/** Add data must be open, so that the click on it is not timed. */
export const choose = async (view, path) =>
  (await view.page.waitForSelector('dialog input[type=file]')).uploadFile(path);

/** Starts a stopwatch in a view. It stops when the text matches, and notes the longest pause of the page until then. */
export async function stopwatch(view, pattern, action, selector = 'main', patience = 60_000) {
  await view.run(
    (win, source, query, longest) => {
      let start = 0;
      let beat = win.performance.now();
      let pause = 0;
      // The clock starts with the first thing that the user does.
      for (const type of ['click', 'change', 'keydown'])
        win.addEventListener(type, () => (start ||= win.performance.now()), { capture: true, once: true });
      win.stopwatch = new Promise((resolve, reject) => {
        const timer = win.setInterval(() => {
          const now = win.performance.now();
          if (start) pause = Math.max(pause, now - beat);
          beat = now;
          const text = win.document.querySelector(query)?.textContent ?? '';
          if (start && now - start > longest) reject(new Error(`No /${source}/ in: ${text.slice(0, 1000)}`));
          if (!start || !new RegExp(source).test(text)) return;
          win.clearInterval(timer);
          resolve({ time: now - start, pause });
        }, 4);
      });
    },
    pattern.source,
    selector,
    patience,
  );
  await action();
  // One call to the browser may take three minutes at most.
  const resultOrPause = (win) => Promise.race([win.stopwatch, new Promise((resume) => win.setTimeout(resume, 60_000))]);
  for (;;) {
    const result = await view.run(resultOrPause);
    if (result) return result;
  }
}

function treeMemory(rootPid) {
  const rows = execFileSync('ps', ['-eo', 'pid=,ppid='])
    .toString()
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const pids = new Set([rootPid]);
  for (const pid of pids) for (const [child, parent] of rows) if (parent === pid) pids.add(child);
  let bytes = 0;
  for (const pid of pids) {
    try {
      bytes += 1024 * Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
    } catch {
      // The process has ended.
    }
  }
  return bytes;
}

/** How far the private memory of all the browser's processes rose during `work`. Linux only. */
export async function peakGrowth(browser, work) {
  if (process.platform !== 'linux') return work().then(() => Number.NaN);
  const { pid } = browser.process();
  const before = treeMemory(pid);
  let peak = before;
  const timer = setInterval(() => {
    peak = Math.max(peak, treeMemory(pid));
  }, 250);
  await work().finally(() => clearInterval(timer));
  return peak - before;
}
