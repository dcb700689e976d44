import { listSome } from '../text/format';
import type { Author, Authorship } from './authorship';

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

/** Undefined where the signs are too weak. */
export function describeBuilders({ builders, cdn, platform }: Authorship): string | undefined {
  const atOrigin = builders.filter(({ isCdn }) => !isCdn).map(({ name }) => name);
  const sentences = [
    cdn && `${cdn.builder.name} adds the lines up to ${cdn.lastLine}: change them ${cdn.builder.where}.`,
    platform && `${cdn ? 'The rest' : 'It'} looks written by ${listSome(atOrigin)}: change it ${platform.where}.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}
