import { signal } from '@preact/signals';
import { expect, test, vi } from 'vitest';
import { createJob } from '../../src/state/job';
import { resource, revision, until } from '../../src/state/reactive';

test('work runs in turn, and one failure stops no other', async () => {
  const job = createJob();
  const order = [];
  void job.enqueue(() => new Promise((done) => setTimeout(() => done(order.push('slow')))));
  void job.enqueue(() => Promise.reject(new Error('No URLs.')), 'b.csv');
  expect(job.isRunning.value).toBe(true);
  await job.enqueue(async () => order.push('last'));
  expect([order, job.failures.value, job.isRunning.value]).toEqual([
    ['slow', 'last'],
    [{ name: 'b.csv', message: 'No URLs.' }],
    false,
  ]);
});

test('Cancel stops what runs and drops what waits, with no error and no late progress', async () => {
  const job = createJob();
  const waiting = vi.fn();
  void job.enqueue(async ({ step }) => {
    const { signal: cancelled, onProgress } = step('Reading');
    void onProgress(1, 4);
    await new Promise((done) => cancelled.addEventListener('abort', done));
    void onProgress(2, 4);
    step('Never');
  });
  const last = job.enqueue(waiting);
  await until(() => job.progress.value?.done === 1);
  job.cancel();
  await last;
  expect([job.progress.value, job.failures.value, job.wasCancelled.value, waiting.mock.calls]).toEqual([
    undefined,
    [],
    true,
    [],
  ]);
});

test('a resource cancels the run that a change overtakes, and drops its answer', async () => {
  const [slow, quick] = [Promise.withResolvers(), Promise.resolve(0)];
  const input = signal(slow.promise);
  const signals = [];
  const answer = resource((control) => {
    signals.push(control.signal);
    return input.value;
  });
  input.value = quick;
  await expect.poll(() => answer.value).toBe(0);
  slow.resolve(20);
  await new Promise(setImmediate);
  expect([answer.value, signals.map(({ aborted }) => aborted)]).toEqual([0, [true, false]]);
});

test('a burst of changes counts at once and at its end, and only under its key', () => {
  vi.useFakeTimers();
  let tell = null;
  const count = revision(
    (listener) => (tell = listener),
    ['site'],
    () => 'a',
    250,
  );
  for (const key of ['b', 'a', 'a', undefined]) tell({ topic: 'site', key });
  tell({ topic: 'draft', key: 'a' });
  expect(count.value).toBe(1);
  vi.advanceTimersByTime(1000);
  expect(count.value).toBe(2);
  vi.useRealTimers();
});
