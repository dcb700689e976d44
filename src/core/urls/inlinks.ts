/** One page that links to a URL, and how many of those that were read do. */
export interface Inlinks {
  from: string;
  count: number;
}
