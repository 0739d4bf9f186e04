import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { findChromium } from './e2e/support/chromium.ts';

const port = Number(process.env.PORT ?? 4173);
const SUB_PATH = '/tools/designer/';
const baseURL = `http://127.0.0.1:${port}${SUB_PATH}`;
const serve = `vite preview --host 127.0.0.1 --port ${port} --strictPort --base ${SUB_PATH}`;

export default defineConfig({
  testDir: 'e2e',
  outputDir: process.env.TEST_OUTPUT ?? 'test-results',
  fullyParallel: true,
  // A test mostly waits for its page, so even two cores serve two at once.
  workers: Math.max(2, Math.floor(availableParallelism() / 2)),
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    // Otherwise every test would download the whole site for offline use.
    serviceWorkers: 'block',
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: {
      executablePath: findChromium(),
      args: ['--disable-quic'],
    },
  },
  webServer: {
    command: process.env.SKIP_BUILD ? serve : `vite build --logLevel warn && ${serve}`,
    url: baseURL,
    timeout: 300_000,
  },
});
