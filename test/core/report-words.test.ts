import { describe, expect, test } from 'vitest';
import { issueUrlTable } from '../../src/core/audit/enclosures';
import { aiStance, clientParagraph } from '../../src/core/explain/ai-stance';
import { parseRobotsText } from '../../src/core/robots/parse';
import { paragraph } from '../../src/core/text/document';
import { documentMarkdown } from '../../src/core/text/document-markdown';
import { audited, enclosed, factsOf, fileOn, HEALTHY, markdownOf, paths, shown, summaryOf } from './audit-support';
import { ORIGIN } from './support';

const lists = ['URL,Clicks\n/garden/a,150\n/gone,50\n/shop,800'];
const GARDEN = `${HEALTHY}Disallow: /garden`;
const GONE = { '/gone': { status: 404 } };

describe('the headline', () => {
  test('gives the share of clicks that is lost, and one line’s part in it', async () => {
    const lost = 'of your search clicks cannot be crawled or indexed.';
    const audit = await audited(GARDEN, { lists, pages: GONE });
    expect(summaryOf(audit)).toBe(`Pages with 20% ${lost} One line in robots.txt causes most of that.`);
    expect(summaryOf(audit, { leftOut: [audit.issues[0]] })).toBe(`Pages with 5% ${lost}`);
    expect(summaryOf(await audited(GARDEN, { lists }))).toMatch(/15% .* causes all of that\.$/);
  });

  test('does not call a page lost that may yet be listed', async () => {
    const pages = { '/shop': { headers: { link: '<https://other.example/>; rel="canonical"' } } };
    expect(summaryOf(await audited(HEALTHY, { lists, pages }))).toMatch(/^Pages with 80% .* put them at risk\.$/);
  });

  test('names a worse issue than those that cost clicks', async () => {
    const keyUrls = [{ path: '/cart', mustBe: 'allowed', bots: ['Googlebot'] }];
    expect(summaryOf(await audited(HEALTHY, { lists, pages: GONE, keyUrls }))).toMatch(/The worst is “Blocked.*\/cart/);
  });
});

describe('an issue’s URLs', () => {
  const sitemap = paths('/garden/', 250);

  test('are all in the CSV, less those of what is left out', async () => {
    const audit = await audited(GARDEN, { lists, sitemap, pages: GONE });
    const rowsOf = (leftOut) => issueUrlTable(factsOf.get(audit), shown(audit, { leftOut })).rows;
    expect(rowsOf([])).toHaveLength(252);
    expect(rowsOf([audit.issues[0]])).toEqual([
      [1, 'High', 'Not found (404)', '', `${ORIGIN}/gone`, 50, 'returns 404'],
    ]);
    expect(markdownOf(audit)).toContain('All 251 URLs are in the CSV.');
  });

  test('are those that the audit kept once the lists have changed, and both files say so', async () => {
    const audit = await audited(GARDEN, { sitemap });
    const later = factsOf.get(await audited(GARDEN, { sitemap: paths('/garden/new-', 250) }));
    expect(enclosed(audit, {}, later).urls).toMatchObject([{ given: 100, total: 250 }]);
    const { rows } = issueUrlTable(later, shown(audit));
    expect([rows[0][4], rows.at(-1).at(-1)]).toEqual([`${ORIGIN}/garden/0`, '150 more URLs are no longer known.']);
    factsOf.set(audit, later);
    expect(markdownOf(audit)).toContain('The CSV has 100 of the 250 URLs.');
  });
});

