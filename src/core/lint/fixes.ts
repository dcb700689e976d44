import type { LintId } from './lint-issue';

const FIXES: Partial<Record<LintId, string>> = {
  'site-closed': 'Unless the site is meant to be hidden from search, delete this rule.',
  'site-closed-by-name': 'Unless the site is meant to be hidden from this search engine, delete this rule.',
  'blocked-assets': 'Delete this rule, or add Allow rules for the scripts and styles that pages load.',
  'blocked-sitemap': 'Add an Allow rule for the sitemap, or move it out of the blocked path.',
  'drops-general-rules': 'Copy the rules of the * group into this group, or delete this group.',
  'opened-to-ai-bot': 'Copy the rules of the * group into this group.',
  'cdn-block-undone': 'Delete this rule, or turn the CDN’s block off.',
  'only-cdn': 'If the site has a robots.txt of its own, have its server return it with status 200.',
  'signal-missed': 'Repeat the Content-Signal line in this group.',
  'signal-contradicts': 'Change the signal or the rules, so that they say the same.',
  'too-large': 'Shorten the file: replace runs of single URLs by rules for their folders.',
  'not-plain-text': 'Serve robots.txt as UTF-8 plain text.',
  'content-type': 'Serve robots.txt with the header Content-Type: text/plain.',
  'no-sitemap': 'Add a Sitemap line with the sitemap’s full URL.',
  'outside-group': 'Move the line below the User-agent line that it is meant for.',
  'costly-delay': 'Lower or delete the delay, unless the server needs it.',
  'secret-path': 'Put the path behind a login, and then delete the line.',
  noindex: 'Delete the line, and put a noindex on the pages themselves.',
  'former-name': 'Name the bot’s present token in the group too.',
  'index-opens-folder': 'Give the folder a rule of its own, so that every crawler reads the same.',
  'yandex-ranks': 'If Yandex matters to the site, give it a group in which these rules do not overlap.',
};

/** What to do about an issue that has no corrected line. */
export function fixFor(id: LintId): string {
  return FIXES[id] ?? 'Rewrite the line to say what was meant, or delete it.';
}
