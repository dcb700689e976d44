// Whether a bot's hit came from one of the addresses that its operator publishes.
import ipaddr from 'ipaddr.js';
import { ADDRESS_LISTS } from '../../bots/address-lists';
import { DAY } from '../../durations';
import { dayOf } from './days';
import { cached } from './hit-counts';
import type { Proof } from './log';

const ADDRESSES_CACHED = 100_000;
/** No operator has a network as wide as this, so such an entry is a mistake that would verify anyone. */
const WIDEST = { ipv4: 8, ipv6: 16 };

type Address = ipaddr.IPv4 | ipaddr.IPv6;

export interface AddressList {
  url: string;
  /** The day that the list gives as its own, or else the one on which it was fetched. */
  day: number;
  networks: string[];
}

function parsed(text: string): { creationTime?: unknown } {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error('The response was no list of IP addresses.', { cause });
  }
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

function isNetwork(text: string): boolean {
  if (!ipaddr.isValidCIDR(text)) return false;
  const [address, bits] = ipaddr.parseCIDR(text);
  return bits >= WIDEST[address.kind()];
}

/** Throws where the text is no such list. Bing's has held invisible characters. */
export function readAddressList(url: string, text: string, fetchedAt: number): AddressList {
  const json = parsed(text.replace(/\p{Cf}/gu, ''));
  const networks = stringsIn(json)
    .map((each) => each.trim())
    .map((each) =>
      ipaddr.IPv4.isValidFourPartDecimal(each) ? `${each}/32` : ipaddr.IPv6.isValid(each) ? `${each}/128` : each,
    )
    .filter(isNetwork);
  if (networks.length === 0) throw new Error('The response lists no IP addresses.');
  return { url, day: dayOf(String(json.creationTime)) || Math.floor(fetchedAt / DAY), networks };
}

const firstPart = (address: Address): string =>
  address instanceof ipaddr.IPv4 ? `${address.octets[0]}.` : `${address.parts[0]}:`;

function proverFor(lists: readonly AddressList[]): (address: string) => Proof {
  const networks = lists.flatMap((list) => list.networks.map((network) => ipaddr.parseCIDR(network)));
  const byStart = Map.groupBy(networks, ([address]) => firstPart(address));
  return cached(ADDRESSES_CACHED, (text): Proof => {
    // A line may have a host name, or nothing, in the address's place.
    if (!/[.:]/.test(text) || !ipaddr.isValid(text)) return 'claimed';
    const address = ipaddr.process(text);
    return byStart.get(firstPart(address))?.some((network) => address.match(network)) ? 'verified' : 'unlisted';
  });
}

export interface Verifier {
  day: number;
  prove(address: string): Proof;
}

/** Undefined for a bot without a list, or with one that we could not get: its addresses may be in that one. */
export function verifierFor(bot: string, fetched: readonly AddressList[]): Verifier | undefined {
  const wanted = ADDRESS_LISTS.filter(({ bots }) => bots.includes(bot));
  const lists = wanted.flatMap(({ url }) => fetched.find((list) => list.url === url) ?? []);
  if (wanted.length === 0 || lists.length < wanted.length) return undefined;
  return { day: Math.max(...lists.map(({ day }) => day)), prove: proverFor(lists) };
}
