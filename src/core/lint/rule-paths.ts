import { matchesEverything } from '../explain/site-block';
import { blocks, decodeRange, isRule, type RobotsFile, type Rule } from '../robots/file';
import { lineRange } from '../robots/source-lines';
import { nameOfField, withValue } from '../robots/write-lines';
import { cite, type Sentence, type SiteText, say } from '../text/sentence';
import type { LintId } from './catalogue';
import { error, type LintIssue, note, type Subject, warning } from './lint-issue';
import { meantPaths, type PathFlaw, ruleLinesFor } from './meant-paths';
import { isWellFormed } from './syntax';

const NO_HOST = 'This rule can never match: rules hold a path, without scheme or host.';

function describeFlaw(flaw: PathFlaw, value: SiteText): Sentence {
  const words: Record<PathFlaw, Sentence> = {
    'full-address': [NO_HOST],
    'other-host': say`${NO_HOST} Another host needs its own robots.txt.`,
    'no-leading-slash': say`${value} can never match, because every path starts with a slash.`,
    'host-in-path': say`${value} holds the site’s own host name, so it misses the pages that it was meant for.`,
    regexp: say`${value} reads like a regular expression. Rules know only * and $, and take every other sign as it stands.`,
    choice: say`${value} is read as one path: rules know no “or”, only * and $. Give each path its own line.`,
    'last-sign': say`The last sign of ${value} is read as part of the path, so the rule matches only URLs that have it.`,
    'quoted-path': say`${value} can never match: a path stands without quotation marks or brackets.`,
    'several-paths': say`This is read as one path with a space or comma in it. Give each path its own line.`,
    space: say`A URL never holds a plain space (it is sent as %20), so this rule cannot match.`,
    remark: say`Only # starts a comment. These words are read as part of the path, so the rule cannot match.`,
  };
  return words[flaw];
}

/** Each flaw has the id of its name, but for two that are a case of another. */
function idOf(flaw: PathFlaw): LintId {
  if (flaw === 'other-host') return 'full-address';
  return flaw === 'choice' ? 'regexp' : flaw;
}

function wrongPath(rule: Rule, origin: string): LintIssue | undefined {
  const meant = meantPaths(rule.value, origin);
  if (!meant) return undefined;
  const message = describeFlaw(meant.flaw, cite(rule.value));
  const issueWith = (paths: string[] | undefined): LintIssue =>
    warning(idOf(meant.flaw), rule.line, message, ruleLinesFor(nameOfField(rule), { ...meant, paths }));
  return { ...issueWith(meant.paths), alternative: meant.otherPaths && issueWith(meant.otherPaths) };
}

function oddSigns(rule: Rule): LintIssue | undefined {
  const { value, line } = rule;
  const [, extension] = /^\/\/\.?(\w{2,5})\$$/.exec(value) ?? [];
  if (extension) {
    const message = say`This matches only the path ${cite(value.slice(0, -1))}. A wildcard was probably meant.`;
    return warning('double-slash', line, message, withValue(rule, `/*.${extension}$`));
  }
  if (!value.slice(0, -1).includes('$')) return undefined;
  const message = 'A $ ends the URL only as a rule’s last character. Here it matches just a URL with a real $ in it.';
  if (/^[^$]*[^$/*][^$]*\$[*/]+$/.test(value))
    return warning('inner-anchor', line, message, withValue(rule, value.replace(/\$.*/, '$')));
  // Some systems do put a $ at the start of a folder or value.
  return (/[/=*?&]\$\W?\w/.test(value) ? note : warning)('inner-anchor', line, message);
}

function cutByHash(file: RobotsFile, rule: Rule): LintIssue | undefined {
  if (file.bytes[rule.valueEnd] !== 0x23) return undefined;
  const tail = decodeRange(file.bytes, rule.valueEnd, lineRange(file, rule.line)[1]);
  const blocksSite = blocks(rule) && matchesEverything(rule);
  if (!blocksSite && /\s/.test(tail.trim())) return undefined;
  const message = say`A # starts a comment, so this rule is read as ${cite(rule.text)}${blocksSite ? ', which blocks the whole site' : ''}. Crawlers never send the part of a URL after #.`;
  return (blocksSite ? error : warning)('cut-by-hash', rule.line, message);
}

export function* rulePatterns({ file, origin }: Subject): Iterable<LintIssue> {
  for (const rule of file.records) {
    if (!isRule(rule) || rule.isEmpty || !isWellFormed(rule)) continue;
    const issue = wrongPath(rule, origin) ?? oddSigns(rule) ?? cutByHash(file, rule);
    if (issue) yield issue;
  }
}
