import { outranks, type Pattern, rankMatches } from '../robots/pattern';
import { blocks } from '../robots/record';
import { quote } from '../text/sentence';

interface NearMissKind {
  /** Removes the difference from a pattern's piece or from the path. */
  blur: (text: string) => string;
  says: string;
}

const unescapeAscii = (text: string): string => text.replace(/%[2-7][0-9A-F]/g, decodeURIComponent);

const NEAR_MISS_KINDS: NearMissKind[] = [
  { blur: (text) => text.toLowerCase(), says: 'would match but for letter case; rules are case-sensitive.' },
  { blur: unescapeAscii, says: 'would match if this escape were decoded. It is not: %2F, for one, is not a slash.' },
];

/** Rules that do not match, but would change the verdict were it not for one small difference. */
export function* nearMisses(
  patterns: readonly Pattern[],
  matching: readonly Pattern[],
  path: string,
): Iterable<string> {
  const [winner] = matching;
  const isBlocked = winner !== undefined && blocks(winner.rule);
  const matched = new Set(matching.map((pattern) => pattern.rule));
  const contenders = patterns.filter(
    (pattern) => !matched.has(pattern.rule) && blocks(pattern.rule) !== isBlocked && outranks(pattern, winner),
  );
  function* report([miss]: Pattern[], says: string): Iterable<string> {
    if (miss) yield `Near miss: ${quote(miss.rule.text)} on line ${miss.rule.line} ${says}`;
  }
  for (const { blur, says } of NEAR_MISS_KINDS) {
    const blurred = contenders.map((pattern) => ({ ...pattern, pieces: pattern.pieces.map(blur) }));
    yield* report(rankMatches(blurred, blur(path)), says);
  }
  if (path.includes('?')) {
    yield* report(
      rankMatches(contenders, path.split('?')[0]!),
      'does not match, because the query comes after its end anchor ($).',
    );
  }
  if (!path.includes('?'))
    yield* report(
      rankMatches(
        contenders.filter(({ pieces }) => pieces.length === 1),
        `${path}/`,
      ),
      'would match if the URL ended in a slash.',
    );
}
