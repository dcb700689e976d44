import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { type CrxPlugin, crx } from '@crxjs/vite-plugin';
import { type BuildOptions, build, defineConfig, type Plugin } from 'vite';
import manifest from './manifest.json' with { type: 'json' };

const BUILD = { target: ['chrome140', 'firefox140'], modulePreload: false } satisfies BuildOptions;

/** The browser has the decoders that this library would otherwise bring along. */
const RESOLVE = { alias: { '@exodus/bytes/encoding.js': '@exodus/bytes/encoding-browser.js' } };

const HTML_READER = { source: 'src/core/page/indexing/read-html.ts', file: 'read-html.js' };

/** Pages and workers are built apart, and each would bring its own copy of the HTML parser. They load one file instead. */
const sharedHtmlReader = (): Plugin[] => [
  {
    name: 'shared-html-reader',
    apply: 'build',
    enforce: 'pre',
    resolveId: (id) => (id.endsWith('/read-html') ? { id: `/${HTML_READER.file}`, external: 'absolute' } : undefined),
  },
];

/** Vite builds a web worker apart, with a second copy of all that it shares with its page. This makes it one more chunk. */
function workerAsChunk(): Plugin {
  const suffix = '?worker&url';
  return {
    name: 'worker-as-chunk',
    apply: 'build',
    enforce: 'pre',
    load(id) {
      if (!id.endsWith(suffix)) return undefined;
      const chunk = this.emitFile({ type: 'chunk', id: id.replace(suffix, '') });
      return `export default import.meta.ROLLUP_FILE_URL_${chunk};`;
    },
  };
}

const definesFor = (browser: string) => ({ 'import.meta.env.BROWSER': JSON.stringify(browser) });

export function manifestFor(browser: string) {
  if (browser !== 'firefox') return manifest;
  const { minimum_chrome_version: _chromeOnly, side_panel, ...shared } = manifest;
  return {
    ...shared,
    background: { scripts: ['src/background/event-page.ts'], type: 'module' },
    action: { ...manifest.action, default_area: 'navbar' },
    sidebar_action: {
      default_panel: side_panel.default_path,
      default_title: manifest.name,
      default_icon: manifest.action.default_icon,
      open_at_install: false,
    },
    // Each browser has its own way to keep our requests from private addresses.
    permissions: [
      ...manifest.permissions.filter((name) => name !== 'sidePanel' && name !== 'offscreen'),
      'dns',
      'webRequestBlocking',
    ],
    // Firefox has no split mode.
    incognito: 'spanning',
    browser_specific_settings: {
      gecko: {
        id: '{6f1d3c0e-8a57-4b0c-9d52-7e41b2a9c3f8}',
        strict_min_version: '140.0',
        data_collection_permissions: { required: ['none' as const] },
      },
    },
  };
}

/**
 * Builds the worker and the popup apart from the rest, each with its own copy of what they share. They start faster
 * than crx's chains of shared modules; docs/performance.md has the measurement.
 */
function standaloneEntries(browser: string): CrxPlugin {
  const outDir = `dist/${browser}`;
  const buildAlone = (rolldownOptions: BuildOptions['rolldownOptions']) =>
    build({
      configFile: false,
      logLevel: 'warn',
      plugins: sharedHtmlReader(),
      resolve: RESOLVE,
      define: definesFor(browser),
      worker: { format: 'es' },
      build: { ...BUILD, outDir, emptyOutDir: false, cssCodeSplit: false, rolldownOptions },
    });
  return {
    name: 'standalone-entries',
    apply: 'build',
    transformCrxManifest: ({ background: _worker, action: _popup, side_panel: _panel, ...rest }) => rest,
    async closeBundle() {
      const { action, background } = manifestFor(browser);
      const panel = browser === 'chrome' && { side_panel: manifest.side_panel };
      await buildAlone({ input: { popup: action.default_popup } });
      await buildAlone({
        input: HTML_READER.source,
        preserveEntrySignatures: 'strict',
        output: { entryFileNames: HTML_READER.file },
      });
      const isEventPage = 'scripts' in background;
      await buildAlone({
        input: isEventPage ? background.scripts : background.service_worker,
        output: { format: isEventPage ? 'es' : 'iife', entryFileNames: 'worker.js' },
      });
      const path = `${outDir}/manifest.json`;
      const worker = isEventPage ? { ...background, scripts: ['worker.js'] } : { service_worker: 'worker.js' };
      writeFileSync(
        path,
        JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), action, ...panel, background: worker }, null, 2),
      );
      cpSync('icons', `${outDir}/icons`, { recursive: true, filter: (source) => !source.endsWith('.svg') });
    },
  };
}

export default defineConfig(({ mode }) => {
  const browser = mode === 'firefox' ? 'firefox' : 'chrome';
  return {
    plugins: [
      sharedHtmlReader(),
      workerAsChunk(),
      standaloneEntries(browser),
      crx({
        browser,
        manifest: manifestFor(browser),
        // A standalone script needs no web-accessible file, by which pages could detect the extension.
        contentScripts: { standaloneFiles: manifest.content_scripts[0]!.js },
      }),
    ],
    resolve: RESOLVE,
    define: definesFor(browser),
    // The request guard lets this port through in development.
    server: { port: 5173, strictPort: true, hmr: { port: 5173 } },
    worker: { format: 'es', plugins: sharedHtmlReader },
    build: {
      outDir: `dist/${browser}`,
      ...BUILD,
      rolldownOptions: {
        input: {
          workbench: 'src/workbench/index.html',
          welcome: 'src/welcome/index.html',
          ...(browser === 'chrome' && { offscreen: 'src/offscreen/index.html' }),
        },
      },
    },
  };
});
