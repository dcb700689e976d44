import type { FileEntry } from '@zip.js/zip.js';
import { createTarDecoder } from 'modern-tar';
import { ARCHIVE_FILE_LIMIT, LIST_FILE_LIMIT_BYTES, LimitError, LOG_LIMIT_BYTES } from '../../input-limits';
import { type Control, checkpoint } from '../../task';
import { formatNumber } from '../../text/format';
import { quote } from '../../text/sentence';
import { blobChunks, type Chunks, DamageError, peek, readWhole, startsWith } from './chunks';
import { gunzip, isGzip } from './gzip';
import type { NotReadCause } from './not-read';

/** A file in an archive. One that cannot be opened says why. */
export type Member = { name: string; size: number } & ({ open(): Chunks } | { why: 'password' | 'method' | 'link' });

const STORED = 0;
const DEFLATED = 8;
const TAR_HEADER_BYTES = 512;
const TAR_CHECKSUM = { start: 148, end: 156 };

/** The second signature is that of an archive with nothing in it. */
const isZip = (head: Uint8Array): boolean =>
  startsWith(head, [0x50, 0x4b, 3, 4]) || startsWith(head, [0x50, 0x4b, 5, 6]);

/** The oldest kind of tar has no signature, but every kind has the sum of its header's bytes. */
function isTar(head: Uint8Array): boolean {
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
async function zipMembers(zip: Blob, onRead?: (position: number) => void): Promise<Member[]> {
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
async function* tarMembers(chunks: Chunks): AsyncGenerator<Member> {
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

export const HEAD_BYTES = 65_536;
const DEEPEST = 5;
const MAC_METADATA = /(^|\/)(__MACOSX\/|\._|\.DS_Store$)/;

export interface PartListener {
  /** For a file that is no archive. `size` is the least that it can take, unpacked. */
  onFile(file: { name: string; head: Uint8Array; chunks: Chunks; size: number }): Promise<void>;
  /** Gives whether it took the zip for a document, whose members are then not visited. */
  onZip(name: string, members: Member[], metered: (chunks: Chunks) => Chunks): Promise<boolean>;
  leaveOut(name: string, why: NotReadCause): void;
}

export const nameWithin = (outer: string, name: string): string => (outer ? `${outer}/${name}` : name);

/** Visits each file inside a file, through any gzip, zip and tar around it. Bytes decide what a file is, not its name. */
export async function visitParts(file: Blob, control: Control, listener: PartListener): Promise<void> {
  let position = 0;
  let files = 0;
  /** For each depth, so that no byte counts twice. */
  const bytesRead: number[] = [];
  const onRead = (at: number): void => {
    position = at;
  };

  async function* metered(chunks: Chunks, depth: number): Chunks {
    for await (const chunk of chunks) {
      bytesRead[depth] = (bytesRead[depth] ?? 0) + chunk.length;
      if (bytesRead[depth] > LOG_LIMIT_BYTES)
        throw new LimitError('The file is over the limit of 10 GB, unpacked. Split it.');
      await checkpoint(control, position, file.size);
      yield chunk;
    }
  }

  async function visitMembers(outer: string, members: Member[] | AsyncIterable<Member>, depth: number): Promise<void> {
    for await (const member of members) {
      if (++files > ARCHIVE_FILE_LIMIT)
        throw new LimitError(`It holds more than ${formatNumber(ARCHIVE_FILE_LIMIT)} files, which is the limit.`);
      const name = nameWithin(outer, member.name) || 'A file without a name';
      if (MAC_METADATA.test(name)) listener.leaveOut(name, 'mac-metadata');
      else if ('why' in member) listener.leaveOut(name, member.why);
      else
        await visit(name, member.open(), member.size, depth + 1).catch((cause) => {
          if (!(cause instanceof DamageError)) throw cause;
          throw new Error(`${quote(name)} in it cannot be read. ${cause.message}`, { cause });
        });
    }
  }

  async function visitZip(name: string, chunks: Chunks, depth: number): Promise<void> {
    // A zip's index is at its end, so one that is itself packed must be held whole.
    const bytes = depth === 0 ? file : await readWhole(chunks, LIST_FILE_LIMIT_BYTES);
    if (!bytes) return listener.leaveOut(name, 'too-large');
    const members = await (depth === 0 ? zipMembers(file, onRead) : zipMembers(new Blob([bytes])));
    if (members.length === 0) return listener.leaveOut(name, 'empty');
    const isDocument = await listener.onZip(name, members, (part) => metered(part, depth + 1));
    if (!isDocument) await visitMembers(name, members, depth);
  }

  async function visit(name: string, chunks: Chunks, size: number, depth: number): Promise<void> {
    if (depth > DEEPEST) return listener.leaveOut(name, 'too-deep');
    const { head, all, close } = await peek(metered(chunks, depth), HEAD_BYTES);
    try {
      if (head.length === 0) listener.leaveOut(name, 'empty');
      else if (isGzip(head)) await visit(name, gunzip(all), 0, depth + 1);
      else if (isZip(head)) await visitZip(name, all, depth);
      else if (isTar(head)) await visitMembers(name, tarMembers(all), depth);
      else await listener.onFile({ name, head, chunks: all, size });
    } finally {
      await close();
    }
  }

  await visit('', blobChunks(file, onRead), file.size, 0);
}
