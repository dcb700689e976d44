import type { Bot, Fact, Purpose } from './bot';
import { AMAZON, BING, COMMON_CRAWL, GOOGLE, MAJESTIC, NAVER, STANDARD, YANDEX } from './dialects';

const documented = <Value>(value: Value): Fact<Value> => ({ value, evidence: 'documented' });
const quoted = <Value>(value: Value): Fact<Value> => ({ value, evidence: 'quoted' });
const reported = <Value>(value: Value): Fact<Value> => ({ value, evidence: 'reported' });

type Row = [name: string, purpose: Purpose, facts?: Partial<Bot> & { fallback?: string[] }];

/** Rows of one operator. A bot falls back to `*`, and reads as RFC 9309 says, unless its row says otherwise. */
function operatedBy(operator: string, shared: Partial<Bot>, rows: Row[]): Bot[] {
  return rows.map(([name, purpose, { fallback = ['*'], ...facts } = {}]) => ({
    name,
    operator,
    purpose,
    tokens: [name, ...fallback],
    chainEvidence: 'assumed',
    dialect: STANDARD,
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
const GOOGLE_SPECIAL = { fallback: [], source: `${GOOGLE_DOCS}crawlers-fetchers/google-special-case-crawlers` };
const AI_LIST = 'github.com/ai-robots-txt/ai.robots.txt';
const GOOGLE_FETCHER = {
  obeys: documented('not-always'),
  tokens: [],
  source: `${GOOGLE_DOCS}crawlers-fetchers/google-user-triggered-fetchers`,
} satisfies Row[2];
const GOOGLE_UNDOCUMENTED = { ...UNVERIFIED, obeys: undefined, honoursDelay: undefined, source: AI_LIST };
const YANDEX_AI = {
  obeys: reported('control'),
  fallback: [],
  chainEvidence: 'reported',
  note: 'Keeps pages that YandexBot has indexed out of Yandex’s AI answers.',
} satisfies Row[2];
const SEEN_IN_LOGS = 'Its user agent';
const BING_LIST = 'bing.com/webmaster/help/which-crawlers-does-bing-use-8c184ec0';

export const BOTS: readonly Bot[] = [
  ...operatedBy(
    'Google',
    {
      ...OBEYS,
      ...NO_DELAY,
      dialect: GOOGLE,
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
        {
          obeys: documented('control'),
          chainEvidence: 'assumed',
          note: 'Governs Gemini’s training and grounding, not Search.',
          alsoEnds: 'Gemini’s grounding, so its answers no longer draw on the site',
        },
      ],
      ['AdsBot-Google', 'ads', GOOGLE_SPECIAL],
      [
        'AdsBot-Google-Mobile',
        'ads',
        { ...GOOGLE_SPECIAL, note: 'Whether it falls back to AdsBot-Google is unverified.' },
      ],
      ['Mediapartners-Google', 'ads', GOOGLE_SPECIAL],
      ['APIs-Google', 'other', { ...GOOGLE_FETCHER, note: 'Obeyed its own group until November 2026.' }],
      ['Google-Safety', 'other', { ...GOOGLE_FETCHER, source: GOOGLE_SPECIAL.source }],
      ['Google-Agent', 'ai-user', GOOGLE_FETCHER],
      ['Google-GeminiNotebook', 'ai-user', GOOGLE_FETCHER],
      ['Google-NotebookLM', 'ai-user', { ...GOOGLE_FETCHER, note: 'The former name of Google-GeminiNotebook.' }],
      ['Google-Read-Aloud', 'other', GOOGLE_FETCHER],
      ['FeedFetcher-Google', 'other', GOOGLE_FETCHER],
      ['Gemini-Deep-Research', 'ai-user', GOOGLE_UNDOCUMENTED],
      ['GoogleAgent-Mariner', 'ai-user', GOOGLE_UNDOCUMENTED],
    ],
  ),
  ...operatedBy('Microsoft', { dialect: BING, source: BING_LIST }, [
    [
      'Bingbot',
      'search',
      {
        ...POLITE,
        ...UNVERIFIED,
        fallback: ['msnbot', '*'],
        longestDelay: 20,
        inheritsDelay: true,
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
    ['BingPreview', 'other', UNVERIFIED],
    ['MicrosoftPreview', 'other', UNVERIFIED],
  ]),
  ...operatedBy(
    'Yandex',
    { ...NO_DELAY, dialect: YANDEX, source: 'yandex.com/support/webmaster/en/robot-workings/user-agent' },
    [
      ['YandexBot', 'search', { ...OBEYS, fallback: ['Yandex', '*'], chainEvidence: 'documented' }],
      ['YandexImages', 'search', { ...SAID_TO_OBEY, fallback: ['Yandex', '*'], chainEvidence: 'documented' }],
      ['YandexVideo', 'search', { ...SAID_TO_OBEY, fallback: ['Yandex', '*'], chainEvidence: 'documented' }],
      ['YandexAdditional', 'ai-search', YANDEX_AI],
      ['YandexAdditionalBot', 'ai-search', YANDEX_AI],
    ],
  ),
  ...operatedBy('Baidu', { source: 'Baidu’s FAQ, as reprinted at mikel.cn' }, [
    ['Baiduspider', 'search', { ...SAID_TO_OBEY, note: 'Some sources say that it takes the first matching rule.' }],
  ]),
  ...operatedBy('Naver', { dialect: NAVER, source: 'Naver’s guide for webmasters, as quoted elsewhere' }, [
    ['Yeti', 'search', { obeys: quoted('yes'), note: 'May take an HTML response as no file.' }],
  ]),
  ...operatedBy('Seznam', { source: 'Seznam’s help pages' }, [['SeznamBot', 'search', OBEYS]]),
  ...operatedBy('Huawei', { source: AI_LIST }, [['PetalBot', 'search', SAID_TO_OBEY]]),
  ...operatedBy('Sogou', { source: SEEN_IN_LOGS }, [['Sogou web spider', 'search', UNVERIFIED]]),
  ...operatedBy('Qihoo 360', { source: SEEN_IN_LOGS }, [['360Spider', 'search', UNVERIFIED]]),
  ...operatedBy('Brave', { source: 'search.brave.com/help/brave-search-crawler' }, [
    [
      'Bravebot',
      'search',
      {
        obeys: quoted('yes'),
        tokens: ['Googlebot', '*'],
        chainEvidence: 'quoted',
        note: 'Brave has no user agent or token of its own. It does not crawl what Googlebot may not.',
      },
    ],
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
    ['Applebot', 'search', { ...OBEYS, ...VIA_GOOGLEBOT, chainEvidence: 'quoted', honoursDelay: quoted(false) }],
    ['Applebot-Extended', 'ai-training', { ...UNVERIFIED, obeys: quoted('control') }],
  ]),
  ...operatedBy('Amazon', { dialect: AMAZON, honoursDelay: quoted(false), source: 'developer.amazon.com/amazonbot' }, [
    ['Amazonbot', 'ai-training', { ...OBEYS, ...NO_DELAY }],
    [
      'Amzn-SearchBot',
      'ai-search',
      {
        ...SAID_TO_OBEY,
        ...UNVERIFIED,
        mayFollow: [
          ['Amzn-SearchBot', 'Googlebot', '*'],
          ['Amzn-SearchBot', 'Bingbot', '*'],
        ],
        note: 'When not named, it follows other search bots’ rules. Amazon does not say which.',
      },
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
    ['ClaudeBot', 'ai-training', { formerNames: ['anthropic-ai', 'Claude-Web'] }],
    ['Claude-SearchBot', 'ai-search'],
    ['Claude-User', 'ai-user'],
  ]),
  ...operatedBy('Perplexity', { source: 'docs.perplexity.ai/docs/resources/perplexity-crawlers' }, [
    ['PerplexityBot', 'ai-search', SAID_TO_OBEY],
    ['Perplexity-User', 'ai-user', SAID_TO_IGNORE],
  ]),
  ...operatedBy('Mistral', { source: 'docs.mistral.ai/en/robots' }, [
    ['MistralAI-Training', 'ai-training', OBEYS],
    ['MistralAI-Index', 'ai-search', OBEYS],
    ['MistralAI-User', 'ai-user', OBEYS],
  ]),
  ...operatedBy('Meta', { source: 'developers.facebook.com/docs/sharing/webmasters/crawler' }, [
    ['meta-externalagent', 'ai-training', SAID_TO_OBEY],
    ['FacebookBot', 'ai-training', { ...SAID_TO_OBEY, source: AI_LIST }],
    ['meta-webindexer', 'ai-search', SAID_TO_OBEY],
    ['meta-externalfetcher', 'ai-user', SAID_TO_IGNORE],
    ['meta-externalads', 'ads'],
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
  ...operatedBy('ByteDance', { source: AI_LIST }, [
    ['Bytespider', 'ai-training', { ...SAID_TO_IGNORE, note: 'Its purpose is known only from reports.' }],
    ['TikTokSpider', 'ai-training', { note: 'Its purpose is known only from reports.' }],
  ]),
  ...operatedBy('Common Crawl', { dialect: COMMON_CRAWL, source: 'commoncrawl.org/faqs' }, [
    ['CCBot', 'ai-training', { ...POLITE, alsoFor: 'archive', note: 'Its archive feeds AI training.' }],
  ]),
  ...Object.entries({
    Ai2: ['AI2Bot', 'Ai2Bot-Dolma'],
    Cohere: ['cohere-training-data-crawler'],
    DeepSeek: ['DeepSeekBot'],
    Diffbot: ['Diffbot'],
    Hive: ['ImagesiftBot'],
    Huawei: ['PanguBot'],
    Timpi: ['Timpibot'],
    'Webz.io': ['omgili', 'omgilibot', 'Webzio-Extended'],
  }).flatMap(([operator, names]) =>
    operatedBy(
      operator,
      { source: AI_LIST },
      names.map((name) => [name, 'ai-training']),
    ),
  ),
  ...operatedBy('Cohere', { source: AI_LIST }, [['cohere-ai', 'ai-user']]),
  ...operatedBy('You.com', { source: AI_LIST }, [['YouBot', 'ai-search']]),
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
    ['SiteAuditBot', 'seo', { ...OBEYS, note: 'Runs Semrush’s site audits.' }],
  ]),
  ...operatedBy('Majestic', { dialect: MAJESTIC, source: 'majestic12.co.uk/projects/dsearch/wiki' }, [
    ['MJ12bot', 'seo', { ...POLITE, longestDelay: 20 }],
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
        isGeneral: true,
        note: 'A proposal that Google supports, reportedly as Google-Extended where that has no group. Bing is reported to follow in February 2027. Allow states consent; no group states nothing.',
      },
    ],
  ]),
];
