import { concatBytes } from '../../concat-bytes';

export type Chunks = AsyncIterable<Uint8Array>;

/** Packed data that fails its checksum, ends early or makes no sense. */
export class DamageError extends Error {}

const PIECE_BYTES = 1024 ** 2;

export async function* blobChunks(blob: Blob, onRead?: (position: number) => void): Chunks {
  const pieceAt = (start: number): Promise<ArrayBuffer> => blob.slice(start, start + PIECE_BYTES).arrayBuffer();
  for (let at = 0, next = pieceAt(0); at < blob.size; at += PIECE_BYTES) {
    const piece = await next;
    // The disk works on the next piece while we work on this one.
    next = pieceAt(at + PIECE_BYTES);
    onRead?.(at);
    yield new Uint8Array(piece);
  }
}

/** `head` has `size` bytes or more, where there are that many. `all` starts from the beginning, and `close` lets go of what was not read. */
export async function peek(chunks: Chunks, size: number) {
  const rest = chunks[Symbol.asyncIterator]();
  const first: Uint8Array[] = [];
  let length = 0;
  while (length < size) {
    const { done, value } = await rest.next();
    if (done) break;
    first.push(value);
    length += value.length;
  }
  const close = async (): Promise<unknown> => rest.return?.();
  async function* all(): Chunks {
    try {
      yield* first;
      yield* { [Symbol.asyncIterator]: () => rest };
    } finally {
      await close();
    }
  }
  return { head: concatBytes(first), all: all(), close };
}

export function startsWith(bytes: Uint8Array, signature: readonly number[]): boolean {
  return signature.every((byte, at) => bytes[at] === byte);
}

/** Undefined where there are more than `room` bytes. */
export async function readWhole(chunks: Chunks, room: number): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > room) return undefined;
    parts.push(chunk);
  }
  return concatBytes(parts) as Uint8Array<ArrayBuffer>;
}
