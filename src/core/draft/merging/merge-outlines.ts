import { getOrInsertComputed } from '../../get-or-insert';
import { keysOf, mapThree, mergeLists, type Three, withoutSurplus } from './merge-lists';
import {
  type Block,
  EMPTY_RULE,
  hasRule,
  isAgent,
  isBlock,
  isDirective,
  type Line,
  linesOf,
  type Outline,
  tokensOf,
} from './outline';

const textOf = (block: Block): string =>
  linesOf(block)
    .map(({ text }) => text)
    .join('\n');
const agentsOf = (block: Block): string => tokensOf(block).sort().join('\n');

/** Ways to recognise the same group in two versions, the most reliable first. */
const LIKENESSES: ((block: Block) => string[])[] = [(block) => [textOf(block)], (block) => [agentsOf(block)], tokensOf];

/** Gives each block the key of the base's block that it came from, or else one made of its agents. */
function assignKeys(blocks: Block[], base: Block[]): void {
  const unmatched = new Set(base);
  for (const signsOf of LIKENESSES) {
    const bySign = new Map<string, Block[]>();
    for (const old of [...unmatched].reverse())
      for (const sign of signsOf(old)) getOrInsertComputed(bySign, sign, () => []).push(old);
    for (const block of blocks) {
      for (const sign of block.key ? [] : signsOf(block)) {
        const old = bySign.get(sign)?.pop();
        if (!old || !unmatched.delete(old)) continue;
        block.key = old.key;
        break;
      }
    }
  }
  const repeats = new Map<string, number>();
  for (const block of blocks.filter(({ key }) => !key)) {
    const agents = agentsOf(block);
    repeats.set(agents, (repeats.get(agents) ?? 0) + 1);
    block.key = `new ${repeats.get(agents)} ${agents}`;
  }
  for (const [at, block] of blocks.entries()) if (!hasRule(block.body)) block.runsInto = [blocks[at + 1]?.key ?? ''];
}

function gainsDirective(base: Block, edited: Block): boolean {
  const old = keysOf([...base.body, EMPTY_RULE]);
  return edited.body.some((line) => isDirective(line) && !old.has(line.key));
}

function mergeBlock(key: string, versions: Three<Block | undefined>): Outline {
  const { ours, base, theirs } = versions;
  const survivor = base && !(ours && theirs) ? (ours ?? theirs) : undefined;
  // One side deleted the group that the other wrote in. The check of the verdicts then settles it.
  if (survivor && gainsDirective(base!, survivor)) return [survivor];
  const merged = (part: 'head' | 'body'): Line[] => mergeLists(mapThree(versions, (block) => block?.[part] ?? []));
  const head = merged('head');
  if (!head.some(isAgent)) return [...head, ...merged('body').filter((line) => !isDirective(line))];
  const runsInto = [ours, theirs].flatMap((block) => block?.runsInto ?? []);
  return [{ kind: 'block', key, head, body: survivor?.body ?? merged('body'), runsInto }];
}

/** A Sitemap line counts wherever it stands, so its copies are counted across groups. */
function withSiteWideOnce(outline: Outline, versions: Three<Outline>): Outline {
  const siteWide = (parts: Outline): Line[] => parts.flatMap(linesOf).filter(({ kind }) => kind === 'site-wide');
  const kept = new Set(withoutSurplus(siteWide(outline), mapThree(versions, siteWide), () => true));
  const stays = (line: Line): boolean => line.kind !== 'site-wide' || kept.delete(line);
  return outline.flatMap((part): Outline => {
    if (isBlock(part)) return [{ ...part, head: part.head.filter(stays), body: part.body.filter(stays) }];
    return stays(part) ? [part] : [];
  });
}

/** Merges the order of the groups, and then each group's lines, so that no line can land in another group. */
export function mergeOutlines(versions: Three<Outline>): Outline {
  const blocks = mapThree(versions, (outline) => outline.filter(isBlock));
  for (const [at, block] of blocks.base.entries()) block.key = `old ${at}`;
  assignKeys(blocks.ours, blocks.base);
  assignKeys(blocks.theirs, blocks.base);
  const byKey = mapThree(blocks, (each) => new Map(each.map((block) => [block.key, block])));
  const editedAndDeleted = blocks.base.filter((old) => {
    const left = [byKey.ours, byKey.theirs].flatMap((side) => side.get(old.key) ?? []);
    return left.length === 1 && textOf(left[0]!) !== textOf(old);
  });
  const versionsOf = ({ key }: Block): Three<Block | undefined> => mapThree(byKey, (each) => each.get(key));
  const merged = mergeLists(versions, new Set(editedAndDeleted)).flatMap((part) =>
    isBlock(part) ? mergeBlock(part.key, versionsOf(part)) : [part],
  );
  return withSiteWideOnce(merged, versions);
}
