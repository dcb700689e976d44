import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PAGE_DOWNLOAD_LIMIT, PAGE_SIZE_LIMIT } from '../../src/core/page/indexing/page-protocol';
import { parseHtml } from '../../src/core/page/indexing/parse-html';
import { readHtml, readMarkup } from '../../src/core/page/indexing/read-html';
import { resourcesOf } from '../../src/core/page/indexing/read-resources';
import { joined, ORIGIN, runs } from './support';

const NOINDEX = '<meta name="ROBOTS" content="noindex">';
const canonical = (href = '/a') => `<link rel="canonical" href="${href}">`;
const read = (source, type = 'text/html') => readHtml(Buffer.from(source), type, `${ORIGIN}/dir/page`);
const tagsIn = (source, type) => read(source, type).markup.tags.map(({ place, value }) => `${value} in ${place}`);

describe('tags are where a browser puts them', () => {
  test.each([
    ['an implied head', `<title>A</title>${canonical()}<p>${NOINDEX}`, ['/a in head', 'noindex in body']],
    ['an image ends the head', `<head><img>${canonical()}</head>`, ['/a in body']],
    ['so does text', `<head>Warning: line 3${canonical()}</head>`, ['/a in body']],
    ['a byte order mark does not', `\ufeff<head>${canonical()}</head>`, ['/a in head']],
    ['nor does a tracker’s pixel', `<head><noscript><img src=/t></noscript>${canonical()}</head>`, ['/a in head']],
    ['between head and body', `<head></head>${canonical()}<body>`, ['/a in head']],
    ['a second head', `<body><head>${canonical()}</head>`, ['/a in body']],
    ['after the end', `<body></body></html>${NOINDEX}`, ['noindex in body']],
    [
      'noscript',
      `<noscript>${NOINDEX}</noscript><p><noscript>${canonical()}`,
      ['noindex in noscript', '/a in noscript'],
    ],
    ['a template', `<template><div>${NOINDEX}</div></template>${canonical()}`, ['/a in head']],
    ['comments', `<!-- ${NOINDEX} --><!--[if IE]>${NOINDEX}<![endif]--><!-->${canonical()}`, ['/a in head']],
    ['a script’s text', `<script><!-- <script></script>${NOINDEX} --></script>${canonical()}`, ['/a in head']],
    ['other text', `<title>${NOINDEX}</title><textarea>${NOINDEX}</textarea><iframe>${NOINDEX}</iframe>`, []],
    ['an svg that is left open', `<svg><style/><p>${NOINDEX}`, ['noindex in body']],
    ['entities', canonical('/?a=1&amp;b=&eacute;&#x41;&copy=2'), ['/?a=1&b=éA&copy=2 in head']],
    ['capitals and a repeated attribute', '<LINK REL=Canonical HREF=/a href=/b>', ['/a in head']],
    ['a refresh', '<meta http-equiv=Refresh content="0; URL=/new">', ['0; URL=/new in head']],
    ['a tag that is cut off', '<meta name=robots content="noindex', []],
  ])('%s', (_name, source, tags) => expect(tagsIn(source)).toEqual(tags));

  test('an element that closes itself does so only in XHTML', () => {
    const source = `<html><head><title/><script src="/a.js" />${NOINDEX}</head></html>`;
    expect(tagsIn(source, 'application/xhtml+xml')).toEqual(['noindex in head']);
    expect(tagsIn(source)).toEqual([]);
  });

  test('attributes give the language, and the reason to skip a canonical', () => {
    const { tags } = read('<link rel=alternate hreflang=de href=/de><link rel=canonical media href=/a>').markup;
    expect(tags).toMatchObject([{ language: 'de' }, { ignoredFor: 'media' }]);
  });

  test('no markup after a tag changes it, or makes the reader fail', () => {
    const names = ['head', 'body', 'table', 'td', 'svg', 'select', 'template', 'noscript', 'script', 'b', 'a', 'p'];
    const pieces = [...names.flatMap((name) => [`<${name}>`, `</${name}>`]), '<!--', '&', '\0', 'x', '"', '<frameset>'];
    fc.assert(
      fc.property(joined(pieces, 40), (soup) => {
        expect(tagsIn(NOINDEX + soup)).toEqual(['noindex in head']);
      }),
      runs(500),
    );
  });
});

test.each([
  ['', `${ORIGIN}/dir/page`],
  ['<base target=_top><base href="/shop/"><base href="/other/">', `${ORIGIN}/shop/`],
  ['<template><base href="/shop/"></template>', `${ORIGIN}/dir/page`],
  ['<base href="javascript:void 0">', `${ORIGIN}/dir/page`],
])('the base of %j', (source, base) => expect(read(source).markup.base).toBe(base));

describe('encodings', () => {
  const latin = (head) => Buffer.from(head + canonical('caf\xe9\x80'), 'latin1');
  const utf8 = (head) => head + canonical('café€');
  test.each([
    ['none stated', utf8(''), ''],
    ['meta charset', latin('<meta charset=windows-1252>'), 'text/html'],
    ['http-equiv', latin('<meta http-equiv=Content-Type content="text/html; charset=iso-8859-1">'), 'text/html'],
    ['late in the head', latin(`<style>${' '.repeat(3000)}</style><meta charset=latin1>`), 'text/html'],
    ['the header outranks the tag', latin('<meta charset=utf-8>'), 'text/html; Charset="ISO-8859-1"'],
    ['a mark outranks the header', Buffer.from(utf8('\ufeff'), 'utf16le'), 'text/html; charset=utf-8'],
    ['an unknown label', utf8(''), 'text/html; charset=none'],
    ['a tag in a comment', utf8('<!-- <meta charset=latin1> -->'), 'text/html'],
    ['an XML declaration', latin('<?xml version="1.0" encoding="windows-1252"?>'), 'application/xhtml+xml'],
  ])('%s', (_name, source, type) => expect(tagsIn(source, type)).toEqual(['café€ in head']));

  test('Shift_JIS', () => {
    const source = Buffer.from(canonical('\x93\xfa\x96\x7b'), 'latin1');
    expect(tagsIn(source, 'text/html;charset=shift_jis')).toEqual(['日本 in head']);
  });

  test('one that browsers refuse gives no tags', () => {
    expect(tagsIn(NOINDEX, 'text/html;charset=iso-2022-kr')).toEqual([]);
  });
});

