import { readFile, readSavedTable } from '../../core/import/read-file';
import { UrlList } from '../../core/import/rows/url-list';
import type { Choices } from '../../core/import/sheets/read-sheets';
import { type Opened, readSitemaps, type SitemapSource } from '../../core/import/sitemaps/read-sitemaps';
import {
  type Content,
  contentTable,
  type Derived,
  describeSource,
  packContent,
  type SourceInfo,
  unpackContent,
} from '../../core/import/source';
import type { Source } from '../../core/lists/listing';
import type { Pace } from '../../core/pace';
import { withoutFragment } from '../../core/urls/web-url';
import { paced } from '../../ui/engine/paced';

type Label = Pick<Source, 'id' | 'name'>;

const sources = new Map<string, Source>();

export function heldSources(ids: readonly string[]): Source[] {
  return ids.flatMap((id) => sources.get(id) ?? []);
}

function hold({ id, name }: Label, content: Content): SourceInfo {
  const table = contentTable(content);
  sources.set(id, { id, name, content, table });
  return describeSource(content, table);
}

function opener(read: typeof readFile) {
  return async (
    label: Label,
    file: Blob,
    site: string | undefined,
    choices: Choices,
    report: Pace,
  ): Promise<SourceInfo> => {
    const content = await read(file, site, choices, paced(report));
    // A reading that was cancelled must not replace the one before.
    await report(1, 1);
    return hold(label, content);
  };
}

/** The engine's reading of sources. Each is held until it is forgotten. */
export const sourceCalls = {
  openFile: opener(readFile),

  openSavedTable: opener(readSavedTable),

  openLinks(label: Label, urls: string[], namedBy: string): SourceInfo {
    const list = new UrlList();
    for (const url of urls) list.add(withoutFragment(url), namedBy);
    return hold(label, { kind: 'links', list });
  },

  async openSitemaps(
    label: Label,
    roots: SitemapSource[],
    open: (source: SitemapSource) => Promise<Opened>,
    report: Pace,
  ): Promise<SourceInfo> {
    return hold(label, { kind: 'sitemaps', sitemaps: await readSitemaps(roots, open, paced(report)) });
  },

  async openPacked(label: Label, kind: Derived['kind'], packed: Blob): Promise<SourceInfo> {
    return hold(label, await unpackContent(kind, packed));
  },

  pack: (id: string): Blob => packContent(sources.get(id)!.content),

  forget: (id: string): void => void sources.delete(id),
};
