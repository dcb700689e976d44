/** Every state has its own sign, so that colour is never the only cue. */
export const SIGNS = {
  allowed: { text: '✓', color: '#15803d' },
  blocked: { text: '✕', color: '#c62828' },
  'server-error': { text: 'ERR', color: '#c62828' },
  unknown: { text: '?', color: '#64707d' },
  'not-indexable': { text: '!', color: '#b45309' },
  canonicalised: { text: '→', color: '#b45309' },
} as const;

export type Sign = keyof typeof SIGNS;
