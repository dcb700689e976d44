import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { botTable } from '../scripts/bot-table';
import { ROOT } from '../scripts/build';
import { issueTable } from '../scripts/issue-table';

const DOCS = readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const anchorsIn = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(['README.md', 'CHANGELOG.md', ...DOCS])('the links and source paths in %s lead somewhere', (page) => {
  const text = read(page);
  const deadLinks = [...text.matchAll(/]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsIn(target).includes(anchor));
  });
  const deadPaths = [
    ...text.matchAll(/`((?:src|test|scripts|core|platform|state|background|popup)\/[\w./-]+)`/g),
  ].filter(([, path]) => !existsSync(join(ROOT, path)) && !existsSync(join(ROOT, 'src', path)));
  expect([...deadLinks, ...deadPaths].map(([whole]) => whole)).toEqual([]);
});

test('the README lists every page', () => {
  expect(DOCS.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});

test.each([
  ['docs/bots.md', botTable],
  ['docs/issues.md', issueTable],
])('%s is what `npm run docs` writes', (page, write) => {
  expect(read(page)).toBe(write());
});
