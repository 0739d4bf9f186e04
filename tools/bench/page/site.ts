import { once } from 'node:events';
import fs from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { PEERS, PROJECT, run } from '../setup.ts';

const FOLDERS = {
  ours: path.join(PROJECT, 'dist/site'),
  peer: path.join(PEERS, 'generated/page'),
};

export type Side = keyof typeof FOLDERS;

export interface Link {
  bitsPerSecond: number;
  roundTripMs: number;
}

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

const PACKET_BYTES = 4096;

function gzippedFiles(): Map<string, Buffer> {
  if (!fs.existsSync(FOLDERS.peer)) run('npx', ['vite', 'build', path.join(PEERS, 'page')]);
  const files = new Map<string, Buffer>();
  for (const [side, folder] of Object.entries(FOLDERS)) {
    for (const name of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
      const file = path.join(folder, name);
      if (fs.statSync(file).isDirectory() || name.endsWith('.map')) continue;
      files.set(`/${side}/${name.replaceAll(path.sep, '/')}`, gzipSync(fs.readFileSync(file)));
    }
  }
  return files;
}

let files: Map<string, Buffer> | undefined;

/**
 * Serves both pages with gzip. It is the server that slows the link down, because Chromium's own
 * throttling is set for each page and worker apart, and they must share one line.
 */
export async function serveSite(link?: Link) {
  const bodies = (files ??= gzippedFiles());
  const delivered: { url: string; bytes: number; at: number }[] = [];
  let lineFreeAt = 0;

  async function trickle(response: ServerResponse, body: Buffer, slow: Link) {
    await sleep(slow.roundTripMs);
    let readyAt = performance.now();
    for (let at = 0; at < body.length && !response.destroyed; at += PACKET_BYTES) {
      const packet = body.subarray(at, at + PACKET_BYTES);
      lineFreeAt = Math.max(lineFreeAt, readyAt) + (packet.length * 8000) / slow.bitsPerSecond;
      readyAt = lineFreeAt;
      const wait = readyAt - performance.now();
      if (wait > 0) await sleep(wait);
      response.write(packet);
    }
  }

  async function answer(url: string, response: ServerResponse) {
    const body = bodies.get(url);
    if (!body) return void response.writeHead(404).end();
    response.writeHead(200, {
      'Content-Type': TYPES[path.extname(url)] ?? 'application/octet-stream',
      'Content-Encoding': 'gzip',
      'Content-Length': body.length,
      'Cache-Control': 'max-age=600',
    });
    if (link) await trickle(response, body, link);
    else response.write(body);
    response.end();
    delivered.push({ url, bytes: body.length, at: Date.now() });
  }

  const server = createServer((request, response) => void answer(request.url ?? '', response));
  await once(server.listen(Number(process.env.PORT ?? 0), '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    urlOf: (side: Side) => `http://127.0.0.1:${port}/${side}/index.html`,
    delivered,
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
