function fakeEvent() {
  const listeners = new Set();
  return {
    addListener: (listener) => listeners.add(listener),
    removeListener: (listener) => listeners.delete(listener),
    hasListener: (listener) => listeners.has(listener),
    fire: (...args) => [...listeners].map((listener) => listener(...args)),
  };
}

/** A part of the browser's API. What it is not given does nothing, and what is broken throws. */
export function fakeApi(given = {}, isBroken = (_key) => false) {
  return new Proxy(given, {
    get(own, key) {
      if (isBroken(String(key))) return () => Promise.reject(new Error(`${key} failed`));
      own[key] ??= /^on[A-Z]/.test(String(key)) ? fakeEvent() : async () => undefined;
      return own[key];
    },
  });
}
