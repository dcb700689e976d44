import { pageEntry } from '../issues/page-issues';
import { count, formatNumber } from '../text/format';
import { type Sentence, say, verbatim } from '../text/sentence';
import { type FaultyPage, HOME, type KeyPage, type PageFault } from './key-pages';
import { comesAndGoes } from './page-news';

const shown = (text: string): Sentence => [verbatim(text, 60)];

/** The issue's name, with the status or the host that the name does not give. */
function nameOf({ kind, status, host }: PageFault): Sentence {
  const { name } = pageEntry(kind);
  if (host) return say`${name} (${shown(host)})`;
  return status && status !== 404 ? say`${name}, status ${status}` : [name];
}

function subjectOf(pages: readonly FaultyPage[]): Sentence {
  const { path } = pages[0]!;
  const first = path === HOME ? ['the home page'] : shown(path);
  return pages.length === 1 ? first : [...first, ` and ${count(pages.length - 1, 'more key URL')}`];
}

/** The first page's fault, with all the pages that share it. */
export function describeFaults(pages: readonly FaultyPage[], remark = ''): Sentence {
  const first = pages[0]!.fault;
  const alike = pages.filter(
    ({ fault }) => fault.kind === first.kind && fault.status === first.status && fault.host === first.host,
  );
  const others = pages.length - alike.length;
  const more = others > 0 ? `; ${count(others, 'other key URL fails', 'other key URLs fail')} too` : '';
  return say`${nameOf(first)}: ${subjectOf(alike)}${remark}${more}`;
}

/** A clause, to follow "Fixed:". */
export function describeFixedPages(pages: readonly FaultyPage[]): Sentence {
  const { kind } = pages[0]!.fault;
  const issues = pages.every(({ fault }) => fault.kind === kind) ? `“${pageEntry(kind).name}”` : 'the issues';
  return say`${issues} on ${subjectOf(pages)}`;
}

/** What is wrong with the pages now, with those that broke under our eyes first. Empty where nothing is. */
export function describeKeyPages(pages: readonly KeyPage[]): Sentence {
  const faulty = pages
    .flatMap((page) => (page.fault ? { ...page, fault: page.fault } : []))
    .sort((a, b) => Number(b.breaks.length > 0) - Number(a.breaks.length > 0));
  const [first] = faulty;
  if (!first) return [];
  if (comesAndGoes(first)) return describeFaults(faulty, ', on and off');
  if (first.isUnsure) return describeFaults(faulty, ', as last seen');
  // A block comes from the file, so the page's record does not say when it began.
  const isFromTheFirst = first.breaks.length === 0 && first.fault.kind !== 'blocked';
  return describeFaults(faulty, isFromTheFirst ? ', as when first checked' : '');
}

/** For the board's column. Empty before any page has been checked. */
export function countKeyPages(pages: readonly KeyPage[]): string {
  const failing = pages.filter(({ fault }) => fault).length;
  const unsure = pages.filter(({ fault, isUnsure }) => !fault && isUnsure).length;
  const passing = pages.length - failing - unsure;
  return [
    failing > 0 && count(failing, 'fails', 'fail'),
    passing > 0 && count(passing, 'passes', 'pass'),
    unsure > 0 && `${formatNumber(unsure)} unknown`,
  ]
    .filter(Boolean)
    .join(', ');
}
