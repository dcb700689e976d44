import * as v from 'valibot';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { mergeInto } from '../../src/core/edit/merge';
import { deployOf } from '../../src/core/handover/deploy';
import { DraftSchema, liveFileOf } from '../../src/core/sites/draft';
import { atOnce } from '../../src/core/task';
import { createDraftAddition } from '../../src/state/draft/addition';
import { createDraft } from '../../src/state/draft/draft';
import { cloudflare } from '../core/cloudflare';
import { found, ORIGIN } from '../core/support';

const LIVE = 'User-agent: *\nDisallow: /a\n';
const plus = (...lines) => `${LIVE}${lines.join('\n')}\n`;
const [MINE, THEIRS, BOTH] = [
  plus('Disallow: /mine'),
  plus('Disallow: /new'),
  plus('Disallow: /mine', 'Disallow: /new'),
];
const AGAINST_MINE = plus('Allow: /mine/x');
const live = (text) => liveFileOf({ outcome: found(text) });
const settle = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

/** One site's stored draft, and the tabs and popups that share it. */
function site(stored = undefined) {
  const listeners = new Set<() => void>();
  const disk = { stored, saves: 0, tab, popup: () => createDraftAddition(ioFor({})) };
  function ioFor(own) {
    const store = {
      isLasting: true,
      read: async () => disk.stored,
      async save(draft) {
        if (own.isBroken) throw new Error('Disk full');
        Object.assign(disk, { stored: structuredClone(draft), saves: disk.saves + 1 });
        for (const listener of listeners) if (listener !== own.listener) setTimeout(listener);
      },
      onChanged(listener) {
        own.listener = listener;
        listeners.add(listener);
        return () => listeners.delete(listener);
      },
    };
    function warnBeforeClosing() {
      own.warns = true;
      return () => Object.assign(own, { warns: false });
    }
    return {
      store,
      warnBeforeClosing,
      now: () => 1000,
      deployOf: async (...texts) => atOnce(deployOf(...texts)),
      mergeInto: async (a, b, c, choices) => mergeInto(a, b, c, choices),
    };
  }
  function tab(liveText = LIVE) {
    const own = { isBroken: false, warns: false };
    return Object.assign(own, createDraft(disk.stored, live(liveText), ioFor(own)));
  }
  return disk;
}

const drafted = () => site({ text: MINE, base: LIVE });

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('an edit starts a draft, and taking it back ends it', () => {
  const disk = site();
  const tab = disk.tab();
  tab.edit(`${LIVE}\n`);
  expect([tab.status.value, disk.stored]).toEqual(['saved', { text: `${LIVE}\n`, base: LIVE }]);
  tab.edit(LIVE);
  expect([tab.status.value, disk.stored]).toEqual(['no-edits', undefined]);
});

describe('a shipped draft', () => {
  test.each([MINE, MINE.replaceAll('\n', '\r\n').trim()])(
    'is kept, and a draft again after a rollback: %j',
    (shipped) => {
      const disk = drafted();
      expect(disk.tab(shipped).status.value).toBe('shipped');
      const record = { ...disk.stored, origin: ORIGIN, savedAt: 1 };
      expect(v.parse(DraftSchema, record)).toEqual({ ...record, shippedAt: 1000 });
      const later = disk.tab(LIVE);
      expect([later.status.value, later.isBehind.value, disk.stored]).toEqual([
        'saved',
        false,
        { text: MINE, base: LIVE },
      ]);
    },
  );

  test('outlasts an edit that is taken back, and an outage', () => {
    const disk = drafted();
    const tab = disk.tab(MINE);
    tab.edit(`${MINE}#`);
    expect([tab.status.value, tab.isBehind.value]).toEqual(['saved', false]);
    tab.edit(MINE);
    tab.setLive(liveFileOf({ outcome: { kind: 'missing', status: 401 } }));
    expect(disk.stored).toMatchObject({ text: MINE, shippedAt: 1000 });
  });

  test('is told of a later change, but not of its own first part', async () => {
    const tab = drafted().tab(MINE);
    tab.setLive(live(BOTH));
    const partly = site({ text: BOTH, base: LIVE }).tab(MINE);
    await settle();
    expect([tab.isBehind.value, tab.text.value, partly.isBehind.value]).toEqual([true, MINE, false]);
    partly.setLive(live(LIVE));
    expect([partly.isBehind.value, partly.text.value]).toEqual([false, BOTH]);
  });

  test('is not fought over by tabs that hold different live files', async () => {
    const disk = drafted();
    disk.tab(LIVE);
    disk.tab(MINE);
    await settle(1000);
    expect(disk.saves).toBe(1);
  });
});

