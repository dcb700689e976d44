import { count, formatNumber } from '../text/format';
import { plainText, verbatim } from '../text/sentence';
import { type FaultyPage, HOME, type KeyPage, type PageFault } from './key-pages';
import { comesAndGoes } from './page-news';

const shown = (text: string): string => plainText([verbatim(text, 60)]);

/** The verb for one page and for several, and what follows it. */
function predicateOf({ kind, status, host = '' }: PageFault): [one: string, many: string, rest: string] {
  switch (kind) {
    case 'noindex':
      return ['is', 'are', 'noindex'];
    case 'error':
      return status ? ['answers', 'answer', String(status)] : ['redirects', 'redirect', 'without end'];
    case 'login':
      return ['asks', 'ask', 'for a login'];
    case 'redirect':
      return ['redirects', 'redirect', `to ${shown(host)}`];
    case 'canonical':
      return ['has its', 'have their', `canonical on ${shown(host)}`];
    case 'redirects-to-blocked':
      return ['redirects', 'redirect', 'to a blocked URL'];
  }
}

function subjectOf(pages: readonly FaultyPage[]): string {
  const { path } = pages[0]!;
  const first = path === HOME ? 'The home page' : shown(path);
  return pages.length === 1 ? first : `${first} and ${count(pages.length - 1, 'more key page')}`;
}

/** The first page's fault, with all the pages that share it. */
export function describeFaults(pages: readonly FaultyPage[], remark = ''): string {
  const [alike] = Map.groupBy(pages, ({ fault }) => predicateOf(fault).join()).values();
  const [one, many, rest] = predicateOf(pages[0]!.fault);
  const others = pages.length - alike!.length;
  const more = others > 0 ? `; ${count(others, 'other key page fails', 'other key pages fail')} too` : '';
  return `${subjectOf(alike!)} ${alike!.length === 1 ? one : many} ${rest}${remark}${more}`;
}

export function describeMendedPages(pages: readonly FaultyPage[]): string {
  const { fault } = pages[0]!;
  const [one, , rest] = predicateOf(fault);
  if (pages.length > 1) return `${subjectOf(pages).replace(/^The/, 'the')} no longer fail`;
  const predicate = fault.kind === 'noindex' ? 'is no longer' : `no longer ${one}`;
  return `${subjectOf(pages).replace(/^The/, 'the')} ${predicate} ${rest}`;
}

/** What is wrong with the pages now, with those that broke under our eyes first. Empty where nothing is. */
export function describeKeyPages(pages: readonly KeyPage[]): string {
  const faulty = pages
    .flatMap((page) => (page.fault ? { ...page, fault: page.fault } : []))
    .sort((a, b) => Number(b.breaks.length > 0) - Number(a.breaks.length > 0));
  const [first] = faulty;
  if (!first) return '';
  if (comesAndGoes(first)) return describeFaults(faulty, ' on and off');
  if (first.isUnsure) return describeFaults(faulty, ', as last seen');
  return describeFaults(faulty, first.breaks.length === 0 ? ', as when first checked' : '');
}

/** For the board's column. Empty before any page has been checked. */
export function countKeyPages(pages: readonly KeyPage[]): string {
  const failing = pages.filter(({ fault }) => fault).length;
  const unsure = pages.filter(({ fault, isUnsure }) => !fault && isUnsure).length;
  const passing = pages.length - failing - unsure;
  return [
    failing > 0 && count(failing, 'fails', 'fail'),
    passing > 0 && count(passing, 'passes', 'pass'),
    unsure > 0 && `${formatNumber(unsure)} not seen`,
  ]
    .filter(Boolean)
    .join(', ');
}
