import { getOrInsertComputed } from '../../get-or-insert';
import { agentLines } from '../../robots/write-lines';
import { keysOf, signatureOf } from './merge-lists';
import {
  type Block,
  isAgent,
  isBlock,
  isDirective,
  type Line,
  note,
  type Outline,
  tokensOf,
  WHOLE_SITE,
} from './outline';

/** By token, all the rules and settings that are to stand under it, or `no-group`. */
export type Plans = Map<string, Line[] | 'no-group'>;

/**
 * Carries out the plans. A token that shares its group with others that are to differ gets a group of its own, headed
 * by its line among `agents`.
 */
export function regroup(outline: Outline, plans: Plans, agents: ReadonlyMap<string, Line>): Outline {
  const signatures = new Map(
    [...plans].map(([token, plan]) => [token, plan === 'no-group' ? plan : signatureOf(plan)]),
  );
  const homes = new Map<string, Block[]>();
  const siteWide = plans.has(WHOLE_SITE) ? keysOf(plans.get(WHOLE_SITE) as Line[]) : undefined;
  const stays = (line: Line): boolean => line.kind !== 'site-wide' || !siteWide || siteWide.has(line.key);

  function trimmed(block: Block): Outline {
    const tokens = tokensOf(block).filter((token) => plans.get(token) !== 'no-group');
    const owner = tokens.find((token) => !plans.has(token)) ?? tokens[0];
    if (owner === undefined) return block.body.filter((line) => !isDirective(line) && stays(line));
    const leaves = (line: Line): boolean => isAgent(line) && signatures.get(line.key) !== signatures.get(owner);
    const wanted = keysOf((plans.get(owner) as Line[] | undefined) ?? block.body);
    const head = block.head.filter((line) => !leaves(line) && stays(line));
    const home = {
      ...block,
      head,
      body: block.body.filter((line) => (isDirective(line) ? wanted.has(line.key) : stays(line))),
    };
    for (const token of tokensOf(home)) getOrInsertComputed(homes, token, () => []).push(home);
    return [home];
  }

  const result = outline.flatMap((part) => (isBlock(part) ? trimmed(part) : stays(part) ? [part] : []));
  const added = new Map<string, Block>();
  for (const [token, plan] of plans) {
    if (plan === 'no-group' || token === WHOLE_SITE) continue;
    const own = homes.get(token);
    if (own) {
      const present = keysOf(own.flatMap(({ body }) => body));
      own.at(-1)!.body = own.at(-1)!.body.concat(plan.filter(({ key }) => !present.has(key)));
    } else {
      const create = (): Block => ({ kind: 'block', key: `for ${token}`, head: [note('')], body: plan, runsInto: [] });
      const agent = agents.get(token) ?? { kind: 'agent', text: agentLines([token]), key: token };
      getOrInsertComputed(added, signatures.get(token)!, create).head.push(agent);
    }
  }
  const end = result.findLastIndex(isBlock) + 1 || result.length;
  return [...result.slice(0, end), ...added.values(), ...result.slice(end)];
}
