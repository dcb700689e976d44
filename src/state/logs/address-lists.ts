// The operators' lists of addresses, held for as long as they are fresh and never saved.

import { signal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import { ADDRESS_LISTS, type PublishedList } from '../../core/bots/address-lists';
import { DAY } from '../../core/durations';
import type { AddressList } from '../../core/import/logs/verify';
import { messageOf } from '../../core/text/format';
import { readOnly } from '../reactive';

export interface AddressListsIo {
  compute: WorkbenchCalls;
  fetchAddressList: (url: string, signal: AbortSignal) => Promise<string>;
}

export function createAddressLists({ compute, fetchAddressList }: AddressListsIo) {
  const held = new Map<string, { list: AddressList; fetchedAt: number }>();
  const failures = signal<readonly (PublishedList & { message: string })[]>([]);

  async function listAt(url: string, cancelled: AbortSignal): Promise<AddressList> {
    const known = held.get(url);
    const now = Date.now();
    if (known && now - known.fetchedAt < DAY) return known.list;
    const list = await compute.readAddressList(url, await fetchAddressList(url, cancelled), now);
    held.set(url, { list, fetchedAt: now });
    return list;
  }

  return {
    /** Those that the last `load` could not get. Their bots stay claimed. */
    failures: readOnly(failures),
    /** Asks for every list, so that the requests do not tell which bots a log holds. */
    async load(cancelled: AbortSignal): Promise<AddressList[]> {
      const results = await Promise.allSettled(ADDRESS_LISTS.map(({ url }) => listAt(url, cancelled)));
      cancelled.throwIfAborted();
      failures.value = results.flatMap((result, at) =>
        result.status === 'rejected' ? { ...ADDRESS_LISTS[at]!, message: messageOf(result.reason) } : [],
      );
      return results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
    },
  };
}
