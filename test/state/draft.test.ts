import * as v from 'valibot';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { DraftSchema, liveFileOf } from '../../src/core/draft/handover/draft';
import { followDeploy } from '../../src/core/draft/handover/follow-deploy';
import { mergeInto } from '../../src/core/draft/merge';
import { atOnce } from '../../src/core/task';
import { createDraftAddition } from '../../src/state/draft/addition';
import { createDraft } from '../../src/state/draft/draft';
import { cloudflare } from '../core/cloudflare';
import { found, ORIGIN } from '../core/support';

const LIVE = 'User-agent: *\nDisallow: /a\n';
const plus = (...lines) => `${LIVE}${lines.join('\n')}\n`;
const MINE = plus('Disallow: /mine');
const THEIRS = plus('Disallow: /new');
const BOTH = plus('Disallow: /mine', 'Disallow: /new');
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
      followDeploy: async (...facts) => atOnce(followDeploy(...facts)),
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

/** Gives the draft's status, what the live file lacks of it, and whether there is a live change to bring in. */
async function stageWith(tab, text) {
  tab.setLive(text === 404 ? liveFileOf({ outcome: { kind: 'missing', status: 404 } }) : live(text));
  await settle();
  return [tab.status.value, tab.content.value?.handover?.missing.join('; '), tab.isBehind.value];
}

const ADD_MINE = 'add “Disallow: /mine” for *';

