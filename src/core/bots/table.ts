import type { Bot, Fact, Purpose } from './bot';

const documented = <Value>(value: Value): Fact<Value> => ({ value, evidence: 'documented' });
const reported = <Value>(value: Value): Fact<Value> => ({ value, evidence: 'reported' });

type Row = [name: string, purpose: Purpose, facts?: Partial<Bot> & { fallback?: string[] }];

/** Rows of one operator. A bot falls back to `*` unless its row says otherwise. */
function operatedBy(operator: string, shared: Partial<Bot>, rows: Row[]): Bot[] {
  return rows.map(([name, purpose, { fallback = ['*'], ...facts } = {}]) => ({
    name,
    operator,
    purpose,
    tokens: [name, ...fallback],
    chainEvidence: 'assumed',
    ...shared,
    ...facts,
  }));
}

const OBEYS = { obeys: documented('yes') } satisfies Partial<Bot>;
const SAID_TO_OBEY = { obeys: reported('yes') } satisfies Partial<Bot>;
const SAID_TO_IGNORE = { obeys: reported('not-always') } satisfies Partial<Bot>;
const NO_DELAY = { honoursDelay: documented(false) };
const POLITE = { ...OBEYS, honoursDelay: documented(true) };
const VIA_GOOGLEBOT = { fallback: ['Googlebot', '*'] };
const UNVERIFIED = { chainEvidence: 'unverified' } satisfies Partial<Bot>;

const GOOGLE_DOCS = 'developers.google.com/crawling/docs/';
const GOOGLE_ADS = { fallback: [], source: `${GOOGLE_DOCS}crawlers-fetchers/google-special-case-crawlers` };
const BING_LIST = 'bing.com/webmaster/help/which-crawlers-does-bing-use-8c184ec0';

