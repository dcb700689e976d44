import * as v from 'valibot';
import { TOKEN_SHAPE } from '../bots/bot';
import { asciiHost } from '../urls/web-url';
import { CHECK_INTERVALS, type CheckFrequency } from './check-frequency';
import { LogoSchema } from './logo';

/** Stored beside the settings. A new setting needs no new format, since a missing one takes its default. */
export const SETTINGS_FORMAT = 1;

/** As many of the longest tokens as fit the 8 KB that synced storage gives one key, in round figures. */
export const OWN_TOKEN_LIMIT = 100;

const Token = v.pipe(v.string(), v.regex(TOKEN_SHAPE));

export const SettingsSchema = v.object({
  bot: v.union([v.literal('*'), Token]),
  ownTokens: v.pipe(v.array(Token), v.maxLength(OWN_TOKEN_LIMIT)),
  mode: v.picklist(['automatic', 'on-open']),
  /** When the open page may be asked for again, as a stranger would get it. */
  pageRequests: v.picklist(['on-open', 'on-click']),
  /** How often watched sites are checked in the background. */
  checkFrequency: v.picklist(Object.keys(CHECK_INTERVALS) as CheckFrequency[]),
  /** Host names as they were typed; each covers its subdomains. */
  pausedHosts: v.array(v.string()),
  /** The name on reports for clients. */
  preparedBy: v.string(),
  logo: LogoSchema,
  /** Whether the user has been shown how to get started. */
  hintSeen: v.boolean(),
});

export type Settings = v.InferOutput<typeof SettingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  bot: 'Googlebot',
  ownTokens: [],
  mode: 'automatic',
  pageRequests: 'on-open',
  checkFrequency: 'hourly',
  pausedHosts: [],
  preparedBy: '',
  logo: '',
  hintSeen: false,
};

/** A damaged value falls back to its default and leaves the others alone. */
export function readSettings(stored: Record<string, unknown>): Settings {
  const intact = Object.entries(SettingsSchema.entries).filter(([key, schema]) => v.is(schema, stored[key]));
  return { ...DEFAULT_SETTINGS, ...Object.fromEntries(intact.map(([key]) => [key, stored[key]])) };
}

export function isPaused({ pausedHosts }: Settings, hostname: string): boolean {
  return pausedHosts.some((host) => `.${hostname}`.endsWith(`.${asciiHost(host)}`));
}

export function checksAutomatically(settings: Settings, hostname: string): boolean {
  return settings.mode === 'automatic' && !isPaused(settings, hostname);
}

/** Adds hosts, but none that is there already in another spelling. */
export function withPausedHosts(hosts: readonly string[], added: readonly string[]): string[] {
  return [...Map.groupBy([...hosts, ...added], asciiHost).values()].map((spellings) => spellings[0]!);
}