describe('a draft that goes live without being handed over', () => {
  test.each([MINE, MINE.replaceAll('\n', '\r\n').trim(), `# Deployed\n${MINE}`])(
    'is shipped, and then rolled back in a later tab: %j',
    async (shipped) => {
      const disk = drafted();
      expect(await stageWith(disk.tab(), shipped)).toEqual(['shipped', '', false]);
      const record = { ...disk.stored, origin: ORIGIN, savedAt: 1 };
      expect(v.parse(DraftSchema, record)).toEqual(record);
      expect(await stageWith(disk.tab(LIVE), LIVE)).toEqual(['rolled-back', ADD_MINE, false]);
      expect(disk.stored).toMatchObject({ text: MINE, base: LIVE });
    },
  );

  test('outlasts an edit that is taken back, and an outage', async () => {
    const tab = drafted().tab(MINE);
    await settle();
    tab.edit(`${MINE}#`);
    expect([tab.status.value, tab.isBehind.value]).toEqual(['saved', false]);
    tab.edit(MINE);
    tab.setLive(liveFileOf({ outcome: { kind: 'missing', status: 401 } }));
    await settle();
    expect(tab.status.value).toBe('shipped');
  });

  test('counts in part only where that part came alone', async () => {
    const [alone, byChance] = [0, 1].map(() => site({ text: BOTH, base: LIVE }).tab());
    expect(await stageWith(byChance, `${MINE}Disallow: /other\n`)).toEqual(['saved', undefined, true]);
    expect(await stageWith(alone, MINE)).toEqual(['partly-shipped', 'add “Disallow: /new” for *', false]);
    expect([(await stageWith(alone, LIVE))[0], alone.isBehind.value, alone.text.value]).toEqual([
      'rolled-back',
      false,
      BOTH,
    ]);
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
  function handedOver(text = MINE, base = LIVE) {
    const tab = site({ text, base }).tab(base);
    expect([tab.handOver(), tab.status.value]).toEqual([text, 'waiting']);
    return tab;
  }

  test('says what a partial deploy lacks, and is shipped once all of it is live', async () => {
    const tab = handedOver(BOTH);
    expect(await stageWith(tab, MINE)).toEqual(['partly-shipped', 'add “Disallow: /new” for *', false]);
    const reordered = 'user-agent: *\r\ndisallow: /new*\r\ndisallow: /mine\r\ndisallow: /a';
    expect(await stageWith(tab, reordered)).toEqual(['shipped', '', false]);
    expect(await stageWith(tab, THEIRS)).toEqual(['rolled-back', ADD_MINE, false]);
    expect(await stageWith(tab, BOTH)).toEqual(['shipped', '', false]);
    expect((await stageWith(tab, 404))[0]).toBe('rolled-back');
  });

  test('is followed through live changes that are not its own, and their merges', async () => {
    const tab = handedOver();
    expect(await stageWith(tab, THEIRS)).toEqual(['waiting', '', true]);
    await tab.bringIn();
    expect([tab.status.value, tab.text.value]).toEqual(['waiting', BOTH]);
    expect(await stageWith(tab, `${BOTH}Disallow: /later\n`)).toEqual(['shipped', '', true]);
    await tab.bringIn();
    expect([tab.status.value, tab.isBehind.value]).toEqual(['shipped', false]);
  });

  test.each([[[MINE]], [[BOTH]], [[MINE, BOTH]]])(
    'keeps its rule when a rollback is brought in, after %j',
    async (deploys) => {
      const tab = handedOver();
      for (const text of deploys) {
        await stageWith(tab, text);
        if (tab.isBehind.value) await tab.bringIn();
      }
      expect(await stageWith(tab, `${THEIRS}Disallow: /later\n`)).toEqual(['rolled-back', ADD_MINE, true]);
      await tab.bringIn();
      expect([tab.status.value, tab.text.value.split('\n').sort()]).toEqual([
        'rolled-back',
        `${BOTH}Disallow: /later\n`.split('\n').sort(),
      ]);
      tab.handOver();
      expect(tab.status.value).toBe('waiting');
    },
  );

  test.each([
    [LIVE, MINE, plus('Disallow: /min'), '“/mine” is blocked for Googlebot, by Disallow: /min (line 3)'],
    [MINE, LIVE, `${MINE}Allow: /mine`, '“/mine” is allowed for Googlebot, by Allow: /mine (line 4)'],
    [
      MINE,
      LIVE,
      `${MINE}User-agent: Googlebot\nDisallow: /a`,
      '“/mine” is allowed for Googlebot, whose group has no rule for it',
    ],
  ])('is not shipped while other lines keep its own from working: %#', async (text, base, deployed, told) => {
    const tab = handedOver(text, base);
    expect([(await stageWith(tab, deployed))[0], tab.content.value.handover.overruled]).toEqual(['overruled', [told]]);
    expect((await stageWith(tab, `${text}User-agent: GPTBot\nDisallow: /`))[0]).toBe('shipped');
  });

  test('does not take the loss of a group for its own removal of a rule', async () => {
    const tab = handedOver(plus('User-agent: GPTBot', 'Disallow: /'), plus('User-agent: GPTBot', 'Disallow: /x'));
    expect((await stageWith(tab, LIVE))[2]).toBe(true);
  });

  test('stays shipped where it went live in other words', async () => {
    const tab = handedOver(plus('Disallow: /b/c', 'Disallow: /b'));
    expect((await stageWith(tab, plus('Disallow: /b')))[0]).toBe('shipped');
    expect((await stageWith(tab, plus('Disallow: /b', 'Disallow: /new')))[0]).toBe('shipped');
  });

  test.each([
    ['a tidied rule', LIVE, plus('Disallow: /a/b'), `# Noon\n${plus('Disallow: /a/b')}`],
    ['a comment', `# Ours\n${LIVE}`, LIVE, THEIRS],
    ['a removal', LIVE, MINE, 404],
  ])('%s is not shipped by another change of the file', async (_name, text, base, other) => {
    const tab = handedOver(text, base);
    expect([(await stageWith(tab, other))[0], (await stageWith(tab, text))[0]]).toEqual(['waiting', 'shipped']);
  });

  test('is not shipped by giving it up in a conflict, which can be undone', async () => {
    const tab = handedOver();
    await stageWith(tab, AGAINST_MINE);
    void tab.bringIn();
    await settle();
    tab.liveMerger.choose(['theirs']);
    await settle();
    expect([tab.status.value, tab.text.value, tab.canUndoMerge.value]).toEqual(['no-edits', AGAINST_MINE, true]);
    tab.undoMerge();
    expect([tab.status.value, tab.text.value]).toEqual(['waiting', MINE]);
  });

  test('keeps a merge’s question open', async () => {
    const tab = drafted().tab(AGAINST_MINE);
    void tab.bringIn();
    await settle();
    tab.handOver();
    expect(tab.liveMerger.conflicts.value).toHaveLength(1);
  });

  test('is still followed after an edit, which is not shipped with it', async () => {
    const tab = handedOver();
    tab.edit(BOTH);
    expect(tab.status.value).toBe('waiting');
    expect((await stageWith(tab, MINE))[0]).not.toBe('shipped');
    expect((await stageWith(tab, LIVE))[0]).toBe('rolled-back');
  });
});

describe('the lines that a CDN adds', () => {
  const OLD = cloudflare('GPTBot');
  const NEW = cloudflare('GPTBot', 'CCBot');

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

  test('do not keep a first file from being shipped, where they then go', async () => {
    const notice = '# As a condition of accessing this website, you agree to these content signals.\n';
    const tab = site().tab(notice);
    tab.edit(MINE);
    expect(tab.handOver()).toBe(MINE);
    await stageWith(tab, MINE);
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
    const tab = disk.tab();
    const other = disk.tab();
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
    const tab = disk.tab();
    const popup = disk.popup();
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
