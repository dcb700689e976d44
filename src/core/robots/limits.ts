/** Google reads the first 500 KiB of a robots.txt and drops the rest. */
export const SIZE_LIMIT = 512_000;

/** Past this many redirects, a robots.txt counts as missing. */
export const REDIRECT_LIMIT = 5;
