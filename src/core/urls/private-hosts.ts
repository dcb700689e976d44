/** Hosts on the user's own machine or network, as they appear in a URL that the browser has normalised. */
const PRIVATE_HOSTS = [
  // A name without a dot, such as localhost or intranet.
  '[^./:@\\[]+\\.?',
  '[^/]+\\.(localhost|local|localdomain|internal)\\.?',
  '[^/]+\\.(intranet|lan|corp|home|home\\.arpa)\\.?',
  '(0|10|127|169\\.254|192\\.168|198\\.1[89])\\.[0-9.]+',
  '172\\.(1[6-9]|2[0-9]|3[01])\\.[0-9.]+',
  '100\\.(6[4-9]|[7-9][0-9]|1[01][0-9]|12[0-7])\\.[0-9.]+',
  // IPv6 outside 2000::/3, which holds every public address.
  '\\[([^23]|[23][0-9a-f]?[0-9a-f]?:)[^/]*\\]',
];

const PRIVATE_URL = new RegExp(`^https?://(${PRIVATE_HOSTS.join('|')})(:[0-9]+)?/`);

export function isPrivateAddress(url: string): boolean {
  return PRIVATE_URL.test(`${new URL(url).origin}/`);
}

function isPrivateIp(address: string): boolean {
  return isPrivateAddress(`http://${address.includes(':') ? `[${address}]` : address}`);
}

/**
 * Whether a public host, `from`, points at a private one, by name or by address. One private address
 * is enough to suspect the target, and one public address is enough to distrust `from`.
 */
export async function leadsInward(
  from: string,
  to: string,
  lookUp: (hostname: string) => Promise<string[]>,
): Promise<boolean> {
  const source = new URL(from).hostname;
  const target = new URL(to).hostname;
  if (source === target || isPrivateAddress(from)) return false;
  if (isPrivateAddress(to)) return true;
  if (!(await lookUp(target)).some(isPrivateIp)) return false;
  const addresses = await lookUp(source);
  return addresses.length === 0 || !addresses.every(isPrivateIp);
}
