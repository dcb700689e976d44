import fc from 'fast-check';
import { expect, test } from 'vitest';
import { botNamed, GOOGLEBOT } from '../../src/core/bots/lookup';
import { applyAiPolicy } from '../../src/core/draft/ai-policy';
import { planGroupMerging } from '../../src/core/draft/tidy';
import { parseRobotsText } from '../../src/core/robots/parse';
import { atOnce } from '../../src/core/task';
import { anyPath, wellFormedFile } from './arbitraries';
import { flipEdit, rulesFromExamples, tidyRobots } from './at-once';
import { cloudflare } from './cloudflare';
import { runs, scaled } from './support';

const CDN = cloudflare('GPTBot', 'CCBot');
const OWN = 'User-agent: *\nDisallow: /admin\n';
const decode = (bytes) => new TextDecoder().decode(bytes);
const policy = (text, keepOut, writesSignal = false) =>
  decode(atOnce(applyAiPolicy(parseRobotsText(text), { keepOut, writesSignal })));

test('a tool that needs the CDN’s lines changed names the switch', () => {
  const dashboard = 'and puts its lines back after any upload. Change that in its dashboard, under Security Settings';
  expect(() => policy(CDN + OWN, { GPTBot: false, CCBot: false })).toThrow(
    `Cloudflare blocks GPTBot and CCBot, ${dashboard}`,
  );
  expect(() => policy(CDN + OWN, {}, true)).toThrow(`Content-Signal, ${dashboard}`);
});

test('rules go below the CDN’s lines, also where the site has none of its own', () => {
  const write = (text) =>
    decode(rulesFromExamples(parseRobotsText(text), GOOGLEBOT, { block: ['/cart/a'], allow: [] }));
  expect([write(CDN), write(CDN + OWN)]).toEqual([
    `${CDN}User-agent: *\nDisallow: /cart/\n`,
    `${CDN}${OWN}Disallow: /cart/\n`,
  ]);
  expect(decode(flipEdit(parseRobotsText(CDN + OWN), botNamed('GPTBot'), '/a').edited)).toBe(
    `${CDN}${OWN}\nUser-agent: GPTBot\nAllow: /a$\n`,
  );
});

test('Tidy keeps the owner’s rules that only the CDN’s make needless', () => {
  const text = `${CDN}User-agent: GPTBot\nDisallow: /a\nDisallow: /b\n\nUser-agent: Bytespider\nDisallow: /\n`;
  expect([decode(tidyRobots(parseRobotsText(text))), atOnce(planGroupMerging(parseRobotsText(text)))]).toEqual([
    text,
    undefined,
  ]);
});

test('no tool changes the CDN’s lines', () => {
  let edits = 0;
  fc.assert(
    fc.property(wellFormedFile, anyPath, fc.constantFrom('Googlebot', 'GPTBot'), (own, path, name) => {
      const text = CDN + decode(own).trimStart();
      const file = parseRobotsText(text);
      const bot = botNamed(name);
      const tools = [
        () => decode(tidyRobots(file)),
        () => decode(flipEdit(file, bot, path)?.edited ?? file.bytes),
        () => decode(rulesFromExamples(file, bot, { block: [], allow: [path] })),
        () => policy(text, { ClaudeBot: true }),
      ];
      for (const tool of tools) {
        let edited = text;
        try {
          edited = tool();
        } catch (error) {
          expect(error.message).toMatch(/^Cloudflare|^No rule|could not be written|binary/);
        }
        if (edited !== text) edits++;
        expect(edited.slice(0, CDN.length)).toBe(CDN);
      }
    }),
    runs(30),
  );
  expect(edits).toBeGreaterThan(scaled(50));
});
