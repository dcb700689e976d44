import type { Hop, Load } from './facts';

export const isTemporary = ({ status }: Hop): boolean => status === 302 || status === 303 || status === 307;

/** "301 → 302 → ", to be followed by the end. A loop is given for one turn. */
export function statusesOf({ hops, failure }: Load): string {
  const isRepeat = ({ url }: Hop, at: number): boolean => hops.findIndex((hop) => hop.url === url) < at;
  const shown = failure === 'redirect-loop' ? hops.filter((hop, at) => !isRepeat(hop, at)) : hops;
  return shown.map(({ status }) => `${status} → `).join('');
}
