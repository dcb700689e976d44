import type { Hop, Load } from './facts';

export const isTemporary = ({ status }: Hop): boolean => status === 302 || status === 303 || status === 307;

/** "301 → 302 → ", to be followed by the end. */
export const statusesOf = ({ hops }: Load): string => hops.map(({ status }) => `${status} → `).join('');
