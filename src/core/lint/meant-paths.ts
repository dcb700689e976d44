import { withoutWww } from '../urls/host-variants';
import { hostOf } from '../urls/web-url';

/** Why a rule's value does not say what its author meant. */
export type PathFlaw =
  | 'full-address'
  | 'other-host'
  | 'host-in-path'
  | 'regexp'
  | 'choice'
  | 'last-sign'
  | 'no-leading-slash'
  | 'several-paths'
  | 'space'
  | 'quoted-path'
  | 'remark';

export interface MeantPaths {
  flaw: PathFlaw;
  /** Undefined where the meaning is unclear. */
  paths?: string[];
  /** A less likely meaning. */
  otherPaths?: string[];
  /** Words that were meant as a comment. */
  remark?: string;
}

const OPENING = /^["'“”‘’„«`<[(]+/;
const CLOSING = /["'“”‘’»`>\])]+$/;
const ADDRESS = /^(?:https?:\/*|\/\/(?=[^/]+\.[a-z]{2,}[/:]))([^/?\s]*)(.*)/is;
/** A host with no scheme. A file name has an ending too, so a path must follow. */
const BARE_HOST = /^(www\.[^/?\s]+|(?:[\w-]+\.)+(?!(?:php|aspx?|html?|jsp|cgi)\b)[a-z]{2,}(?::\d+)?(?=\/))(.*)/is;
/** An escape, a class, a repeat or an optional letter. `/index.*` and `/.*` are real wildcards. */
const REGEXP_SIGNS = /\\[.?]|\\d[+*{]|\[\^?\w-\w|\[\^\/\]|(\w\/|[=?_-])\.[*+]|^\/\.[*+][^$]|\(\.[*+]\)|jpe\?g|html\?\$/;
/** `(a|b)` or `{a,b}`. */
const CHOICE = /\((?:\?:)?([^()|]+(?:\|[^()|]+)+)\)|\{([^{},]+(?:,[^{},]+)+)\}/;
const NO_PATH = /^(all|any|none|no|yes|true|false|nothing|everything|n\/a|nofollow|noindex)$/i;
const REMARK = /\s+(?:\/\/+|;|--+|<!--)\s*(\S.*)$/;

const siteOf = (host: string): string => withoutWww(host.toLowerCase()).replace(/:(80|443)$/, '');

function fromAddress(text: string, origin: string): MeantPaths | undefined {
  const own = siteOf(hostOf(origin.replace(/\/$/, '')));
  const start = text.split('/')[0]!;
  const [, host, path] =
    ADDRESS.exec(text) ?? BARE_HOST.exec(text) ?? (siteOf(start) === own ? ['', start, text.slice(start.length)] : []);
  if (host === undefined) return undefined;
  if (siteOf(host) !== own) return { flaw: 'other-host' };
  return { flaw: 'full-address', paths: [path!.startsWith('/') ? path! : `/${path}`] };
}

/** A simple regular expression, such as `^/admin/.*`, as a pattern. Groups, classes and repeats have none. */
function fromRegExp(text: string): string | undefined {
  const plain = text
    .slice(1)
    .replace(/(?<!\\)\.\*/g, '*')
    .replace(/\\([./?-])/g, '$1');
  return /[()[\]{}|+\\^]|(?<!\\)\?/.test(text.slice(1).replace(/\\[./?-]/g, '')) ? undefined : plain;
}

/** The paths of a rule that offers a choice, as `/*.pdf|*.doc` and `/*.{jpg,png}` do. */
function choicesIn(path: string): string[] | undefined {
  const choice = CHOICE.exec(path);
  if (choice) {
    const before = path.slice(0, choice.index);
    const after = path.slice(choice.index + choice[0].length);
    return (choice[1]?.split('|') ?? choice[2]!.split(',')).map((each) => before + each + after);
  }
  const [first = '', ...others] = path.split('|');
  if (others.length === 0) return undefined;
  if (others.every((each) => /^(\/|\*\.|\*\/).*\w/.test(each)) && /\w/.test(first))
    return [first, ...others.map((each) => each.replace(/^\*\./, '/*.'))];
  // As in /*.pdf|doc$.
  const [, start, endings, end] = /^(.*\*\\?\.)(\w{2,5}(?:\|\.?\w{2,5})+)(\$?)$/.exec(path) ?? [];
  return endings?.split(/\|\.?/).map((ending) => start + ending + end);
}

/** Corrects a path that starts properly but has a mistake further on. */
function rootedPath(path: string, origin: string): MeantPaths | undefined {
  const address = /^\/(https?:|[\w.-]+\/)/.test(path) ? fromAddress(path.slice(1), origin) : undefined;
  if (address?.paths) return { flaw: 'host-in-path', paths: address.paths };
  const choices = choicesIn(path);
  if (choices) {
    const paths = choices.map((each) => (REGEXP_SIGNS.test(each) ? fromRegExp(`^${each}`) : each));
    const areClear = paths.every((each): each is string => each !== undefined && !/[|(){}]/.test(each));
    return { flaw: 'choice', paths: areClear ? paths : undefined };
  }
  // The words after the first may be whole paths, or stand in its folder.
  if (/^[a-z/-]+(\|[a-z-]+)+\/?$/i.test(path)) return { flaw: 'choice' };
  if (REGEXP_SIGNS.test(path)) {
    const plain = fromRegExp(`^${path}`);
    return { flaw: 'regexp', paths: plain ? [plain] : undefined };
  }
  // A final comma or semicolon is often stray. But after a wildcard it is what the rule looks for, and a semicolon may
  // start a session id.
  if (/^[^*]*[\w/],$/.test(path)) return { flaw: 'last-sign', paths: [path.slice(0, -1)] };
  return /^[^*]+\/;$/.test(path) ? { flaw: 'last-sign' } : undefined;
}

function onePath(part: string, origin: string): MeantPaths | undefined {
  const unquoted = OPENING.test(part) ? part.replace(OPENING, '').replace(CLOSING, '') : part.replace(/["”]$/, '');
  const address = fromAddress(unquoted, origin);
  if (address) return address;
  if (/^[/*]/.test(unquoted))
    return unquoted === part ? rootedPath(part, origin) : { flaw: 'quoted-path', paths: [unquoted] };
  const bare = (unquoted[0] === '^' ? fromRegExp(unquoted) : unquoted.replaceAll('\\', '/'))?.replace(/^\.?\//, '');
  if (!bare || NO_PATH.test(bare) || /^\w:/.test(bare) || !/^([\p{L}\d_~%*?&]|\.\w)/u.test(bare))
    return { flaw: 'no-leading-slash' };
  return unquoted[0] === '^' || /^\.?[/\\]/.test(unquoted)
    ? { flaw: 'no-leading-slash', paths: [`/${bare}`] }
    : unrootedPath(bare);
}

/** A value with no first slash may be the start of a path, or a piece from anywhere in the URL. */
function unrootedPath(text: string): MeantPaths {
  const atRoot = [`/${text}`];
  const anywhere = [`/*${text}`];
  const flaw = 'no-leading-slash';
  if (/^[\w-]+=/.test(text)) return { flaw, paths: [`/*?${text}`, `/*&${text}`], otherPaths: anywhere };
  if (/^([?&]|\.\w+([.?$*]|$)|utm_)/i.test(text)) return { flaw, paths: anywhere };
  if (text.includes('/')) return { flaw, paths: atRoot };
  const isParameter = /sess(ion)?_?id|clid$|^sid$|_$/i.test(text);
  return isParameter ? { flaw, paths: anywhere, otherPaths: atRoot } : { flaw, paths: atRoot, otherPaths: anywhere };
}

function listIn(value: string, origin: string): string[] | undefined {
  if (CHOICE.test(value) && !/\s/.test(value)) return undefined;
  const isRooted = (part: string): boolean =>
    /^[/*].*[\p{L}\d]/u.test(part.replace(OPENING, '')) || fromAddress(part, origin) !== undefined;
  const parts = value.split(/\s*[,;]\s*|\s+/).filter(Boolean);
  if (parts.length < 2) return undefined;
  // With no space after it, a comma or semicolon may well be part of one path.
  const startsAnew = (part: string): boolean => /^(?!\*[^./]).*\p{L}/u.test(part);
  if (parts.every(isRooted) && (/\s/.test(value) || parts.slice(1).every(startsAnew))) return parts;
  // Real paths hold commas too, so a comma separates paths only with a space, or where the rule is invalid anyway.
  const items = value.split(/^[/*]/.test(value) ? /\s*,\s+/ : /\s*,\s*/).filter(Boolean);
  return items.length > 1 && items.every((item) => !/\s/.test(item)) ? items : undefined;
}

function withoutSpaces(path: string): string | undefined {
  const joined = path.replace(/^(\/)\s+(?=[^\s/])|\s+([/*$]+)$/g, '$1$2');
  // After a path's end, or in brackets, words are more likely a remark than a part of it.
  const isRemark = /[/*$]\s|\s[/*(]/.test(joined) || (/\s.*\s/.test(joined) && !/(\/|\.\w+\$?)$/.test(joined));
  return isRemark ? undefined : joined.replace(/\s/g, '%20');
}

function read(value: string, origin: string): MeantPaths | undefined {
  const list = listIn(value, origin);
  if (list) {
    const paths = list.map((part) => {
      const meant = onePath(part, origin);
      return meant ? meant.paths : [part];
    });
    // After "/wiki/Paris" or "/*.jpg", a bare word is unlikely to mean a top-level folder.
    const isUnclear =
      /^[/*]/.test(value) && !/^\/[\w-]+\/?$/.test(list[0]!) && list.some((part) => /^[\w-]+$/.test(part));
    const isClear = !isUnclear && paths.every((path) => path !== undefined);
    return { flaw: 'several-paths', paths: isClear ? paths.flat() : undefined };
  }
  const meant = onePath(value, origin);
  const path = meant ? meant.paths?.[0] : value;
  if (!path || !/[ \t]/.test(path)) return meant;
  const joined = meant?.flaw === 'no-leading-slash' && !value.includes('/') ? undefined : withoutSpaces(path);
  return { flaw: meant?.flaw ?? 'space', paths: joined ? [joined] : undefined };
}

/** What a rule's value was meant to say. Undefined if nothing is wrong with it. */
export function meantPaths(value: string, origin: string): MeantPaths | undefined {
  if (!value || /^[/*][^\s,;"”.\\[(|]*$/.test(value)) return undefined;
  const remark = REMARK.exec(value)?.[1];
  const hasRemark = remark !== undefined && !/^[/*]\S*$/.test(remark);
  const bare = (hasRemark ? value.replace(REMARK, '') : value).replace(/^:[:\s]*/, '');
  const flaw = hasRemark ? 'remark' : 'no-leading-slash';
  const meant = read(bare, origin) ?? (bare === value ? undefined : { flaw, paths: [bare] });
  // A line that did nothing is never turned into one that covers the whole site.
  const isSafe = meant?.paths?.every((path) => /[^/*$]/.test(path));
  return meant && { ...(isSafe ? meant : { flaw: meant.flaw }), remark: hasRemark ? remark : undefined };
}

export function ruleLinesFor(fieldName: string, { paths, remark }: MeantPaths): string | undefined {
  return paths?.map((path, at) => `${fieldName}: ${path}${remark && at === 0 ? ` # ${remark}` : ''}`).join('\n');
}