describe('a draft that is handed over', () => {
  test('waits, says what a partial deploy lacks, and is shipped once the live file means the same', async () => {
    const tab = site({ text: BOTH, base: LIVE }).tab();
    const stageWith = async (text) => {
      tab.setLive(live(text));
      await settle();
      return [tab.status.value, tab.content.value.missing, tab.isBehind.value];
    };
    expect([tab.handOver(), tab.status.value]).toEqual([BOTH, 'waiting']);
    expect(await stageWith(MINE)).toEqual(['partly-shipped', ['add “Disallow: /new” for *'], false]);
    expect(await stageWith(LIVE)).toEqual(['waiting', undefined, false]);
    expect(await stageWith('user-agent: *\r\ndisallow: /new\r\ndisallow: /mine\r\ndisallow: /a')).toEqual([
      'shipped',
      undefined,
      false,
    ]);
    expect(await stageWith(`${BOTH}Disallow: /later\n`)).toEqual(['saved', undefined, true]);
  });

  test('keeps a merge’s question open', async () => {
    const tab = drafted().tab(AGAINST_MINE);
    void tab.bringIn();
    await settle();
    tab.handOver();
    expect(tab.liveMerger.conflicts.value).toHaveLength(1);
  });

  test('no longer waits once it is edited', () => {
    const tab = drafted().tab();
    tab.handOver();
    tab.edit(BOTH);
    expect(tab.status.value).toBe('saved');
  });
});

describe('the lines that a CDN adds', () => {
  const [OLD, NEW] = [cloudflare('GPTBot'), cloudflare('GPTBot', 'CCBot')];

  test.each([MINE, NEW + MINE])('stay in front of an opened file, and out of the download', (opened) => {
    const tab = site().tab(OLD + LIVE);
    tab.edit(opened);
    expect([tab.text.value, tab.handOver()]).toEqual([OLD + MINE, MINE]);
  });

  test.each([
    [OLD, NEW],
    [OLD, ''],
    ['', NEW],
  ])('follow the live file with no merge: %#', async (before, after) => {
    const tab = site({ text: before + MINE, base: before + LIVE }).tab(after + LIVE);
    await settle();
    expect([tab.text.value, tab.isBehind.value, tab.status.value]).toEqual([after + MINE, false, 'saved']);
  });

  test('do not keep a first file from being shipped, where they then go', () => {
    const notice = '# As a condition of accessing this website, you agree to these content signals.\n';
    const tab = site().tab(notice);
    tab.edit(MINE);
    expect(tab.handOver()).toBe(MINE);
    tab.setLive(live(MINE));
    expect([tab.status.value, tab.text.value]).toEqual(['shipped', MINE]);
  });
});

