import { crx } from '@crxjs/vite-plugin';
import { defineConfig } from 'vite';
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

export default defineConfig(({ mode }) => {
  const browser = mode === 'firefox' ? 'firefox' : 'chrome';
  return {
    plugins: [
      crx({
        browser,
        manifest: browser === 'firefox' ? firefoxManifest() : manifest,
        // A standalone script needs no web-accessible file, by which pages could detect the extension.
        contentScripts: { standaloneFiles: manifest.content_scripts[0].js },
      }),
    ],
    worker: { format: 'es' },
    build: {
      outDir: `dist/${browser}`,
      target: ['chrome140', 'firefox140'],
      modulePreload: { polyfill: false },
      license: { fileName: 'THIRD-PARTY-NOTICES.md' },
      rolldownOptions: { input: { workbench: 'src/workbench/index.html' } },
    },
  };
});
