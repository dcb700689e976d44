// The logo on reports. It is kept as a data URL of a plain picture, which can run nothing and load nothing.
import * as v from 'valibot';

export const LOGO_LIMIT_KB = 200;
const LIMIT_BYTES = LOGO_LIMIT_KB * 1024;

/** Empty for none. */
export const LogoSchema = v.pipe(
  v.string(),
  v.maxLength(Math.ceil(LIMIT_BYTES / 3) * 4 + 'data:image/jpeg;base64,'.length),
  v.regex(/^(data:image\/(png|jpeg|webp);base64,[A-Za-z\d+/]+=*)?$/),
);

/** A file's name and type may be wrong, so its first bytes decide. */
function typeOf(bytes: string): string | undefined {
  if (bytes.startsWith('\x89PNG')) return 'png';
  if (bytes.startsWith('\xff\xd8\xff')) return 'jpeg';
  return bytes.startsWith('RIFF') && bytes.startsWith('WEBP', 8) ? 'webp' : undefined;
}

export async function readLogo(file: Blob): Promise<string> {
  if (file.size > LIMIT_BYTES) throw new Error(`The logo is over the limit of ${LOGO_LIMIT_KB} KB. Save it smaller.`);
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join('');
  const type = typeOf(bytes);
  if (!type) throw new Error('The logo must be a PNG, JPEG or WebP picture. Save an SVG or a PDF as PNG first.');
  return `data:image/${type};base64,${btoa(bytes)}`;
}
