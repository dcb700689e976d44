import { type Entry, SEVERITY_LABELS } from '../src/core/issues/entry';
import { PAGE_ISSUES } from '../src/core/issues/page-issues';
import { SITE_ISSUES } from '../src/core/issues/site-issues';

const GRADES = { ...SEVERITY_LABELS, 'by-stakes': 'By stakes' };

/** When each variant holds. Only the checks know that, so the catalogue has no words for it. */
const CASES: Record<string, Record<string, string>> = {
  'needs-javascript': { blocked: 'if its scripts or data are blocked' },
  canonicalised: { 'to-home': 'if a deep page names the home page' },
  'large-html': { 'loses-content': 'if tags or most text come later' },
  'duplicate-host': { 'has-clicks': 'with 10 clicks or more' },
  'crawl-rate-dropped': { recovered: 'if it has recovered' },
  'blocked-urls-crawled': { 'before-rule': 'if the hits have stopped, and the rule may be newer than they are' },
  'bad-hreflang-target': { host: 'for a whole host' },
  'site-blocked': { partly: 'if only other search engines are' },
  'robots-unreachable': {
    'other-host': 'on another form of the host',
    'often-in-log': 'if a log shows over a tenth failing for a bot that brings visitors',
    'rarely-in-log': 'for other failures in a log',
  },
  'robots-error': { warning: 'for a warning', note: 'for a note' },
  'hosts-differ': {
    blocked: 'if one is wholly blocked',
    stricter: 'if one blocks more',
    harmless: 'if one has no file, or the site itself is blocked',
  },
  'sitemap-entries': { error: 'for a bad URL or `lastmod`' },
  'bot-refused': {
    unsure: 'if it has ended, or may hit only imitators',
    imitator: 'in a test of robots.txt alone, or of a search bot that firewalls can verify',
  },
  'bot-served-differently': { mild: 'for a redirect' },
  'errors-in-log': { unsure: 'if they have ended, or the bot brings no visitors', past: 'if both' },
  'missing-in-log': { unsure: 'if they have ended, or the bot brings no visitors', past: 'if both' },
  'wasted-crawling': { large: 'from 40% of verified hits', unproved: 'if not known to be a facet' },
  'ai-search-blocked': { stock: 'if a platform or CDN did it' },
};

function describeSeverity(id: string, entry: Entry): string {
  const { severity, variants = {}, atLeast, atMost, onHomePage, inSitemap, ifLinked } = entry;
  const cases = Object.entries(variants).map(([variant, grade]) => {
    const when = CASES[id]?.[variant];
    if (!when) throw new Error(`CASES does not say when the variant "${variant}" of "${id}" holds.`);
    return `${GRADES[grade]} ${when}`;
  });
  return [
    GRADES[severity],
    atLeast && `At least ${GRADES[atLeast]}`,
    atMost && `At most ${GRADES[atMost]}`,
    onHomePage && `${GRADES[onHomePage]} on the home page`,
    inSitemap && `${GRADES[inSitemap]} in a sitemap`,
    ifLinked && `At least ${GRADES[ifLinked]} if linked`,
    ...cases,
  ]
    .filter(Boolean)
    .join('. ');
}

function table(issues: Record<string, Entry>): string {
  const rows = Object.entries(issues).map(([id, entry]) => {
    const name = entry.isPerBot ? `${entry.name}†` : entry.name;
    return `| ${name} | ${entry.explanation} | ${entry.fix} | ${describeSeverity(id, entry)} |`;
  });
  return ['| Issue | Meaning | Fix | Severity |', '|---|---|---|---|', ...rows].join('\n');
}

export function issueTable(): string {
  return `# Issues

\`npm run docs\` writes this page from \`src/core/issues\`, which every view uses. [Indexing](indexing.md) and [Logs](logs.md#issues) say how
issues are detected.

## Severity

Notes are folded away and not counted. "By stakes" goes by all the URLs that share an issue and its cause, such as one rule:

| Severity | They include |
|---|---|
| Critical | The home page, a key URL, or half of the clicks or of the sitemaps |
| High | 5% of the clicks or of the sitemaps. Where neither is known, 80% of the linked pages that were checked |
| Medium | 2% of either, or 100 clicks or sitemap URLs |
| Low | Any URL with clicks, in a sitemap or a redirect map, or indexed according to Search Console |
| Note | None of these, so it is probably meant |

Fewer than 10 clicks count as no share. The sitemaps' share is estimated once a fair sample of 50 URLs is checked.

| Case | Cap |
|---|---|
| Carts, logins, accounts and site searches, unless they are key URLs | Low |
| A [stock rule](verdicts.md#platforms-and-cdns) that affects no clicks and under 5% of the sitemaps | Note |
| An issue marked †, unless a key URL names the bot | High for an ads bot, Medium for an AI search bot, Low for any other but a search engine's |
| A refusal that only a user-agent test shows | One step lower, down to Low |

## Pages

${table(PAGE_ISSUES)}

## Sites

${table(SITE_ISSUES)}
`;
}
