import { FlateErrorCode, Gunzip } from 'fflate';
import { concatBytes } from '../concat-bytes';

export type Chunks = AsyncIterable<Uint8Array>;

export class GzipError extends Error {}

/** Gzip can grow a thousandfold, so it is fed in small pieces, and a reader can stop after any of them. */
const PIECE_BYTES = 32_768;

/** The first `size` bytes or more, where there are that many, and then all the chunks from the start. */
export async function peek(chunks: Chunks, size: number): Promise<{ head: Uint8Array; all: Chunks }> {
  const rest = chunks[Symbol.asyncIterator]();
  const first: Uint8Array[] = [];
  let length = 0;
  while (length < size) {
    const { done, value } = await rest.next();
    if (done) break;
    first.push(value);
    length += value.length;
  }
  async function* all(): Chunks {
    try {
      yield* first;
      yield* { [Symbol.asyncIterator]: () => rest };
    } finally {
      await rest.return?.();
    }
  }
  return { head: concatBytes(first), all: all() };
}

export function startsWith(bytes: Uint8Array, signature: readonly number[]): boolean {
  return signature.every((byte, at) => bytes[at] === byte);
}

export function* inPieces(bytes: Uint8Array, size: number): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** Unpacks gzip, and passes anything else on. The bytes decide, not the name: a `.gz` often arrives unpacked. */
export async function* unpacked(chunks: Chunks): Chunks {
  const { head, all } = await peek(chunks, 3);
  if (!startsWith(head, [0x1f, 0x8b, 8])) return yield* all;
  const output: Uint8Array[] = [];
  // Unlike DecompressionStream, this reads files made of several gzip members.
  const gunzip = new Gunzip((chunk) => output.push(chunk));

  /** Gives whether more may follow. */
  function* inflate(piece: Uint8Array, isLast: boolean): Generator<Uint8Array, boolean> {
    let failure: { code?: number } | undefined;
    try {
      gunzip.push(piece, isLast);
    } catch (error) {
      failure = error as { code?: number };
    }
    // Even an empty piece is passed on, so that the reader can cancel.
    yield concatBytes(output.splice(0));
    // The first header is sound, so a bad one is whatever follows the data. gzip itself ignores that too.
    if (failure && failure.code !== FlateErrorCode.InvalidHeader)
      throw new GzipError('The gzip data is damaged or cut off.', { cause: failure });
    return !failure;
  }
  for await (const chunk of all) {
    for (const piece of inPieces(chunk, PIECE_BYTES)) if (!(yield* inflate(piece, false))) return;
  }
  yield* inflate(new Uint8Array(), true);
}