describe('bringing a change in', () => {
  test('can be undone by the button or in the editor, and the notice comes back', async () => {
    const tab = drafted().tab(THEIRS);
    const state = () => [tab.text.value, tab.isBehind.value];
    await tab.bringIn();
    expect(state()).toEqual([BOTH, false]);
    tab.undoMerge();
    expect(state()).toEqual([MINE, true]);
    tab.edit(BOTH);
    expect(state()).toEqual([BOTH, false]);
    tab.edit(MINE);
    expect(state()).toEqual([MINE, true]);
  });

  test('changes nothing until a conflict is settled, and drops the question if the draft is edited', async () => {
    const tab = drafted().tab(AGAINST_MINE);
    void tab.bringIn();
    await settle();
    expect([tab.liveMerger.conflicts.value.length, tab.text.value]).toEqual([1, MINE]);
    tab.edit(`${MINE}# more\n`);
    await settle();
    expect([tab.liveMerger.conflicts.value, tab.isBehind.value, tab.isMerging.value]).toEqual([undefined, true, false]);
    void tab.bringIn();
    await settle();
    tab.liveMerger.choose(['both']);
    await settle();
    expect([tab.text.value, tab.isBehind.value]).toEqual([expect.stringMatching(/mine\nAllow.*# more/s), false]);
  });
});

describe('a failed save', () => {
  async function failing() {
    const disk = site();
    const [tab, other] = [disk.tab(), disk.tab()];
    tab.isBroken = true;
    tab.edit(MINE);
    await settle();
    return { disk, tab, other };
  }

  test('warns before closing, and is tried until it works', async () => {
    const { disk, tab, other } = await failing();
    await settle(600_000);
    expect([tab.status.value, tab.saveFailure.value, tab.warns]).toEqual(['not-saved', 'Disk full', true]);
    tab.isBroken = false;
    await settle(30_001);
    expect([tab.status.value, tab.warns, disk.stored.text, other.text.value]).toEqual(['saved', false, MINE, MINE]);
  });

  test('is merged with what another tab saves, and outlasts its deletion', async () => {
    const { disk, tab, other } = await failing();
    other.edit(THEIRS);
    await settle(10);
    other.discard();
    await settle(10);
    expect(tab.text.value).toBe(BOTH);
    tab.isBroken = false;
    await settle(30_000);
    expect(disk.stored.text).toBe(BOTH);
  });

  test('overwrites neither tab where they conflict', async () => {
    const { disk, tab, other } = await failing();
    tab.isBroken = false;
    other.edit(AGAINST_MINE);
    await settle(60_000);
    expect([tab.text.value, disk.stored.text, tab.warns]).toEqual([MINE, AGAINST_MINE, true]);
    tab.otherTabMerger.choose(['ours']);
    await settle();
    expect([disk.stored.text, tab.warns]).toEqual([MINE, false]);
  });
});

describe('applying an edit to the draft', () => {
  test('starts a draft, which Undo ends', async () => {
    const disk = site();
    const popup = disk.popup();
    await popup.apply(LIVE, THEIRS);
    expect(disk.stored).toEqual({ text: THEIRS, base: LIVE });
    await popup.undo();
    expect([popup.status.value, disk.stored]).toEqual(['offered', undefined]);
  });

  test('reaches an open tab, and Undo keeps what was typed since', async () => {
    const disk = drafted();
    const [tab, popup] = [disk.tab(), disk.popup()];
    await popup.apply(LIVE, THEIRS);
    await settle(10);
    tab.edit(`${tab.text.value}Disallow: /typed\n`);
    await popup.undo();
    expect(disk.stored.text).toBe(`${MINE}Disallow: /typed\n`);
  });

  test('asks about a conflict, in Undo too', async () => {
    const disk = drafted();
    const popup = disk.popup();
    void popup.apply(LIVE, AGAINST_MINE);
    await settle();
    popup.merger.choose(['ours']);
    await settle();
    expect([popup.status.value, disk.stored.text]).toEqual(['declined', MINE]);

    await popup.apply(LIVE, THEIRS);
    disk.tab().edit(`${BOTH}Allow: /new/x\nDisallow: /new/x/y\n`);
    const typed = disk.stored.text;
    void popup.undo();
    await settle();
    expect([popup.merger.conflicts.value.length, disk.stored.text]).toEqual([1, typed]);
  });

  test('does not overwrite what was typed while a conflict waited', async () => {
    const disk = drafted();
    const popup = disk.popup();
    void popup.apply(LIVE, AGAINST_MINE);
    await settle();
    disk.tab().edit(BOTH);
    popup.merger.choose(['theirs']);
    await settle();
    expect([popup.error.value, disk.stored.text]).toEqual([expect.stringContaining('edited meanwhile'), BOTH]);
  });
});
