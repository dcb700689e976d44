import type { LogHints } from '../core/import/logs/detect-log';
import { previewLogs } from '../core/import/logs/preview';
import { readAddressList } from '../core/import/logs/verify';
import { findLogStart, type LogOptions, readFile, readSavedTable } from '../core/import/read-file';
import { UrlList } from '../core/import/rows/url-list';
import type { Choices } from '../core/import/sheets/read-sheets';
import { type OpenSitemap, readSitemaps, type SitemapSource } from '../core/import/sitemaps/read-sitemaps';
import {
  type Content,
  contentTable,
  describeSource,
  packContent,
  type SourceInfo,
  unpackContent,
} from '../core/import/source';
import type { Source } from '../core/list/listing';
import type { SavedContent } from '../core/list/workspace';
import { upgradeSource } from '../core/stored/upgrade-source';
import type { Control } from '../core/task';
import type { Inlinks } from '../core/urls/inlinks';
import { withoutFragment } from '../core/urls/web-url';
import type { Held } from './held';

type Label = Pick<Source, 'id' | 'name'>;

/** Each source is held until it is forgotten. */
export function sourceCalls({ sources }: Held) {
  function hold({ id, name }: Label, content: Content): SourceInfo {
    const table = contentTable(content);
    sources.set(id, { id, name, content, table });
    return describeSource(content, table);
  }

  return {
    /** `loadAddressLists` is a parameter of its own, since a function inside an object cannot cross to a worker. */
    async openFile(
      label: Label,
      file: Blob,
      site: string | undefined,
      hints: LogHints,
      loadAddressLists: LogOptions['loadAddressLists'],
      control: Control,
    ): Promise<SourceInfo> {
      return hold(label, await readFile(file, site, {}, control, { ...hints, loadAddressLists }));
    },

    async openSaved(
      record: Label & { choices: Choices },
      { kind, content }: SavedContent,
      site: string | undefined,
      control: Control,
    ) {
      const read =
        kind === 'table' ? readSavedTable(content, site, record.choices, control) : unpackContent(kind, content);
      return hold(record, await read);
    },

    findLogStart,
    previewLogs,
    readAddressList,
    upgradeSource,

    /** `inlinks` has an entry for each URL. Of two spellings of one URL, the first that has any counts. */
    openLinks(label: Label, urls: string[], initiator: string, inlinks?: (Inlinks | null)[]): SourceInfo {
      const list = new UrlList();
      const ofList: typeof inlinks = inlinks && [];
      for (const [at, url] of urls.entries()) {
        const index = list.add(withoutFragment(url), initiator);
        if (ofList) ofList[index] ??= inlinks![at]!;
      }
      return hold(label, { kind: 'links', list, inlinks: ofList });
    },

    async openSitemaps(label: Label, roots: SitemapSource[], open: OpenSitemap, control: Control): Promise<SourceInfo> {
      return hold(label, { kind: 'sitemaps', sitemaps: await readSitemaps(roots, open, control) });
    },

    pack: (id: string): Blob => packContent(sources.get(id)!.content as Content),

    forget: (id: string): void => void sources.delete(id),
  };
}