export const BOTS: readonly Bot[] = [
  ...operatedBy(
    'Google',
    {
      ...OBEYS,
      ...NO_DELAY,
      chainEvidence: 'documented',
      source: `${GOOGLE_DOCS}crawlers-fetchers/google-common-crawlers`,
    },
    [
      ['Googlebot', 'search'],
      ['Googlebot-Image', 'search', VIA_GOOGLEBOT],
      ['Googlebot-Video', 'search', VIA_GOOGLEBOT],
      ['Googlebot-News', 'search', VIA_GOOGLEBOT],
      ['Google-InspectionTool', 'seo', { ...VIA_GOOGLEBOT, note: 'Has no effect on Search.' }],
      [
        'Storebot-Google',
        'search',
        { ...UNVERIFIED, obeys: documented('not-always'), source: `${GOOGLE_DOCS}changelog` },
      ],
      ['GoogleOther', 'other'],
      ['GoogleOther-Image', 'other', { fallback: ['GoogleOther', '*'] }],
      ['GoogleOther-Video', 'other', { fallback: ['GoogleOther', '*'] }],
      ['Google-CloudVertexBot', 'ai-user', { ...VIA_GOOGLEBOT, note: 'Crawls when the site’s owner asks for it.' }],
      [
        'Google-Extended',
        'ai-training',
        { obeys: documented('control'), chainEvidence: 'assumed', note: 'Governs Gemini, not Search.' },
      ],
      ['AdsBot-Google', 'ads', GOOGLE_ADS],
      ['AdsBot-Google-Mobile', 'ads', { ...GOOGLE_ADS, note: 'Whether it falls back to AdsBot-Google is unverified.' }],
      ['Mediapartners-Google', 'ads', GOOGLE_ADS],
      [
        'Google-Agent',
        'ai-user',
        { ...SAID_TO_IGNORE, tokens: [], chainEvidence: 'reported', source: `${GOOGLE_DOCS}changelog` },
      ],
    ],
  ),
  ...operatedBy('Microsoft', { runEnder: 'any-record', source: BING_LIST }, [
    [
      'Bingbot',
      'search',
      {
        ...POLITE,
        ...UNVERIFIED,
        fallback: ['msnbot', '*'],
        longestDelay: 20,
        inheritsDelay: true,
        metaNames: ['bingbot'],
        source: 'blogs.bing.com/webmaster/2010/06/28/bing-crawler-bingbot-on-the-horizon',
      },
    ],
    [
      'msnbot',
      'search',
      {
        ...POLITE,
        note: 'Retired in 2010.',
        source: 'blogs.bing.com/webmaster/September-2010/Bingbot-is-coming-to-town',
      },
    ],
    ['msnbot-media', 'search', { ...UNVERIFIED, note: 'Probably retired.' }],
    ['adidxbot', 'ads', { ...SAID_TO_OBEY, ...UNVERIFIED }],
  ]),
  ...operatedBy(
    'Yandex',
    { ...NO_DELAY, runEnder: 'crawl-delay', source: 'yandex.com/support/webmaster/en/robot-workings/user-agent' },
    [
      ['YandexBot', 'search', { ...OBEYS, fallback: ['Yandex', '*'], chainEvidence: 'documented' }],
      ['YandexImages', 'search', { ...SAID_TO_OBEY, fallback: ['Yandex', '*'], chainEvidence: 'reported' }],
    ],
  ),
  ...operatedBy('Baidu', { source: 'Baidu’s FAQ, as reprinted at mikel.cn' }, [
    ['Baiduspider', 'search', SAID_TO_OBEY],
  ]),
  ...operatedBy('DuckDuckGo', { source: 'duckduckgo.com/duckduckgo-help-pages/results/' }, [
    ['DuckDuckBot', 'search', SAID_TO_OBEY],
    ['DuckAssistBot', 'ai-search', { ...OBEYS, note: 'Takes up a change after 72 hours.' }],
  ]),
  ...operatedBy('Yahoo', { source: 'help.yahoo.com/l/us/yahoo/search/webcrawler/slurp-02.html' }, [
    [
      'Slurp',
      'search',
      { ...POLITE, note: 'May be retired. Its old manual reads only the first group that names it.' },
    ],
  ]),
  ...operatedBy('Apple', { source: 'support.apple.com/en-us/119829' }, [
    [
      'Applebot',
      'search',
      { ...OBEYS, ...VIA_GOOGLEBOT, chainEvidence: 'reported', honoursDelay: reported(false), metaNames: ['applebot'] },
    ],
    ['Applebot-Extended', 'ai-training', { ...UNVERIFIED, obeys: reported('control') }],
  ]),
  ...operatedBy('Amazon', { honoursDelay: reported(false), source: 'developer.amazon.com/amazonbot' }, [
    ['Amazonbot', 'ai-training', { ...OBEYS, ...NO_DELAY }],
    [
      'Amzn-SearchBot',
      'ai-search',
      { ...SAID_TO_OBEY, ...UNVERIFIED, note: 'Reported to follow other search bots’ rules when not named.' },
    ],
    ['Amzn-User', 'ai-user', SAID_TO_IGNORE],
  ]),
  ...operatedBy('OpenAI', { source: 'developers.openai.com/api/docs/bots' }, [
    ['GPTBot', 'ai-training', OBEYS],
    ['OAI-SearchBot', 'ai-search', { ...OBEYS, note: 'Takes up a change after about 24 hours.' }],
    ['ChatGPT-User', 'ai-user', { obeys: documented('not-always') }],
    ['OAI-AdsBot', 'ads', { ...UNVERIFIED, note: 'Visits only pages submitted as ads.' }],
  ]),
  ...operatedBy('Anthropic', { ...POLITE, source: 'privacy.claude.com, article 8896518' }, [
    ['ClaudeBot', 'ai-training'],
    ['Claude-SearchBot', 'ai-search'],
    ['Claude-User', 'ai-user'],
  ]),
  ...operatedBy('Perplexity', { source: 'docs.perplexity.ai/docs/resources/perplexity-crawlers' }, [
    ['PerplexityBot', 'ai-search', SAID_TO_OBEY],
    ['Perplexity-User', 'ai-user', SAID_TO_IGNORE],
  ]),
  ...operatedBy('Meta', { source: 'developers.facebook.com/docs/sharing/webmasters/crawler' }, [
    ['meta-externalagent', 'ai-training', SAID_TO_OBEY],
    ['meta-webindexer', 'ai-search', SAID_TO_OBEY],
    ['meta-externalfetcher', 'ai-user', SAID_TO_IGNORE],
    [
      'facebookexternalhit',
      'social',
      {
        obeys: documented('not-always'),
        honoursDelay: reported(false),
        note: 'May skip robots.txt for security checks.',
      },
    ],
    ['Facebot', 'social', { ...UNVERIFIED, honoursDelay: reported(false), note: 'May be retired.' }],
  ]),
  ...operatedBy('ByteDance', { source: 'github.com/ai-robots-txt/ai.robots.txt' }, [
    ['Bytespider', 'ai-training', { ...SAID_TO_IGNORE, note: 'Its purpose is known only from reports.' }],
  ]),
  ...operatedBy('Common Crawl', { source: 'commoncrawl.org/faqs' }, [
    ['CCBot', 'archive', { ...POLITE, note: 'Its archive feeds AI training.' }],
  ]),
  ...operatedBy('X', { source: 'developer.x.com/ja/docs/tweets/optimize-with-cards/guides' }, [
    ['Twitterbot', 'social', OBEYS],
  ]),
  ...operatedBy('LinkedIn', { source: 'A Post Inspector error, as reported at news.lavx.hu' }, [
    ['LinkedInBot', 'social', { ...SAID_TO_OBEY, chainEvidence: 'reported' }],
  ]),
  ...operatedBy('Pinterest', { source: 'help.pinterest.com/en/business/article/pinterest-crawler' }, [
    ['Pinterestbot', 'social', OBEYS],
  ]),
  ...operatedBy('Slack', { source: 'api.slack.com/robots' }, [
    ['Slackbot-LinkExpanding', 'social', { ...SAID_TO_IGNORE, tokens: [], chainEvidence: 'reported' }],
  ]),
  ...operatedBy('Ahrefs', { ...POLITE, source: 'ahrefs.com/robot' }, [
    ['AhrefsBot', 'seo'],
    ['AhrefsSiteAudit', 'seo', { note: 'The site’s owner can tell it to skip robots.txt.' }],
  ]),
  ...operatedBy('Semrush', { source: 'semrush.com/bot' }, [
    ['SemrushBot', 'seo', { ...OBEYS, honoursDelay: reported(true), longestDelay: 10 }],
  ]),
  ...operatedBy('Majestic', { source: 'majestic12.co.uk/projects/dsearch/wiki' }, [
    ['MJ12bot', 'seo', { ...POLITE, longestDelay: 30 }],
  ]),
  ...operatedBy('Screaming Frog', { source: 'screamingfrog.co.uk/guides/robots-txt' }, [
    [
      'Screaming Frog SEO Spider',
      'seo',
      { ...OBEYS, ...VIA_GOOGLEBOT, chainEvidence: 'documented', note: 'Its user can tell it to skip robots.txt.' },
    ],
  ]),
  ...operatedBy('Internet Archive', { source: 'beamtic.com/internet-archive-blocking' }, [
    [
      'ia_archiver',
      'archive',
      {
        ...SAID_TO_OBEY,
        operator: 'Alexa Internet',
        note: 'May be retired. Reported not to stop the Wayback Machine.',
      },
    ],
    ['archive.org_bot', 'archive', { ...SAID_TO_IGNORE, ...UNVERIFIED }],
  ]),
  ...operatedBy('IETF draft', { source: 'datatracker.ietf.org/doc/draft-kelley-aipref-training-preference-signal' }, [
    [
      '__usage_ai-training',
      'ai-training',
      {
        obeys: documented('control'),
        fallback: [],
        chainEvidence: 'reported',
        note: 'A proposal that few operators follow so far.',
      },
    ],
  ]),
];
