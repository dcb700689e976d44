// What a URL's path alone says of its page.
import { bareHostname } from './host-variants';

export const LANGUAGE_FOLDER = '(/[a-z]{2}([-_][a-z]{2,4})?)?';

const HOME_PAGE = new RegExp(`^${LANGUAGE_FOLDER}/?$`, 'i');
const NAME_OF_HOME_PAGE = new RegExp(
  `^${LANGUAGE_FOLDER}(/(index|default|home(page)?|start(seite)?|accueil|inicio)(\\.\\w+)?)?/?$`,
  'i',
);

/** The root, or a language's. */
export function isHomePage(url: string): boolean {
  const { pathname, search } = new URL(url);
  return search === '' && HOME_PAGE.test(pathname);
}

/** Also such as `/index.html` and `/?ref=ad`. */
export const isNameOfHomePage = (url: string): boolean => NAME_OF_HOME_PAGE.test(new URL(url).pathname);

const stepsOf = (url: string): string[] =>
  new URL(url).pathname
    .toLowerCase()
    .replace(/(\/index)?\.(html?|php|aspx?)$/, '')
    .split('/')
    .filter(Boolean);

export const lastStepOf = (url: string): string => stepsOf(url).at(-1) ?? '';

const VERSION_STEP = /^(print|amp|pdf|page|p|\d{1,3})$/;

/** Whether a URL is another spelling, a print version, a further page or a variant of a page, by their paths. */
export function isVersionOf(url: string, page: string): boolean {
  if (isNameOfHomePage(page)) return isNameOfHomePage(url) || /^page\/\d+$/.test(stepsOf(url).slice(-2).join('/'));
  const name = lastStepOf(page);
  const steps = stepsOf(url);
  const at = steps.findLastIndex((step) => step === name || step.startsWith(`${name}-`));
  return at !== -1 && steps.slice(at + 1).every((step) => VERSION_STEP.test(step));
}

export const leadsToHomePage = (url: string, target: string): boolean =>
  isHomePage(target) && bareHostname(url) === bareHostname(target) && !isNameOfHomePage(url);
