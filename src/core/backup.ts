import * as v from 'valibot';
import { OriginSchema, outcomeSchema } from './schemas';
import { FORMAT_VERSION, SettingsSchema } from './settings';

export const APP = 'robots-inspector';
const BACKUP_LIMIT_BYTES = 500 * 1024 ** 2;

const Time = v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15));
const Base64 = v.pipe(
  v.string(),
  v.regex(/^[\w+/]*={0,2}$/, 'Expected base64'),
  v.transform((text): Uint8Array => Uint8Array.fromBase64(text)),
);

const BackupSchema = v.object({
  format: v.literal(FORMAT_VERSION),
  settings: SettingsSchema,
  watches: v.array(v.object({ origin: OriginSchema, unseenChangeAt: Time })),
  versions: v.array(
    v.object({ origin: OriginSchema, firstSeen: Time, lastSeen: Time, outcome: outcomeSchema(Base64) }),
  ),
  drafts: v.array(v.object({ origin: OriginSchema, text: v.string(), savedAt: Time })),
});

export async function readBackup(file: Blob): Promise<v.InferOutput<typeof BackupSchema>> {
  if (file.size > BACKUP_LIMIT_BYTES) throw new Error('The file is over the limit of 500 MB.');
  const json = await new Response(file).json().catch(() => {
    throw new Error('The file is not JSON in UTF-8: it may be cut off or edited. Choose one as Export wrote it.');
  });
  if (json?.app !== APP) throw new Error('This is not a Robots Inspector export.');
  if (json.format > FORMAT_VERSION) throw new Error('This export is in a newer format. Update the extension first.');
  const { success, output, issues } = v.safeParse(BackupSchema, json, { abortEarly: true });
  if (!success) throw new Error(`The export is damaged at ${v.getDotPath(issues[0])}.`);
  return output;
}
