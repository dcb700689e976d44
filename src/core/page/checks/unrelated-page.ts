// Whether a redirect's end is plainly no successor of the URL. It goes by the two URLs alone.
import { bareHostname } from '../../urls/host-variants';
import { isHomePage, isNameOfHomePage, LANGUAGE_FOLDER } from '../../urls/page-paths';

const TOPICS =
  'maintenance|under[-_]?construction|coming[-_]?soon|wartung|mantenimiento|onderhoud|consent|cookie[-_]?wall|cgi-sys/suspendedpage';

/** Only the top level and a language's count, since /services/maintenance/ is content. */
const INTERSTITIAL = new RegExp(
  `^${LANGUAGE_FOLDER}/(site[-_]?|under[-_]?|cookie[-_]?)?(${TOPICS})([-_]?(mode|page))?(/index)?(/|\\.\\w+)?$`,
  'i',
);
const ON_TOPIC = new RegExp(TOPICS, 'i');

export const leadsToHomePage = (url: string, target: string): boolean =>
  isHomePage(target) && bareHostname(url) === bareHostname(target) && !isNameOfHomePage(url);

/** What the end is, in words that follow "which is". */
export function unrelatedEnd(url: string, end: string): string | undefined {
  if (INTERSTITIAL.test(new URL(end).pathname) && !ON_TOPIC.test(new URL(url).pathname))
    return 'a maintenance or consent page';
  return leadsToHomePage(url, end) ? 'the home page' : undefined;
}
