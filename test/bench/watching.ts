// A round of checks, and what it costs the badge meanwhile.

import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from '../../scripts/browser/wait-for';
import { text } from '../../scripts/demo/server';
import { startExtension } from '../harness/extension';
import { madeUpRobots } from '../harness/inputs';
import { navigationToBadge } from './browsing';
import { stopwatch } from './in-page';
import { median, ms, SETTLE_MS, timed, times, UNWATCHED } from './measure';

const SERVER_WAIT_MS = 40;

export async function watchingRows(row, name, server) {
  const extension = await startExtension(name, UNWATCHED);
  const browsed = server.site(madeUpRobots(2000));
  const { tabId } = await extension.open(`${browsed}/`);
  let visits = 0;
  const badgeTime = () => {
    const [folder, badge] = ++visits % 2 ? ['private', '✕'] : ['open', '✓'];
    return extension.api(navigationToBadge, tabId, `${browsed}/${folder}/${visits}`, badge);
  };
  const checkedSince = async (time) =>
    (await extension.inStore('user-data', 'checks', (records) => records.getAll())).filter(
      ({ checkedAt }) => checkedAt >= time,
    ).length;

  const board = await extension.workbench();
  const rounds = [];
  for (const [added, all] of [
    [50, 50],
    [450, 500],
  ]) {
    const slowly =
      (at) =>
      (...exchange) =>
        setTimeout(text(madeUpRobots(60, at)), SERVER_WAIT_MS, ...exchange);
    await board.click('Add sites');
    await board.fill('textarea', Array.from({ length: added }, (_, at) => server.site(slowly(at))).join('\n'));
    await board.click('Watch these');
    await board.shows(new RegExp(`${all} watched(?!.*Checking)`), 'main', 120_000);
    await waitFor(async () => (await checkedSince(1)) === all, 'the first round', 120_000);
    await board.click('Check all now');
    await board.shows('Checking');
    rounds.push(await timed(() => board.shows(/\d watched(?!.*Checking)/, 'main', 120_000)));
  }
  row(
    `Checking 50 and 500 watched sites, ${SERVER_WAIT_MS} ms a response`,
    name,
    rounds.map(ms).join(' and '),
    times(rounds[1] / rounds[0]),
    '',
  );

  await board.click('Export');
  const { time } = await stopwatch(board, /We saw/, () => board.click('Report', '[role=menuitem]'), 'dialog');
  row('A report on those 500 sites', name, ms(time), '', '');
  await board.click('Close');

  const sampleWhile = async (goesOn) => {
    const samples = [];
    while (await goesOn(samples)) samples.push(await sleep(SETTLE_MS).then(badgeTime));
    return samples;
  };
  const start = Date.now();
  await board.click('Check all now');
  await board.shows('Checking');
  await board.page.close();
  const during = await sampleWhile(async () => (await checkedSince(start)) < 500);
  const after = await sampleWhile((samples) => samples.length < during.length);
  row(
    'Navigation to badge during that round, beside after it',
    name,
    `${ms(median(during))} beside ${ms(median(after))}`,
    times(median(during) / median(after)),
    '1.1x',
  );
  await extension.close();
}
