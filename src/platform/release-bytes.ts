/**
 * Frees these bytes at once, and with them all of their buffer. Firefox's garbage collector is slow to, and would let
 * hundreds of pages pile up during Check pages.
 */
export const releaseBytes = ({ buffer }: Uint8Array): void => void (buffer as ArrayBuffer).transfer(0);