test('the resources that the markup names', () => {
  const source = `<base href="/b/"><meta property="OG:image" content="share.png">
    <link rel="Stylesheet" href="a.css"><link rel=preload as=FONT href=a.woff2><link rel=preconnect href=/no>
    <script src=a.js></script><script type=module src=m.js></script>
    <script nomodule src=/no></script><script type=text/plain src=/no></script>
    <img srcset="1.png 1x, 2.png 2x" data-src=lazy.png><img src="data:,"><noscript><img src=/no></noscript>`;
  const named = (resources) => resources.map(({ url, kind }) => `${kind} ${url.replace(`${ORIGIN}/b/`, '')}`);
  expect(named(read(source).markup.resources)).toEqual([
    'script a.js',
    'script m.js',
    'style a.css',
    'share image share.png',
    'image 1.png',
    'image lazy.png',
  ]);
  expect(named(resourcesOf(parseHtml(source).elements, `${ORIGIN}/b/`))).toEqual([
    'script a.js',
    'script m.js',
    'style a.css',
    'font a.woff2',
    'image 1.png',
    'image lazy.png',
    'share image share.png',
  ]);
});

test.each([
  [`<h1>Members</h1><input type=password><footer>${'Terms '.repeat(900)}</footer>`, '', 'alone'],
  [`<h1>Sign in</h1><input type=password><div>${'Terms '.repeat(900)}</div>`, '', 'alone'],
  ['<header><input type=password></header><h1>Contact</h1>Call us.', '', 'among-content'],
  ['<title> Log\n in &amp; go</title><input type=PASSWORD>', 'Log in & go', 'alone'],
  [`<input type=password><script>${'code '.repeat(300)}</script>`, '', 'alone'],
  [`<input type=password>${'Hats '.repeat(300)}`, '', 'among-content'],
  ['<svg><title>Icon</title></svg><template><input type=password></template>', '', 'none'],
])('the title and login form of page %#', (source, title, loginForm) =>
  expect(read(source).markup.face).toEqual({ title, loginForm }),
);

test.each([
  ['<div id=root></div><noscript>Turn on scripts</noscript><script>let a</script>', 0, 0],
  ['<title>Not this</title><p>It’s <a href=/a>two-fold</a> · <a name=x>déjà</a> vu, 42</p>', 5, 1],
  ['<p>日本語 text</p>', 4, 0],
])('the words and links of page %#', (source, words, links) =>
  expect(read(source).markup.size).toEqual({ words, links }),
);

describe('limits', () => {
  const unclosedBold = Array.from({ length: 900 }, (_, at) => `<b id=${at}>`).join('');
  test.each([
    ['too many bytes', `<!--${'x'.repeat(PAGE_DOWNLOAD_LIMIT)}`],
    ['too deep', '<div>'.repeat(5000)],
    ['too many elements, made by repairs', `<p>${unclosedBold}${'<p>x'.repeat(5000)}`],
  ])('%s: what was read stands, and is marked as cut', (_name, rest) => {
    expect(read(NOINDEX + rest).markup).toMatchObject({ isCut: true, tags: [{ value: 'noindex' }] });
  });

  test('a long, untidy page is read whole', () => {
    const { markup } = read(`${'<div>'.repeat(600)}${'<p><a href=/a><b>x</a></b>'.repeat(10_000)}${NOINDEX}`);
    expect(markup).toMatchObject({ isCut: false, tags: [{ value: 'noindex' }] });
  });
});

test.each([
  ['a script', '', undefined, false],
  ['a noindex', NOINDEX, 'tags', true],
  ['most of the text', `<p>${'word '.repeat(500)}`, 'most-text', false],
])('past the first 2 MB stands %s', (_name, late, pastLimit, isCut) => {
  const { markup } = read(`<p>Some words<script>${'x'.repeat(PAGE_SIZE_LIMIT)}</script>${late}`);
  expect(markup).toMatchObject({ pastLimit, isCut, tags: [] });
});

test('the links are those that a crawler follows on the same host, once each', () => {
  const source = `<base href=/b/><a href=one#top>1</a><a href="one">1</a><map><area href=/two></map>
    <a href=/no rel="Nofollow">0</a><a href=https://other.example/no>0</a><a href=mailto:a@b.example>0</a><a>0</a>
    <template><a href=/no>0</a></template><!-- <a href=/no> -->`;
  expect(readMarkup(Buffer.from(source), 'text/html', `${ORIGIN}/`).links).toEqual([
    `${ORIGIN}/b/one`,
    `${ORIGIN}/two`,
  ]);
});

test('readMarkup counts the words of a body that may be an empty shell', () => {
  const source = `<head></head><body><div id=root>Loading</div><script>${'code '.repeat(9000)}</script>`;
  expect(readMarkup(Buffer.from(source), 'text/html', ORIGIN).size).toEqual({ words: 1, links: 0 });
});
