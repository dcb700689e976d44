import type { RobotsFile } from '../robots/file';
import { listSome } from '../text/format';
import { type Author, type Authorship, authorshipOf, withoutCdnLines } from './authorship';

/** Whose line it is, in a few words. */
export function authorLabel({ kind, builder: { name } }: Author): string {
  if (kind === 'cdn') return `Added by ${name}`;
  return kind === 'stock' ? `${name}’s default` : `Not in ${name}’s default`;
}

/** The same, with where to change it. */
export function describeAuthor(author: Author, { platform }: Authorship): string {
  const { where } = author.kind === 'added' ? platform! : author.builder;
  return `${authorLabel(author)}: change it ${where}.`;
}

/** Undefined for a line that is not a platform's or a CDN's own. */
export function describeLineAuthor(
  file: RobotsFile,
  line: number,
  form: 'brief' | 'with-place' = 'with-place',
): string | undefined {
  const authorship = authorshipOf(file);
  const author = authorship.authorOf(line);
  if (!author || author.kind === 'added') return undefined;
  return form === 'brief' ? authorLabel(author) : describeAuthor(author, authorship);
}

export function describeLossBehindCdn(before: RobotsFile, after: RobotsFile): string | undefined {
  const { cdn } = authorshipOf(after);
  if (!cdn || withoutCdnLines(after).records.length > 0 || withoutCdnLines(before).records.length === 0)
    return undefined;
  return `The site’s own lines are gone, and only ${cdn.builder.name}’s are left. It serves these alone when the site’s server does not return 200 for robots.txt.`;
}

/** Undefined where the signs are too weak. */
export function describeBuilders({ builders, cdn, platform }: Authorship): string | undefined {
  const atOrigin = builders.filter(({ isCdn }) => !isCdn).map(({ name }) => name);
  const sentences = [
    cdn && `${cdn.builder.name} adds the lines up to ${cdn.lastLine}: change them ${cdn.builder.where}.`,
    platform && `${cdn ? 'The rest' : 'It'} looks written by ${listSome(atOrigin)}: change it ${platform.where}.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}
