import { delaySeconds } from '../../explain/crawl-delay';
import { isRule, type RobotsFile, type RobotsRecord } from '../../robots/file';
import { parseRobotsText } from '../../robots/parse';
import type { Task } from '../../task';
import { blocksOf, isSameFile, lineOf, sitemapLines, textOfBlocks } from './blocks';

/** The filter runs last, so that no plugin adds its lines a second time. */
export function wordPressFilter(text: string): string {
  let end = 'ROBOTS';
  while (text.includes(end)) end += '_';
  return `add_filter( 'robots_txt', function () {\n\treturn <<<'${end}'\n${text.trimEnd()}\n\n${end};\n}, PHP_INT_MAX );`;
}

/** Next.js's app/robots.ts. Undefined where its Robots object cannot say all of the file, as with Clean-param. */
export function* nextRobots(file: RobotsFile): Task<string | undefined> {
  const isDelay = (record: RobotsRecord): boolean => record.field === 'crawl-delay' && Boolean(delaySeconds(record));
  const blocks = blocksOf(file).map(({ agents, records }) => ({
    agents,
    records: [...records.filter(isRule), ...records.filter(isDelay).slice(0, 1)],
  }));
  const host = file.records.find(({ key }) => key.toLowerCase() === 'host');
  const served = textOfBlocks(blocks) + (host ? `${lineOf(host)}\n` : '') + sitemapLines(file.sitemaps);
  if (!(yield* isSameFile(file, parseRobotsText(served)))) return undefined;
  const values = (records: RobotsRecord[], field: string): string[] | undefined => {
    const own = records.filter((record) => record.field === field).map(({ value }) => value);
    return own.length > 0 ? own : undefined;
  };
  const rules = blocks.map(({ agents, records }) => ({
    userAgent: agents,
    allow: values(records, 'allow'),
    disallow: values(records, 'disallow'),
    crawlDelay: records.filter(isDelay).map(delaySeconds)[0],
  }));
  const object = JSON.stringify({ rules, host: host?.value, sitemap: values(file.sitemaps, 'sitemap') }, null, 2);
  const body = object.replace(/^( *)"(\w+)":/gm, '$1$2:').replaceAll('\n', '\n  ');
  return `import type { MetadataRoute } from "next";\n\nexport default function robots(): MetadataRoute.Robots {\n  return ${body};\n}`;
}
