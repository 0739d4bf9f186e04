import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Core from '../../src/core/index.ts';
import { DEFAULT_VERSION } from '../../src/core/base/versions.ts';
import { startControlPlane } from '../oracle/control-plane.ts';

export const PROJECT = path.resolve(import.meta.dirname, '../..');
export const PEERS = path.join(import.meta.dirname, 'peers');

/** Standard output is kept for the table. */
export const run = (program: string, args: string[], cwd = PROJECT) =>
  execFileSync(program, args, { cwd, stdio: ['ignore', process.stderr, process.stderr] });

/** The core as it is shipped. */
export const builtCore = () =>
  import(pathToFileURL(path.join(PROJECT, 'dist/lib/core.js')).href) as Promise<typeof Core>;

/** A peer counts the faults that it finds in a text. */
export async function loadPeer(name: string): Promise<(text: string) => Promise<number>> {
  const peer = (await import(pathToFileURL(path.join(PEERS, `${name}.js`)).href)) as {
    check: (text: string) => Promise<number>;
  };
  return peer.check;
}

/** Installs the peers, and gives them a real server's schema. */
export async function preparePeers(): Promise<void> {
  if (!fs.existsSync(path.join(PEERS, 'node_modules')))
    run('npm', ['ci', '--ignore-scripts'], PEERS);
  const folder = path.join(PEERS, 'generated');
  if (fs.existsSync(path.join(folder, 'deployment.json'))) return;
  const server = await startControlPlane(DEFAULT_VERSION);
  const { text } = await server.request('GET', '/openapi/v2').finally(() => server.stop());
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, 'openapi.json'), text);
  run(process.execPath, ['compile.js'], PEERS);
}
