import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Snapshots } from '../../core/crawl/judge-url';
import type { Snapshot } from '../../core/crawl/snapshot';
import type { Findings } from '../../core/lists/results';
import { paceFor } from '../../ui/engine/connect';
import { useAsync, useRerun } from '../../ui/use-async';
import { type Job, useJob } from '../../ui/use-job';
import { engine } from '../engine/client';
import type { ListInfo } from '../engine/list-calls';
import { type HostFiles, useHostFiles } from './use-host-files';
import type { SourceShelf } from './use-source-shelf';

/** Findings, with all that they were made from. */
export interface Judged extends Findings {
  infos: SourceShelf['infos'];
  info: ListInfo;
  bots: string[];
  snapshots: Snapshots;
}

export interface List {
  /** Of the list that the engine holds. */
  info?: ListInfo;
  /** Why the sources cannot make one list. */
  error?: string;
  /** Only ever of the present sources. It stays while a new bot, weight or file is being worked in. */
  judged?: Judged;
  isCurrent: boolean;
  hosts: HostFiles;
  judging: Job;
  /** Takes up again what was cancelled. */
  resume: () => void;
}

/** What the engine has been given. */
const sent = new WeakSet<Snapshot>();

/** The one list of URLs that every view works on. The URLs themselves stay in the worker. */
export function useList({ infos, active }: SourceShelf, weight: string | undefined, bots: string[]): List {
  const ids = active.map(({ id }) => id).filter((id) => infos.has(id));
  const combined = useAsync(
    (signal) => engine.combine(ids, weight, bots[0]!, paceFor(signal)),
    [infos, weight, bots[0]],
  );
  const info = combined.value;
  const hosts = useHostFiles(combined.latest?.toFetch);
  const { snapshots } = hosts;
  const judging = useJob();
  const [judged, setJudged] = useState<Judged>();
  const [tries, tryAgain] = useRerun();
  const running = useRef<{ info: ListInfo; bots: string[]; signal: AbortSignal } | undefined>(undefined);
  const isCurrent =
    judged !== undefined && judged.info === info && judged.bots === bots && judged.snapshots === snapshots;

  useLayoutEffect(() => {
    if (!info || isCurrent || (snapshots.size === 0 && info.toFetch.size > 0)) return;
    // Hosts that answer during a run wait for the next, or a steady trickle of them would let none finish.
    const run = running.current;
    if (run?.info === info && run.bots === bots && !run.signal.aborted) return;
    judging.start(async ({ signal, step }) => {
      running.current = { info, bots, signal };
      const renewed = [...snapshots.values()].filter((snapshot) => !sent.has(snapshot));
      for (const snapshot of renewed) sent.add(snapshot);
      const findings = await engine.judge(renewed, bots, paceFor(signal, step('Testing', true))).finally(() => {
        if (running.current?.signal === signal) running.current = undefined;
      });
      if (!signal.aborted) setJudged({ ...findings, infos, info, bots, snapshots });
    });
  }, [info, bots, snapshots, judged, tries]);

  return {
    info: combined.latest,
    error: combined.error,
    judged: judged?.infos === infos ? judged : undefined,
    isCurrent: isCurrent && !combined.isPending,
    hosts,
    judging,
    resume() {
      hosts.fetchAll();
      tryAgain();
    },
  };
}
