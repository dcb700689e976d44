import type { FileEntry } from '@zip.js/zip.js';
import { createTarDecoder } from 'modern-tar';
import { type Chunks, DamageError, startsWith } from './chunks';

/** A file in an archive. One that cannot be opened says why. */
export type Member = { name: string; size: number } & ({ open(): Chunks } | { why: 'password' | 'method' | 'link' });

const STORED = 0;
const DEFLATED = 8;
const TAR_HEADER_BYTES = 512;
const TAR_CHECKSUM = { start: 148, end: 156 };

/** The second signature is that of an archive with nothing in it. */
export const isZip = (head: Uint8Array): boolean =>
  startsWith(head, [0x50, 0x4b, 3, 4]) || startsWith(head, [0x50, 0x4b, 5, 6]);

/** The oldest kind of tar has no signature, but every kind has the sum of its header's bytes. */
export function isTar(head: Uint8Array): boolean {
  const { start, end } = TAR_CHECKSUM;
  const header = head.subarray(0, TAR_HEADER_BYTES);
  const sum = header.reduce((total, byte, at) => total + (at >= start && at < end ? 0x20 : byte), 0);
  return header.includes(0) && Number.parseInt(String.fromCharCode(...header.subarray(start, end)), 8) === sum;
}

const damagedZip = (cause: unknown): DamageError =>
  new DamageError('The zip or .xlsx file is damaged or cut off.', { cause });

async function* entryChunks(entry: FileEntry, onRead?: (position: number) => void): Chunks {
  let fail: (error: unknown) => void;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start(controller) {
      fail = (error) => controller.error(error);
    },
  });
  const written = entry.getData(writable, { onprogress: (done) => onRead?.(entry.offset + done) });
  written.catch((error) => fail(error));
  try {
    yield* readable;
    await written;
  } catch (cause) {
    throw damagedZip(cause);
  }
}

/** Each is unpacked only as far as it is read, and fails at its end where its checksum is wrong. */
export async function zipMembers(zip: Blob, onRead?: (position: number) => void): Promise<Member[]> {
  const { BlobReader, ZipReader } = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  // Real writers fill in their headers unevenly, and names are only ever shown. The checksum is what guards the data.
  const options = { useWebWorkers: false, checkCrc32: true, strictness: 'tolerant' } as const;
  const entries = await new ZipReader(new BlobReader(zip), options).getEntries().catch((cause) => {
    throw damagedZip(cause);
  });
  return entries.flatMap((entry): Member | [] => {
    if (entry.directory) return [];
    const label = { name: entry.filename, size: entry.uncompressedSize };
    if (entry.encrypted) return { ...label, why: 'password' };
    if (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED) return { ...label, why: 'method' };
    return { ...label, open: () => entryChunks(entry, onRead) };
  });
}

/** A tar has no index, so each member can be read only until the next is asked for. */
export async function* tarMembers(chunks: Chunks): AsyncGenerator<Member> {
  const source = chunks[Symbol.asyncIterator]();
  let sourceFailure: { error: unknown } | undefined;
  const bytes = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await source.next().catch((error) => {
        sourceFailure = { error };
        throw error;
      });
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await source.return?.()),
  });
  async function* checked<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
    try {
      yield* items;
    } catch (cause) {
      throw sourceFailure ? sourceFailure.error : new DamageError('The tar data is damaged or cut off.', { cause });
    }
  }
  for await (const { header, body } of checked(bytes.pipeThrough(createTarDecoder({ strict: true })))) {
    const label = { name: header.name.replace(/^\.\//, ''), size: header.size };
    if (header.type === 'file') yield { ...label, open: () => checked(body) };
    else if (header.type !== 'directory') yield { ...label, why: 'link' };
    // Where the body has failed, so has the archive, which the loop then reports.
    if (!body.locked) await body.cancel().catch(() => {});
  }
}
