// Installs the package in an empty folder, as a user would, and tries its three parts.
//   npm run verify-package [-- --git]   --git installs the last commit by its git URL instead of a tarball
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, expect } from '@playwright/test';
import { findChromium } from '../../e2e/support/chromium.ts';
import { tryGate } from './gate.ts';

const project = path.resolve(import.meta.dirname, '../..');
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'installed-'));
const command = path.join(folder, 'node_modules/.bin/manifest-designer');
const MANIFEST = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: Not_Valid}\n';

const run = (program: string, args: string[], cwd = folder) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
const write = (name: string, text: string) => fs.writeFileSync(path.join(folder, name), text);

function install(): void {
  write('package.json', '{"type": "module"}');
  const source = process.argv.includes('--git')
    ? `git+${pathToFileURL(project).href}`
    : `./${run('npm', ['pack', '--silent', '--pack-destination', folder], project).trim()}`;
  run('npm', ['install', '--no-audit', '--no-fund', source]);
}

function tryCheck(): void {
  const { status, stdout } = spawnSync(command, ['check'], { input: MANIFEST, encoding: 'utf8' });
  assert.match(stdout, /^-:3:18: error/);
  assert.equal(status, 1);
}

function tryCatalogue(): void {
  const manifest =
    'apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: {name: a}\nspec: {url: u, intervall: 1m}\n';
  const program = `import { analyze } from 'manifest-designer/core';
const { diagnostics } = await analyze(${JSON.stringify(manifest)});
console.log(diagnostics.map(({ message }) => message).join('\\n'));`;
  const said = run(process.execPath, ['--input-type=module', '--eval', program]);
  assert.match(said, /^Flux [\d.]+ has no field “intervall”/m);
}

function tryCore(): void {
  const program = `import { analyze } from 'manifest-designer/core';
const { diagnostics } = await analyze(${JSON.stringify(MANIFEST)}, { version: '1.33' });
// @ts-expect-error The types are real ones, not any.
diagnostics.missing;
console.log(diagnostics[0]?.field);
`;
  write('use.ts', program);
  const tsc = path.join(project, 'node_modules/.bin/tsc');
  run(tsc, ['--strict', '--module', 'nodenext', '--target', 'es2023', 'use.ts']);
  assert.equal(run(process.execPath, ['use.js']), 'metadata.name\n');
}

async function tryPage(): Promise<void> {
  const server = spawn(command, ['--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const [address = ''] = /http:\S+/.exec(String(await once(server.stdout, 'data'))) ?? [];
    const page = await browser.newPage();
    await page.goto(address);
    const verdict = page.getByRole('status', { name: 'Verdict' });
    await expect(verdict).toContainText('would accept', { timeout: 30_000 });
  } finally {
    await browser.close();
    server.kill();
  }
}

try {
  install();
  tryCheck();
  for (const name of tryGate(project, folder))
    console.log(`${name} is not installed, and was not tried.`);
  tryCore();
  tryCatalogue();
  await tryPage();
  console.log(
    'The installed package checks, gates a repository, imports with its types, and serves the page.',
  );
} finally {
  fs.rmSync(folder, { recursive: true });
}
