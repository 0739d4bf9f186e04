import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
/** It draws no toolbar for each test, and so gets through them sooner. */
const SHELL = 'chromium-headless-shell';

/** `CHROMIUM_PATH`, else a browser on PATH, else Playwright's own, installed if it is missing. */
export function findChromium({ isWhole = false } = {}): string {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const names = isWhole ? NAMES : [SHELL, ...NAMES];
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.CHROMIUM_PATH || candidates.find((file) => existsSync(file));
  if (found) return found;

  if (!existsSync(chromium.executablePath())) {
    const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
    execFileSync(process.execPath, [cli, 'install', '--no-shell', 'chromium'], {
      stdio: 'inherit',
    });
  }
  return chromium.executablePath();
}
