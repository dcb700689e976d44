import { GOOGLEBOT } from '../bots/lookup';
import { authorshipOf } from '../builders/authorship';
import { blocks } from '../robots/file';
import { createMatcher } from '../robots/matcher';
import { rulesFor } from '../robots/select-groups';
import { cite, say } from '../text/sentence';
import { type LintIssue, note, type Subject, warning } from './lint-issue';

const ASSET_TYPE = /^\/?\*\.(js|css)[$*]?$/i;
const ASSET_FOLDER =
  /^\/(\*\/|assets\/|static\/|public\/)?(js|css|javascripts?|stylesheets?|_next|_next\/static|_nuxt|wp-includes|wp-content|wp-content\/(themes|plugins))\/?\*?$/i;
/** Folder names that may hold a page's assets, but that sites use for other things too. */
const MAYBE_ASSET_FOLDER = /^\/(assets|static|styles|dist)\/?\*?$/i;

/** Where well-known systems keep what a page loads, inside a folder that also holds much else. */
const ASSETS_INSIDE: Record<string, string[]> = {
  'wp-content': ['themes/site/style.css', 'themes/site/app.js', 'plugins/forms/style.css', 'plugins/forms/app.js'],
  'wp-includes': ['js/jquery/jquery.min.js', 'css/dist/style.min.css'],
  _next: ['static/chunks/app.js', 'static/css/app.css'],
};

function likelyAssets(value: string): string[] {
  const type = ASSET_TYPE.exec(value)?.[1];
  if (type) return [`/app.${type}`];
  const folder = value.replace(/\/?\*?$/, '').replace('*', 'app');
  const inside = ASSETS_INSIDE[folder.split('/').at(-1)!] ?? [/css|style/i.test(value) ? 'app.css' : 'app.js'];
  return inside.map((name) => `${folder}/${name}`);
}

export function* blockedAssets({ file }: Subject): Iterable<LintIssue> {
  const match = createMatcher(file, GOOGLEBOT);
  const seen = new Set<string>();
  const { authorOf } = authorshipOf(file);
  for (const rule of rulesFor(file, GOOGLEBOT).filter(blocks)) {
    const { value, line } = rule;
    const isLikely = ASSET_TYPE.test(value) || ASSET_FOLDER.test(value);
    const author = authorOf(line);
    const holdsAssets = author?.kind === 'stock' && author.builder.assets?.test(value);
    if ((!isLikely && !holdsAssets && !MAYBE_ASSET_FOLDER.test(value)) || seen.has(value)) continue;
    seen.add(value);
    if (!likelyAssets(value).some((path) => match(path).rule === rule)) continue;
    const message = say`${cite(value)} ${isLikely ? 'keeps' : 'may keep'} Googlebot from scripts or styles. If pages load them from there, Google cannot render those pages as visitors see them.`;
    yield (isLikely ? warning : note)('blocked-assets', line, message);
  }
}

const SECRET =
  /[\w-]\.(sql|sqlite|bak|pfx)(\.gz|\.zip)?\$?$|\/(\.env|\.git|\.svn|\.htpasswd|id_rsa|secrets?|credentials|confidential|(db|sql|site)?[_-]?(backups?|dumps?))([/$*]|\.(zip|tar|gz|txt|json)|$)/i;

export function* secretPaths({ file }: Subject): Iterable<LintIssue> {
  for (const rule of file.records) {
    if (!blocks(rule) || rule.value.includes('*/') || !SECRET.test(rule.value)) continue;
    const message = say`robots.txt is public, so this line tells everyone about ${cite(rule.value)}. Protect it on the server instead.`;
    yield note('secret-path', rule.line, message);
  }
}
