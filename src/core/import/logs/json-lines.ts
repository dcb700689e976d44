type Path = string[];

/** Each field's names in nginx, Caddy, Traefik, Cloudflare, Fastly, Google Cloud and Elastic, best first, as bare letters. */
const NAMES = {
  target: [
    'requesturi',
    'clientrequesturi',
    'requesturl',
    'urloriginal',
    'uri',
    'url',
    'request',
    'requestpath',
    'clientrequestpath',
    'csuristem',
    'path',
  ],
  query: ['querystring', 'args', 'query', 'csuriquery'],
  userAgent: [
    'httpuseragent',
    'clientrequestuseragent',
    'requestuseragent',
    'useragent',
    'useragentoriginal',
    'csuseragent',
    'agent',
    'ua',
  ],
  host: ['httphost', 'clientrequesthost', 'requesthost', 'xhostheader', 'vhost', 'urldomain', 'servername', 'host'],
  status: ['edgeresponsestatus', 'downstreamstatus', 'status', 'statuscode', 'responsestatus', 'scstatus', 'response'],
};

type Field = keyof typeof NAMES;
type Paths = Partial<Record<Field, Path>>;

const DEEPEST = 4;
const SHAPES_KEPT = 8;

function leaves(value: unknown, path: Path = []): Path[] {
  if (typeof value !== 'object' || Array.isArray(value) || value === null) return [path];
  return path.length === DEEPEST ? [] : Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...path, key]));
}

const letters = (keys: Path): string =>
  keys
    .join('')
    .toLowerCase()
    .replace(/[^a-z]/g, '');

function findPaths(record: unknown): Paths {
  const byName = new Map<string, Path>();
  // The shallowest are set last, and so win.
  for (const path of leaves(record).sort((a, b) => b.length - a.length))
    for (const keys of [path.slice(-2), path.slice(-1)]) byName.set(letters(keys), path);
  const found = Object.entries(NAMES).map(([field, names]) => [
    field,
    names.map((name) => byName.get(name)).find(Boolean),
  ]);
  return Object.fromEntries(found);
}

function textAt(record: unknown, path: Path | undefined): string | undefined {
  if (!path) return undefined;
  let value = record;
  for (const key of path) value = (value as Record<string, unknown> | undefined)?.[key];
  return value === undefined ? undefined : String(value ?? '');
}

/** Servers name their fields as they like, so the names are looked up once for each shape of line. */
export function jsonLineReader(): (
  line: string,
) => { target: string; host?: string; status: string; userAgent?: string } | undefined {
  const shapes: Paths[] = [];
  return (line) => {
    let record: unknown;
    try {
      record = JSON.parse(line.endsWith(',') ? line.slice(0, -1) : line);
    } catch {
      // The caller counts it among the lines that could not be read.
      return undefined;
    }
    const fits = ({ target, userAgent }: Paths): boolean =>
      textAt(record, target) !== undefined && textAt(record, userAgent) !== undefined;
    let paths = shapes.find(fits);
    if (!paths) {
      paths = findPaths(record);
      if (fits(paths) && shapes.length < SHAPES_KEPT) shapes.push(paths);
    }
    const target = textAt(record, paths.target)?.replace(/^[A-Z]+ | HTTP\/[\d.]+$/g, '');
    if (target === undefined) return undefined;
    const query = textAt(record, paths.query)?.replace(/^\?|^-$/, '');
    return {
      target: query && !target.includes('?') ? `${target}?${query}` : target,
      host: textAt(record, paths.host),
      status: textAt(record, paths.status) ?? '',
      userAgent: textAt(record, paths.userAgent),
    };
  };
}
