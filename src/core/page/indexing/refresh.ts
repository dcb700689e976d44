import { pageAddress } from '../../urls/web-url';
import { isSameAddress } from './canonical';
import type { PageEvidence } from './evidence';

const REFRESH = /^\s*[\d.]+(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))/is;

/** Where a refresh leads, read as HTML lays down. Undefined for one that only reloads. */
export function refreshTarget(content: string, base: string): string | undefined {
  const [, ...forms] = REFRESH.exec(content) ?? [];
  const address = forms.join('').trim();
  return address ? pageAddress(address, base) : undefined;
}

/** The other URL that a meta refresh or a Refresh header leads to. One in `<noscript>` is for visitors without scripts. */
export function findRefresh(url: string, { tags, response }: PageEvidence): string | undefined {
  const targets = [
    refreshTarget(response?.refreshHeader ?? '', url),
    ...tags
      .filter(({ kind, place, history }) => kind === 'refresh' && place !== 'noscript' && history !== 'carried')
      .map(({ value, base }) => refreshTarget(value, base)),
  ];
  return targets.find((target) => target && !isSameAddress(target, url));
}
