// The rules of matching, written as plainly as possible and sharing no code with src.

const hex = (byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;

const escaped = (latin1) =>
  latin1
    .replace(/%[0-9a-f]{2}/gi, (each) => each.toUpperCase())
    .replace(/[\x80-\xff]/g, (each) => hex(each.charCodeAt(0)));

const trimmed = (text) => text.replace(/^[ \t-\r]+|[ \t-\r]+$/g, '');

/** Tracks every place in the path that the pattern so far could have reached. */
function matches(pattern, path) {
  let places = [0];
  for (const [at, character] of [...pattern].entries()) {
    if (character === '$' && at === pattern.length - 1) return places.includes(path.length);
    if (character === '*') places = Array.from({ length: path.length - places[0] + 1 }, (_, step) => places[0] + step);
    else places = places.filter((place) => path[place] === character).map((place) => place + 1);
    if (places.length === 0) return false;
  }
  return true;
}

function readGroups(bytes) {
  const text = Buffer.from(bytes.subarray(0, 512_000))
    .toString('latin1')
    .replace(/^\xef(\xbb\xbf?)?/, '');
  const groups = [];
  for (const [at, raw] of text.split(/\r\n|\r|\n/).entries()) {
    const content = trimmed(raw.slice(0, 16_663).split('\0')[0].split('#')[0]);
    const [, key, value] = /^([^:]*):(.*)$/s.exec(content) ?? /^([^ \t]+)[ \t]+([^ \t]+)$/.exec(content) ?? [];
    const field = /^allow/i.test(key ?? '')
      ? 'allow'
      : /^(disallow|dissallow|dissalow|disalow|diasllow|disallaw)/i.test(key ?? '') && 'disallow';
    if (/^user[- ]?agent/i.test(key ?? '')) {
      if (groups.at(-1)?.rules.length !== 0) groups.push({ agents: [], rules: [] });
      groups.at(-1).agents.push(trimmed(value).toLowerCase());
    } else if (field) groups.at(-1)?.rules.push({ field, pattern: escaped(trimmed(value)), line: at + 1 });
  }
  return groups;
}

const names = (agent, token) =>
  token === '*'
    ? /^\*([ \t-\r]|$)/.test(agent)
    : agent.startsWith(token) && !/^[a-z_-]/.test(agent.slice(token.length));

/** Gives `[allowed, line]` for a path. */
export function naiveVerdict(bytes, tokens, rawPath) {
  const path = escaped(Buffer.from(rawPath.split('#')[0]).toString('latin1'));
  const groups = readGroups(bytes);
  const applying = tokens
    .map((token) => groups.filter(({ agents }) => agents.some((agent) => names(agent, token.toLowerCase()))))
    .find((some) => some.length > 0);
  const matching = (applying ?? [])
    .flatMap(({ rules }) => rules)
    .flatMap((rule) => {
      if (matches(rule.pattern, path)) return rule;
      const folder = rule.field === 'allow' && /^(.*\/)index\.htm[^/]*$/s.exec(rule.pattern)?.[1];
      return folder && matches(`${folder}$`, path) ? { ...rule, pattern: `${folder}$` } : [];
    });
  const [winner] = matching.sort(
    (a, b) => b.pattern.length - a.pattern.length || a.field.localeCompare(b.field) || a.line - b.line,
  );
  return !winner || path === '/robots.txt'
    ? [true, 0]
    : [winner.field === 'allow' || winner.pattern === '', winner.line];
}
