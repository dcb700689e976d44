// What the user can do with their own copy of a robots.txt. `files.ts` hears of each change, and holds the copy.
import type { Draft } from '../core/draft/handover/draft';

export interface OwnCopiesIo {
  readWithLogin: (origin: string, signal: AbortSignal) => Promise<void>;
  keepPasted: (origin: string, text: string) => Promise<void>;
  forgetOwnCopy: (origin: string) => Promise<void>;
  readDraft: (origin: string) => Promise<Draft | undefined>;
  deleteDraft: (origin: string) => Promise<void>;
}

export type OwnCopies = ReturnType<typeof createOwnCopies>;

export function createOwnCopies(io: OwnCopiesIo) {
  return {
    /** Call it only on the user's click. */
    readWithLogin: io.readWithLogin,
    keepPasted: io.keepPasted,
    /** Gives true where the site has a draft, which may still hold some of the copy. */
    async forget(origin: string): Promise<boolean> {
      await io.forgetOwnCopy(origin);
      return (await io.readDraft(origin)) !== undefined;
    },
    deleteDraft: io.deleteDraft,
  };
}