test('a note for the client is on the first page, unless it is too long for that', async () => {
  const audit = await audited(GARDEN, { lists });
  const withNote = (text) => markdownOf(audit, { notes: [{ id: '', text }] });
  expect(withNote('Call us.')).toMatch(/Call us.*## Fix these first/s);
  expect(withNote('Call us. '.repeat(60))).toMatch(/## Fix these first.*Call us/s);
});

test('only an issue of pages has a cost, and the blocked URLs that were not requested are counted', async () => {
  expect(markdownOf(await audited(`${HEALTHY}Disallow: admin`))).not.toContain('What it costs');
  expect((await audited(GARDEN, { sitemap: paths('/garden/', 9) })).figures.alsoBlocked).toBe(9);
});

describe('the first page’s fixes', () => {
  const firstPage = (audit) => markdownOf(audit).split('## Issues')[0];

  test('do not open another host that a canonical names', async () => {
    const staging = 'https://staging.example.com';
    const pages = { '/shop': { headers: { link: `<${staging}/shop>; rel="canonical"` } } };
    const audit = await audited(HEALTHY, { lists, pages, hosts: [fileOn(staging, 'User-agent: *\nDisallow: /')] });
    expect(firstPage(audit)).not.toContain('Narrow or remove');
  });

  test('do not open a cart', async () => {
    const audit = await audited(HEALTHY, { lists: ['URL,Clicks\n/cart,1\n/shop,800'] });
    expect(firstPage(audit)).toMatch(/Blocked by robots.txt.* \| Keep the rule/);
  });
});

test('a copy of rules that must all stay out is no fix', async () => {
  const robots = `User-agent: *\nDisallow: /garden\n\nUser-agent: Bingbot\nCrawl-delay: 5`;
  const audit = await audited(robots, { lists });
  const copy = audit.issues.find(({ id }) => id.includes('drops-general-rules'));
  expect([copy.draftFix, copy.lines, copy.fix[0]]).toEqual([undefined, undefined, 'Do not copy ']);
});

test('a page that gave no clear result does not count as checked for its clicks', async () => {
  const audit = await audited(HEALTHY, { lists, pages: { '/gone': { status: 403 } } });
  expect(markdownOf(audit)).toContain('Not checked: 1 page that gave no clear result, with 5% of the clicks');
});

describe('what is said of AI bots', () => {
  const stances = aiStance(parseRobotsText('User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /'));

  test('names the few that matter', () => {
    const words = clientParagraph(stances);
    expect(words).toMatch(
      /^For AI training, robots.txt blocks GPTBot and 1 other bot, and allows .*ClaudeBot and \d+ other/,
    );
    expect(words).not.toMatch(/CCBot|Bytespider|Cloudflare/);
  });

  test('begins with what the server does, and tells a log from a test', () => {
    const evidence = {
      refusedInLog: ['OAI-SearchBot'],
      refusedInTest: ['PerplexityBot', 'GPTBot'],
      servedInTest: ['OAI-SearchBot', 'ChatGPT-User'],
      servedInLog: ['ClaudeBot'],
      strayingInLog: ['GPTBot'],
    };
    expect(clientParagraph(stances, evidence)).toMatch(
      /^The access log .* refuses OAI-SearchBot, .* our request as PerplexityBot, .*ClaudeBot got pages\. Our request as ChatGPT-User got.* GPTBot despite the block.*If the site is behind Cloudflare/,
    );
  });

  test('names Cloudflare’s setting that spares Googlebot', async () => {
    const managed =
      '# BEGIN Cloudflare Managed content\nUser-agent: GPTBot\nDisallow: /\n# END Cloudflare Managed Content\n';
    expect((await audited(managed + HEALTHY)).aiStance).toMatch(/In Cloudflare.*“Disallow AI Training”.*Googlebot/);
  });
});

test('a copy of the site that has been shut leaves the next audit complete', async () => {
  const copy = 'https://preview.example.com';
  const options = { lists: [`URL,Clicks\n${ORIGIN}/a,100\n${copy}/a,90`], hosts: [fileOn(copy, HEALTHY)] };
  const pages = { [`${copy}/a`]: { status: 403 } };
  const asked = {
    issues: [{ id: `duplicate-host ${copy}`, issue: 'duplicate-host', topic: 'hosts', severity: 'high' }],
  };
  expect((await audited(HEALTHY, { ...options, pages })).failed).toEqual(['pages']);
  expect((await audited(HEALTHY, { ...options, pages, earlier: [asked] })).failed).toEqual([]);
});

test('a page that has lost its clicks is graded by those that it had', async () => {
  const rows = `k1,1500,0,${ORIGIN}/garden/a,\nk2,50,50,${ORIGIN}/shop,${ORIGIN}/shop`;
  const audit = await audited(GARDEN, {
    lists: [`Keyword,Previous traffic,Current traffic,Previous URL,Current URL\n${rows}`],
  });
  expect(audit.issues[0]).toMatchObject({ issue: 'blocked', severity: 'critical' });
  expect(markdownOf(audit)).toContain('In the export’s earlier period, it had 1,500 visits.');
});

test('no line of a note becomes a heading or a list in Markdown', () => {
  const lines = ['# two', '- a', '1. b', '===', '12 URLs'].map(
    (line) => documentMarkdown({ title: [], blocks: [paragraph([line])] }).split('\n')[2],
  );
  expect(lines).toEqual(['\\# two', '\\- a', '1\\. b', '\\===', '12 URLs']);
});
