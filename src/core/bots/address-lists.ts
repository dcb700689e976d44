// Where operators publish the addresses of their bots. The lists change too often to be bundled.

export interface PublishedList {
  operator: string;
  url: string;
  bots: string[];
}

const listsOf = (operator: string, folder: string, files: Record<string, string[]>): PublishedList[] =>
  Object.entries(files).map(([file, bots]) => ({ operator, url: `https://${folder}/${file}.json`, bots }));

/** Google does not say which of its three lists each fetcher is in. */
const GOOGLE_FETCHERS = [
  'Google-Agent',
  'Google-GeminiNotebook',
  'Google-NotebookLM',
  'Google-Read-Aloud',
  'FeedFetcher-Google',
  'APIs-Google',
];

export const ADDRESS_LISTS: readonly PublishedList[] = [
  ...listsOf('Google', 'developers.google.com/static/crawling/ipranges', {
    'common-crawlers': [
      'Googlebot',
      'Googlebot-Image',
      'Googlebot-Video',
      'Googlebot-News',
      'Google-InspectionTool',
      'GoogleOther',
      'GoogleOther-Image',
      'GoogleOther-Video',
      'Google-CloudVertexBot',
      'Storebot-Google',
    ],
    'special-crawlers': [
      'AdsBot-Google',
      'AdsBot-Google-Mobile',
      'Mediapartners-Google',
      'Storebot-Google',
      'APIs-Google',
      'Google-Safety',
    ],
    'user-triggered-fetchers': GOOGLE_FETCHERS,
    'user-triggered-fetchers-google': GOOGLE_FETCHERS,
    'user-triggered-agents': GOOGLE_FETCHERS,
  }),
  ...listsOf('Microsoft', 'www.bing.com/toolbox', { bingbot: ['Bingbot'] }),
  ...listsOf('Apple', 'search.developer.apple.com', { applebot: ['Applebot'] }),
  ...listsOf('OpenAI', 'openai.com', {
    gptbot: ['GPTBot'],
    searchbot: ['OAI-SearchBot'],
    'chatgpt-user': ['ChatGPT-User'],
  }),
  ...listsOf('Anthropic', 'claude.com/crawling', { bots: ['ClaudeBot', 'Claude-User', 'Claude-SearchBot'] }),
  ...listsOf('Perplexity', 'www.perplexity.com', {
    perplexitybot: ['PerplexityBot'],
    'perplexity-user': ['Perplexity-User'],
  }),
  ...listsOf('DuckDuckGo', 'duckduckgo.com', { duckduckbot: ['DuckDuckBot'], duckassistbot: ['DuckAssistBot'] }),
  ...listsOf('Common Crawl', 'index.commoncrawl.org', { ccbot: ['CCBot'] }),
  ...listsOf('Mistral', 'mistral.ai', {
    'mistralai-user-ips': ['MistralAI-User'],
    'mistralai-index-ips': ['MistralAI-Index'],
  }),
];

export const LIST_OPERATORS: readonly string[] = [...new Set(ADDRESS_LISTS.map(({ operator }) => operator))];

export const hasAddressList = (bot: string): boolean => ADDRESS_LISTS.some(({ bots }) => bots.includes(bot));
