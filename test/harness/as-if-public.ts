/** Launch options by which the sites on one loopback port count as public. Firefox reaches them as through a proxy. */
export function asIfPublic(name, port) {
  if (name === 'chrome') return { args: [`--ip-address-space-overrides=127.0.0.1:${port}=public`] };
  const script = `function FindProxyForURL(url) { return url.includes(':${port}/') ? 'PROXY 127.0.0.1:${port}' : 'DIRECT' }`;
  return {
    prefs: {
      'network.proxy.type': 2,
      'network.proxy.autoconfig_url': `data:text/javascript,${encodeURIComponent(script)}`,
      'network.dns.localDomains': 'inner.shop.test',
    },
  };
}
