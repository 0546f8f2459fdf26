import { defineConfig } from '@playwright/test';
import tests from '../../playwright.config';

export default defineConfig({
  ...tests,
  testDir: '.',
  outputDir: '../../test-results',
  use: { ...tests.use, viewport: { width: 1280, height: 800 }, deviceScaleFactor: 1.5 },
  webServer: [tests.webServer!].flat().map((server) => ({ ...server, cwd: '../..' })),
});
