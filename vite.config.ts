import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { fieldNotesPlugin } from './scripts/field-notes-plugin.mjs';
import { firstScreenBudget } from './scripts/first-screen-budget.mjs';
import { LongestFirst } from './scripts/longest-first.mjs';
import { noticePlugins, SERVICE_WORKER_PACKAGES } from './scripts/notices-plugin.mjs';
import { offlinePlugin } from './scripts/offline-plugin.mjs';
import { policyPlugin } from './scripts/policy-plugin.mjs';
import { schemaPlugin } from './scripts/schema-plugin.mjs';

const source = (folder: string) => fileURLToPath(new URL(`src/${folder}`, import.meta.url));

/** Core is pure and nothing is mocked, so a worker loads it once for all its files. Property tests make much garbage. */
const QUICK = { isolate: false, execArgv: ['--max-semi-space-size=64'] };
const TOOLS = { testTimeout: 600_000, hookTimeout: 900_000 };

const shared: ViteUserConfig = {
  resolve: { alias: { '@app': source('app'), '@core': source('core'), '@testing': source('testing') } },
  server: { host: '127.0.0.1' },
  test: {
    testTimeout: 60_000,
    setupFiles: ['src/testing/lists.ts'],
    sequence: { sequencer: LongestFirst },
    projects: [
      {
        extends: true,
        test: { ...QUICK, name: 'unit', include: ['src/**/*.test.ts'], setupFiles: ['src/testing/seed.ts'] },
      },
      { extends: true, test: { ...QUICK, name: 'cli', include: ['e2e/cli/**/*.test.ts'] } },
      { extends: true, test: { ...TOOLS, name: 'tools', include: ['e2e/tools/**/*.test.ts'] } },
    ],
  },
};

// web-tree-sitter holds an `eval` for grammars with inline JavaScript, which HCL's is not.
const checks = { eval: false };

const notices = noticePlugins(SERVICE_WORKER_PACKAGES);

const app: ViteUserConfig = {
  // Relative, so that the app works from any sub-path of a static host.
  base: './',
  plugins: [
    react(),
    policyPlugin(),
    schemaPlugin(),
    fieldNotesPlugin(),
    notices.write(),
    offlinePlugin(),
    firstScreenBudget(),
  ],
  worker: { format: 'es', plugins: () => [notices.collect()], rolldownOptions: { checks } },
  // Monaco is large, and is loaded on demand.
  build: { chunkSizeWarningLimit: 4000, modulePreload: { polyfill: false } },
};

// Everything is bundled, so that the package has no runtime dependencies.
const commandLine: ViteUserConfig = {
  publicDir: false,
  plugins: [noticePlugins().write()],
  // Not the `node` builds: yaml's reads the environment for every token, which is slow.
  ssr: { noExternal: true, resolve: { conditions: ['module', 'production'] } },
  build: {
    outDir: 'dist-cli',
    ssrEmitAssets: true,
    target: 'node20',
    rolldownOptions: { input: { quorate: 'src/cli/main.ts' }, checks },
  },
};

export default defineConfig(({ isSsrBuild }) => ({ ...shared, ...(isSsrBuild ? commandLine : app) }));
