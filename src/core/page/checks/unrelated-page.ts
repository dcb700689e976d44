// Whether a redirect's end is plainly no successor of the URL. It goes by the two URLs alone.
import { bareHostname } from '../../urls/host-variants';

const LANGUAGE = '(/[a-z]{2}([-_][a-z]{2,4})?)?';
const TOPICS =
  'maintenance|under[-_]?construction|coming[-_]?soon|wartung|mantenimiento|onderhoud|consent|cookie[-_]?wall|cgi-sys/suspendedpage';

/** Only the top level and a language's count, since /services/maintenance/ is content. */
const INTERSTITIAL = new RegExp(
  `^${LANGUAGE}/(site[-_]?|under[-_]?|cookie[-_]?)?(${TOPICS})([-_]?(mode|page))?(/index)?(/|\\.\\w+)?$`,
  'i',
);
const ON_TOPIC = new RegExp(TOPICS, 'i');

const HOME_PAGE = new RegExp(`^${LANGUAGE}/?$`, 'i');
const NAME_OF_HOME_PAGE = new RegExp(
  `^${LANGUAGE}(/(index|default|home(page)?|start(seite)?|accueil|inicio)(\\.\\w+)?)?/?$`,
  'i',
);

/** What the end is, in words that follow "which is". */
export function unrelatedEnd(url: string, end: string): string | undefined {
  const [from, to] = [new URL(url), new URL(end)];
  if (INTERSTITIAL.test(to.pathname) && !ON_TOPIC.test(from.pathname)) return 'a maintenance or consent page';
  const isToHome = HOME_PAGE.test(to.pathname) && to.search === '' && bareHostname(url) === bareHostname(end);
  return isToHome && !NAME_OF_HOME_PAGE.test(from.pathname) ? 'the home page' : undefined;
}
