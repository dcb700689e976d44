import * as v from 'valibot';
import { GOOGLEBOT, knownBot, TOKEN_SHAPE } from './bots/lookup';

/** The version of everything a user stores: settings, watched history, drafts and backups. */
export const FORMAT_VERSION = 1;

export const OWN_TOKEN_LIMIT = 50;

const Token = v.pipe(v.string(), v.regex(TOKEN_SHAPE));

export const SettingsSchema = v.object({
  bot: v.union([v.literal('*'), Token]),
  ownTokens: v.pipe(v.array(Token), v.maxLength(OWN_TOKEN_LIMIT)),
  mode: v.picklist(['automatic', 'on-open']),
  /** Host names; each covers its subdomains. */
  pausedHosts: v.array(v.string()),
  hintSeen: v.boolean(),
});

export type Settings = v.InferOutput<typeof SettingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  bot: GOOGLEBOT.name,
  ownTokens: [],
  mode: 'automatic',
  pausedHosts: [],
  hintSeen: false,
};

/** A damaged value falls back to its default and leaves the others alone. */
export function readSettings(stored: Record<string, unknown>): Settings {
  const intact = Object.entries(SettingsSchema.entries).filter(([key, schema]) => v.is(schema, stored[key]));
  return { ...DEFAULT_SETTINGS, ...Object.fromEntries(intact.map(([key]) => [key, stored[key]])) };
}

export function checksAutomatically({ mode, pausedHosts }: Settings, hostname: string): boolean {
  return mode === 'automatic' && !pausedHosts.some((host) => hostname === host || hostname.endsWith(`.${host}`));
}

/** Keeps the newest tokens when there are too many for synced storage. */
export function withOwnTokens(tokens: readonly string[], added: readonly string[]): string[] {
  return [...new Map([...tokens, ...added].map((token) => [token.toLowerCase(), token])).values()].slice(
    -OWN_TOKEN_LIMIT,
  );
}

/** Choosing a bot that the table lacks also remembers its token. */
export function choosingBot({ ownTokens }: Settings, name: string): Partial<Settings> {
  return knownBot(name) ? { bot: name } : { bot: name, ownTokens: withOwnTokens(ownTokens, [name]) };
}
