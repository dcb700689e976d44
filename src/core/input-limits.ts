export const URL_LIMIT = 1_000_000;
export const HOST_LIMIT = 1000;
export const CELL_LIMIT = 50_000_000;
/** Unpacked. */
export const LIST_FILE_LIMIT_BYTES = 250 * 1024 ** 2;
/** Unpacked. A log is never held whole, so this only bounds the wait. */
export const LOG_LIMIT_BYTES = 10 * 1024 ** 3;
/** Besides those of the bot table. */
export const LOG_BOT_LIMIT = 500;
/** A log keeps one count for each URL, bot, day and status. */
export const LOG_COUNT_LIMIT = 10_000_000;
/** A log with more bot hits keeps only their days, and not their seconds. */
export const LOG_TIMED_LIMIT = 3_000_000;
export const ARCHIVE_FILE_LIMIT = 100_000;
/** For the saved sources of all sites together. */
export const WORKSPACES_LIMIT_BYTES = 1000 * 1024 ** 2;

/** The protocol's own limit, uncompressed. */
export const SITEMAP_LIMIT_BYTES = 50 * 1024 ** 2;
export const SITEMAP_FILE_LIMIT = 5000;

export const DRAFT_LIMIT_BYTES = 5 * 1024 ** 2;

export class LimitError extends Error {}

/** Request rules for one preview. The browser holds 5,000 for all tabs together. */
export const PREVIEW_FILTER_LIMIT = 1000;
