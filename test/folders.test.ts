// Imports run one way between folders. A new folder needs a place in one of these two tables.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../scripts/build';

/** Each may import only those before it, even for types. */
const CORE_ORDER = [
  'core',
  'core/urls',
  'core/text',
  'core/robots',
  'core/bots',
  'core/builders',
  'core/crawl',
  'core/explain',
  'core/compare',
  'core/lint',
  'core/settings',
  'core/issues',
  'core/page/indexing',
  'core/page/requests',
  'core/page/checks',
  'core/page',
  'core/import/unpack',
  'core/import/rows',
  'core/import/sheets',
  'core/import/logs',
  'core/import/sitemaps',
  'core/import',
  'core/draft/merging',
  'core/draft',
  'core/draft/handover',
  'core/logs',
  'core/list',
  'core/watch',
  'core/compare-sites',
  'core/stored',
  'core/audit',
];

const VIEW = ['core', 'platform', 'compute', 'state', 'ui', 'preact', '@preact/signals'];

/** What each top-level folder may import besides itself. No row names an entry folder. */
const MAY_IMPORT = {
  core: [],
  platform: ['core', 'webextension-polyfill'],
  compute: ['core', 'platform'],
  state: ['core', 'platform', 'types of compute', '@preact/signals'],
  ui: VIEW,
  background: ['core', 'platform', 'webextension-polyfill'],
  offscreen: ['core', 'platform'],
  content: ['core', 'webextension-polyfill'],
  popup: VIEW,
  workbench: VIEW,
  options: VIEW,
  welcome: VIEW,
};

/** Any folder may use the other libraries. */
const RESTRICTED_LIBRARY = /^(preact|@preact\/signals|webextension-polyfill)/;
/** A component reaches these only through a model, to which the entry's `io.ts` passes them. */
const NOT_FOR_COMPONENTS = /^(platform\/store\/|compute\/)/;
const IMPORT = /^(?:import|export) (type )?(?:[^;']* from )?'([^']+)'|\bimport\('([^']+)'\)/gm;

const SOURCE = join(ROOT, 'src');
const FILES = readdirSync(SOURCE, { recursive: true })
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => path.replaceAll(sep, '/'));

const topOf = (path) => path.split('/')[0];

function isAllowed(file, specifier, isTypeOnly) {
  const allowed = MAY_IMPORT[topOf(file)];
  if (!specifier.startsWith('.')) {
    const library = RESTRICTED_LIBRARY.exec(specifier)?.[0];
    return !library || allowed.includes(library);
  }
  const path = posix.join(posix.dirname(file), specifier);
  if (file.endsWith('.tsx') && NOT_FOR_COMPONENTS.test(path)) return false;
  const top = topOf(path);
  if (top !== topOf(file)) return allowed.includes(top) || (isTypeOnly && allowed.includes(`types of ${top}`));
  const folder = FILES.includes(`${path}/index.ts`) ? path : posix.dirname(path);
  return top !== 'core' || CORE_ORDER.indexOf(folder) <= CORE_ORDER.indexOf(posix.dirname(file));
}

const forbiddenImports = (file, text) =>
  [...text.matchAll(IMPORT)]
    .map(([, type, stated, dynamic]) => [stated ?? dynamic, type !== undefined])
    .filter(([specifier, isTypeOnly]) => !isAllowed(file, specifier, isTypeOnly))
    .map(([specifier]) => `${file} imports ${specifier}`);

test('the tables name every folder, and no other', () => {
  const folders = new Set(FILES.map((file) => (topOf(file) === 'core' ? posix.dirname(file) : topOf(file))));
  expect(folders).toEqual(new Set([...CORE_ORDER, ...Object.keys(MAY_IMPORT)]));
});

test('every import follows the tables', () => {
  expect(FILES.flatMap((file) => forbiddenImports(file, readFileSync(join(SOURCE, file), 'utf8')))).toEqual([]);
});

test.each([
  ['core/lint/a.ts', "import type { Edit } from '../draft/apply-edits';"],
  ['core/compare/a.ts', "import {\n  lint,\n} from '../lint';"],
  ['core/draft/merging/a.ts', "export * from '../merge';"],
  ['core/a.ts', "import { within } from '../platform/timing';"],
  ['core/a.ts', "import { useState } from 'preact/hooks';"],
  ['state/a.ts', "import { connect } from '../compute/connect';"],
  ['compute/a.ts', "import '../state/job';"],
  ['ui/a.tsx', "const popup = await import('../popup/popup');"],
  ['popup/a.tsx', "import { tabs } from 'webextension-polyfill';"],
  ['options/a.tsx', "import { listDrafts } from '../platform/store/drafts';"],
  ['ui/a.tsx', "const drafts = await import('../platform/store/drafts');"],
  ['workbench/a.tsx', "import type { ListInfo } from '../compute/list-calls';"],
  ['popup/details/a.tsx', "import { connect } from '../../compute/connect';"],
])('%s may not say %j', (file, text) => {
  expect(forbiddenImports(file, text)).toHaveLength(1);
});
