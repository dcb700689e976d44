import { count, formatNumber } from '../text/format';
import { capitalised } from '../text/join-sentences';
import { type Sentence, say, verbatim } from '../text/sentence';
import { type FaultyPage, HOME, type KeyPage, type PageFault } from './key-pages';
import { comesAndGoes } from './page-news';

const shown = (text: string): Sentence => [verbatim(text, 60)];

/** The verb for one page and for several, and what follows it. */
function predicateOf({ kind, status, host = '' }: PageFault): [one: string, many: string, rest: Sentence] {
  switch (kind) {
    case 'noindex':
      return ['is', 'are', say`noindex`];
    case 'error':
      return status ? ['returns', 'return', say`${status}`] : ['redirects', 'redirect', say`without end`];
    case 'login':
      return ['asks', 'ask', say`for a login`];
    case 'redirect':
      return ['redirects', 'redirect', say`to ${shown(host)}`];
    case 'canonical':
      return ['has its', 'have their', say`canonical on ${shown(host)}`];
    case 'redirects-to-blocked':
      return ['redirects', 'redirect', say`to a blocked URL`];
  }
}

function subjectOf(pages: readonly FaultyPage[]): Sentence {
  const { path } = pages[0]!;
  const first = path === HOME ? ['the home page'] : shown(path);
  return pages.length === 1 ? first : [...first, ` and ${count(pages.length - 1, 'more key page')}`];
}

/** The first page's fault, with all the pages that share it. */
export function describeFaults(pages: readonly FaultyPage[], remark = ''): Sentence {
  const first = pages[0]!.fault;
  const alike = pages.filter(
    ({ fault }) => fault.kind === first.kind && fault.status === first.status && fault.host === first.host,
  );
  const [one, many, rest] = predicateOf(first);
  const others = pages.length - alike.length;
  const more = others > 0 ? `; ${count(others, 'other key page fails', 'other key pages fail')} too` : '';
  return say`${capitalised(subjectOf(alike))} ${alike.length === 1 ? one : many} ${rest}${remark}${more}`;
}

/** A clause, to follow "Fixed:". */
export function describeFixedPages(pages: readonly FaultyPage[]): Sentence {
  if (pages.length > 1) return say`${subjectOf(pages)} no longer fail`;
  const { fault } = pages[0]!;
  const [one, , rest] = predicateOf(fault);
  const predicate = fault.kind === 'noindex' ? 'is no longer' : `no longer ${one}`;
  return say`${subjectOf(pages)} ${predicate} ${rest}`;
}

/** What is wrong with the pages now, with those that broke under our eyes first. Empty where nothing is. */
export function describeKeyPages(pages: readonly KeyPage[]): Sentence {
  const faulty = pages
    .flatMap((page) => (page.fault ? { ...page, fault: page.fault } : []))
    .sort((a, b) => Number(b.breaks.length > 0) - Number(a.breaks.length > 0));
  const [first] = faulty;
  if (!first) return [];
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
