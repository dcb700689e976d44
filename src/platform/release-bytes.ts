/**
 * In Firefox, frees these bytes at once, and with them all of their buffer. Its garbage collector would let hundreds of
 * pages pile up during Check pages. Chromium's needs their weight, to know when to run.
 */
export function releaseBytes({ buffer }: Uint8Array): void {
  if (import.meta.env.BROWSER === 'firefox') (buffer as ArrayBuffer).transfer(0);
}
