import {
  Z_BUF_ERROR,
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  ZStream,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
} from 'pako';
import { type Chunks, DamageError, peek, startsWith } from './chunks';

const GZIP = [0x1f, 0x8b, 8];
/** zlib's code for the largest window, with a gzip header and checksum around the data. */
const GZIP_WINDOW_BITS = 15 + 16;
/** Gzip can grow a thousandfold, so it comes out in small pieces, and a reader can stop after any of them. */
const PIECE_BYTES = 131_072;
const LONGEST_REMARK = 4096;

export const isGzip = (head: Uint8Array): boolean => startsWith(head, GZIP);

const damaged = (): DamageError => new DamageError('The gzip data is damaged or cut off.');

/** Unlike DecompressionStream, this reads files made of several gzip members. It checks the checksum of each. */
export async function* gunzip(chunks: Chunks): Chunks {
  const stream = new ZStream();
  zlibInflateInit2(stream, GZIP_WINDOW_BITS);
  let status: number = Z_OK;
  let remarkBytes = 0;

  /** Caches add a comment after the data, and tapes add zeros. Anything else is data that would be lost. */
  function skipRemark(bytes: Uint8Array): void {
    for (const byte of bytes) {
      const isControl = byte < 0x20 && !'\t\n\r'.includes(String.fromCharCode(byte));
      if (byte !== 0 && (isControl || ++remarkBytes > LONGEST_REMARK)) throw damaged();
    }
  }

  for await (const chunk of chunks) {
    stream.input = chunk;
    stream.next_in = 0;
    stream.avail_in = chunk.length;
    do {
      if (status === Z_STREAM_END) {
        if (chunk[stream.next_in] !== GZIP[0]) {
          skipRemark(chunk.subarray(stream.next_in));
          // Even an empty piece is passed on, so that the reader can cancel.
          yield new Uint8Array();
          break;
        }
        zlibInflateReset(stream);
      }
      stream.output = new Uint8Array(PIECE_BYTES);
      stream.next_out = 0;
      stream.avail_out = PIECE_BYTES;
      status = zlibInflate(stream, Z_NO_FLUSH);
      yield stream.output.subarray(0, stream.next_out);
      if (status !== Z_OK && status !== Z_STREAM_END && status !== Z_BUF_ERROR) throw damaged();
    } while (stream.avail_in > 0 || stream.avail_out === 0);
  }
  if (status !== Z_STREAM_END) throw damaged();
}

/** Unpacks gzip, and passes anything else on. The bytes decide, not the name: a `.gz` often arrives unpacked. */
export async function* unpacked(chunks: Chunks): Chunks {
  const { head, all } = await peek(chunks, GZIP.length);
  yield* isGzip(head) ? gunzip(all) : all;
}
