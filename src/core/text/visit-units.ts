// Which columns of an export count people's visits, by their names.

/** The unit of every column of clicks, whatever its language. */
export const CLICKS_UNIT = 'clicks';

/** The most telling first. A bot's hits are not among them, since useless URLs get those too. */
const VISITS = [
  /\b(clicks?|klicks?|clics?|cliques|klikken|klik|kliknięcia|tıklamalar)\b|клики|クリック数|클릭수|点击次数/iu,
  /\b(sessions|sitzungen|sesiones|visits|traffic)\b/i,
  /\b((page)?views|aufrufe|vues|users|visitors|impressions)\b/i,
];
const ESTIMATE = /\b(value|cost|potential)\b/i;

export const VISIT_RANKS = VISITS.length;

/** `page_views` and `pageViews` as two words. */
export const inWords = (name: string): string => name.replace(/_|(?<=\p{Ll})(?=\p{Lu})/gu, ' ');

/** 0 for clicks, more for what tells less, and -1 for what is no count of visits. */
export function visitRank(name: string): number {
  const words = inWords(name);
  return ESTIMATE.test(words) ? -1 : VISITS.findIndex((names) => names.test(words));
}

export const countsVisits = (unit: string | undefined): boolean => visitRank(unit ?? '') >= 0;
