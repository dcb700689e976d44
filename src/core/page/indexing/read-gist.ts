import { hashOf } from '../../text/hash';
import { readableUrl } from '../../text/url-parts';
import { lastStepOf } from '../../urls/page-paths';
import type { Gist } from './facts';
import { countWords, headingOf, ownPassages, type PageContent, squeezed } from './page-content';
import type { PageElement } from './page-element';

const LONGEST_HEADING = 200;

export function gistOf(content: PageContent, elements: readonly PageElement[], url: string): Gist {
  const own = ownPassages(content);
  const text = squeezed([content.title, ...own.map((passage) => passage.text)].join(' '));
  // An error page often repeats the URL that was asked for.
  const { href, pathname } = new URL(url);
  const echoes = lastStepOf(url) ? [href, pathname, readableUrl(pathname)] : [];
  return {
    heading: headingOf(content).slice(0, LONGEST_HEADING),
    words: countWords(own),
    hash: hashOf(echoes.reduce((rest, echo) => rest.replaceAll(echo, ''), text)),
    hasScripts: elements.some(({ name }) => name === 'script'),
  };
}
