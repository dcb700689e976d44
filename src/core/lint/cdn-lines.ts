// Where the lines that a CDN adds and the owner's own work against each other.
import { botLabel, MAJOR_BOTS } from '../bots/lookup';
import { BOTS } from '../bots/table';
import { authorshipOf, withoutCdnLines } from '../builders/authorship';
import { siteBlockFor } from '../explain/site-block';
import { blocks, type Rule } from '../robots/file';
import { createMatcher } from '../robots/matcher';
import { selectGroups } from '../robots/select-groups';
import { listSome } from '../text/format';
import { error, type LintIssue, note, type Subject, warning } from './lint-issue';

export function* cdnLines({ file }: Subject): Iterable<LintIssue> {
  const { cdn } = authorshipOf(file);
  if (!cdn) return;
  const { name, where } = cdn.builder;
  const own = withoutCdnLines(file);
  if (own.records.length === 0) {
    const lines = file.records.length > 0 ? 'lines' : 'comments';
    const message = `Only ${name}’s ${lines} are here. If the site has a robots.txt of its own, its server does not return 200 for it, and crawlers get none of its rules or sitemaps.`;
    yield note('only-cdn', 0, message);
    return;
  }

  const opened = MAJOR_BOTS.filter((bot) => siteBlockFor(own, bot) && !siteBlockFor(file, bot));
  if (opened[0]) {
    const { rule } = siteBlockFor(own, opened[0])!;
    const message = `${name}’s “Allow: /” allows ${listSome(opened.map(botLabel))} to crawl the site, though line ${rule.line} is meant to block it: Allow wins a tie. Turn its managed file off ${where}, or write “Disallow: /*”, which is longer and wins.`;
    yield error('cdn-opens-site', rule.line, message, 'Disallow: /*');
  }

  const isCdnBlock = (rule: Rule): boolean => rule.line <= cdn.lastLine && blocks(rule) && rule.value === '/';
  for (const bot of BOTS) {
    const isBlockedByCdn = selectGroups(file, bot).groups.some(({ rules }) => rules.some(isCdnBlock));
    const opening = isBlockedByCdn && !siteBlockFor(file, bot) && createMatcher(file, bot)('/').rule;
    if (opening) {
      const message = `This rule allows ${bot.name}, which ${name} is set to block. Delete it, or change that ${where}.`;
      yield warning('cdn-block-undone', opening.line, message);
    }
  }
}
