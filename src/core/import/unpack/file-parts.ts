import { ARCHIVE_FILE_LIMIT, LIST_FILE_LIMIT_BYTES, LimitError, LOG_LIMIT_BYTES } from '../../input-limits';
import type { Control } from '../../task';
import { checkpoint } from '../../task';
import { formatNumber } from '../../text/format';
import { quote } from '../../text/sentence';
import { isTar, isZip, type Member, tarMembers, zipMembers } from './archives';
import { blobChunks, type Chunks, DamageError, peek, readWhole } from './chunks';
import { gunzip, isGzip } from './gzip';
import type { NotRead } from './not-read';

export const HEAD_BYTES = 65_536;
const DEEPEST = 5;
const MAC_METADATA = /(^|\/)(__MACOSX\/|\._|\.DS_Store$)/;

/** A file that is no archive. `size` is the least that it can take, unpacked. */
export interface PlainFile {
  name: string;
  head: Uint8Array;
  chunks: Chunks;
  size: number;
}

export interface PartListener {
  onFile(file: PlainFile): Promise<void>;
  /** Gives whether it took the zip for a document, whose members are then not visited. */
  onZip(name: string, members: Member[], metered: (chunks: Chunks) => Chunks): Promise<boolean>;
  onNotRead(part: NotRead): void;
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
      if (MAC_METADATA.test(name)) listener.onNotRead({ name, why: 'mac-metadata' });
      else if ('why' in member) listener.onNotRead({ name, why: member.why });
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
    if (!bytes) return listener.onNotRead({ name, why: 'too-large' });
    const members = await (depth === 0 ? zipMembers(file, onRead) : zipMembers(new Blob([bytes])));
    if (members.length === 0) return listener.onNotRead({ name, why: 'empty' });
    const isDocument = await listener.onZip(name, members, (part) => metered(part, depth + 1));
    if (!isDocument) await visitMembers(name, members, depth);
  }

  async function visit(name: string, chunks: Chunks, size: number, depth: number): Promise<void> {
    if (depth > DEEPEST) return listener.onNotRead({ name, why: 'too-deep' });
    const { head, all, close } = await peek(metered(chunks, depth), HEAD_BYTES);
    try {
      if (head.length === 0) listener.onNotRead({ name, why: 'empty' });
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
