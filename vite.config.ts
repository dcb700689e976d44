import { fileURLToPath } from 'node:url';
import { crx } from '@crxjs/vite-plugin';
import { defineConfig, type Plugin } from 'vite';
import manifest from './manifest.json' with { type: 'json' };

function firefoxManifest() {
  const { minimum_chrome_version: _chromeOnly, ...shared } = manifest;
  return {
    ...shared,
    background: { scripts: [manifest.background.service_worker], type: 'module' },
    action: { ...manifest.action, default_area: 'navbar' },
    // Firefox has no split mode.
    incognito: 'spanning',
    browser_specific_settings: {
      gecko: {
        id: '{6f1d3c0e-8a57-4b0c-9d52-7e41b2a9c3f8}',
        strict_min_version: '140.0',
        data_collection_permissions: { required: ['none'] },
      },
    },
  };
}

/**
 * Gives the popup and the worker their own copy of each module they import. Each then starts from
 * one file that holds only what it uses, and nothing that the workbench needs can add to it.
 */
function ownBundles(): Plugin {
  const ownerOf = (id: string) =>
    /[?&]bundle=(\w+)/.exec(id)?.[1] ?? /\/src\/(popup|background)\/.*\.tsx?$/.exec(id)?.[1];
  return {
    name: 'own-bundles',
    apply: 'build',
    enforce: 'pre',
    async resolveId(source, importer, options) {
      const owner = importer && ownerOf(importer);
      const resolved = owner ? await this.resolve(source, importer.split('?')[0], options) : undefined;
      if (!resolved || ownerOf(resolved.id) || !/^[^\0].*\.[cm]?[jt]sx?$/.test(resolved.id)) return resolved;
      return { ...resolved, id: `${resolved.id}?bundle=${owner}` };
    },
  };
}

export default defineConfig(({ mode }) => {
  const browser = mode === 'firefox' ? 'firefox' : 'chrome';
  return {
    plugins: [
      ownBundles(),
      crx({
        browser,
        manifest: browser === 'firefox' ? firefoxManifest() : manifest,
        // A standalone script needs no web-accessible file, by which pages could detect the extension.
        contentScripts: { standaloneFiles: manifest.content_scripts[0].js },
      }),
    ],
    // Sitemaps are XML, so the parser's table of HTML entities (20 KB zipped) is never consulted.
    resolve: {
      alias: {
        './generated/decode-data-html.js': fileURLToPath(
          new URL('src/core/sitemaps/no-html-entities.ts', import.meta.url),
        ),
      },
    },
    worker: { format: 'es' },
    build: {
      outDir: `dist/${browser}`,
      target: ['chrome140', 'firefox140'],
      modulePreload: false,
      rolldownOptions: { input: { workbench: 'src/workbench/index.html' } },
    },
  };
});
