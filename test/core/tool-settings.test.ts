// No tool changes a Crawl-delay or a signal of a bot that it was not asked about.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { botNamed, everyBot } from '../../src/core/bots/lookup';
import { applyAiPolicy } from '../../src/core/draft/ai-policy';
import { findFlip } from '../../src/core/draft/flip-edit';
import { writeRulesFromExamples } from '../../src/core/draft/rules-from-examples';
import { planGroupMerging } from '../../src/core/draft/tidy';
import { aiBots } from '../../src/core/explain/ai-stance';
import { isSetting, settingLines } from '../../src/core/explain/bot-settings';
import { formatProblem } from '../../src/core/explain/not-plain-text';
import { parseRobots, parseRobotsText } from '../../src/core/robots/parse';
import { atOnce } from '../../src/core/task';
import { hasCorpus, readSite, siteNames } from '../harness/corpus';
import { tidyRobots } from './at-once';
import { ORIGIN, runs } from './support';

const TRAINING = aiBots('ai-training');
const [BINGBOT, GPTBOT] = ['Bingbot', 'GPTBot'].map(botNamed);
const training = (isOut) => (file) =>
  atOnce(applyAiPolicy(file, { keepOut: Object.fromEntries(TRAINING.map(({ name }) => [name, isOut])) }));

/** Each with the bots that it is asked about. */
const TOOLS = {
  'block training': [training(true), TRAINING],
  'allow training': [training(false), TRAINING],
  examples: [(file) => atOnce(writeRulesFromExamples(file, BINGBOT, { block: ['/zz?sort=1'], allow: [] })), []],
  flip: [(file) => atOnce(findFlip(file, GPTBOT, `${ORIGIN}/zz`))?.edited, []],
  tidy: [tidyRobots, []],
  merge: [(file) => atOnce(planGroupMerging(file))?.edited, []],
};

const settingsOf = (file, bot) => settingLines(file, bot).sort().join();

/** Gives the names of the tools that refused. */
function checkTools(file) {
  const refused = [];
  const before = new Map(everyBot(file).map((bot) => [bot, settingsOf(file, bot)]));
  for (const [name, [write, asked]] of Object.entries(TOOLS)) {
    let edited = file;
    try {
      edited = parseRobots(write(file) ?? file.bytes);
    } catch (error) {
      expect(error.message).toMatch(/could not be written|need a new group|decides it/);
      refused.push(name);
    }
    const changed = [...before].filter(([bot, had]) => !asked.includes(bot) && settingsOf(edited, bot) !== had);
    expect(changed.map(([bot]) => `${name}: ${bot.name}`)).toEqual([]);
  }
  return refused;
}

const line = fc.constantFrom(
  ...['*', 'ClaudeBot', 'GPTBot', 'CCBot', 'Bingbot', 'Other'].map((agent) => `User-agent: ${agent}`),
  ...['Crawl-delay: 30', 'Crawl-delay: 2', 'Content-Signal: ai-train=no', 'Content-Usage: train-ai=n'],
  ...['Disallow: /', 'Disallow: /a', 'Disallow: /b', 'Allow: /a/b'],
);

test('in made-up files', () => {
  let files = 0;
  let refusals = 0;
  fc.assert(
    fc.property(fc.array(line, { minLength: 4, maxLength: 16, size: 'max' }), (lines) => {
      files++;
      refusals += checkTools(parseRobotsText(lines.join('\n'))).length;
    }),
    runs(200),
  );
  expect(refusals).toBeLessThan(files / 10);
});

test.runIf(hasCorpus)('in the corpus, also where the bot that has the Crawl-delay is an AI bot', () => {
  const refused = [];
  let files = 0;
  for (const name of siteNames()) {
    const file = parseRobots(readSite(name));
    if (!file.records.some(isSetting) || file.truncated || formatProblem(file)) continue;
    const text = new TextDecoder().decode(file.bytes);
    const renamed = text.replace(/^user-agent: *[^*\s].*(?=\s+crawl-delay)/im, 'User-agent: ClaudeBot');
    for (const each of new Set([text, renamed])) {
      files++;
      refused.push(...checkTools(parseRobotsText(each)).map((tool) => `${tool} on ${name}`));
    }
  }
  expect(files).toBeGreaterThan(300);
  expect(refused).toEqual([]);
});
