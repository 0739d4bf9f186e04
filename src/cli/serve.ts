import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { parseArgs } from 'node:util';
import sirv from 'sirv';

/** The browser keeps saved workspaces by address, so the port stays the same from run to run. */
const USUAL_PORT = 4780;
const ANY_PORT = 0;

/** The policy inside the page neither binds its workers nor forbids framing. */
function setHeaders(response: ServerResponse, pathname: string): void {
  const policy = pathname.endsWith('.js') ? "default-src 'self'" : "frame-ancestors 'none'";
  response.setHeader('Content-Security-Policy', policy);
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
}

export async function serve(args: string[]): Promise<void> {
  const options = { port: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (positionals.length > 0) {
    throw new Error(`There is no command “${positionals[0]}”. See manifest-designer --help.`);
  }
  if (values.port !== undefined && !/^\d+$/.test(values.port)) {
    throw new Error('--port takes a number.');
  }

  // The package's build puts this module in dist/lib/command.
  const site = path.join(import.meta.dirname, '../../site');
  const server = createServer(sirv(site, { etag: true, maxAge: 0, setHeaders }));
  try {
    await listen(server, Number(values.port ?? USUAL_PORT));
  } catch (error) {
    if (values.port !== undefined) throw error;
    await listen(server, ANY_PORT);
    console.error(
      `Port ${USUAL_PORT} is in use. Workspaces saved there do not show on another port.`,
    );
  }
  const { port } = server.address() as AddressInfo;
  console.log(`Manifest Designer is at http://127.0.0.1:${port}/ (Ctrl-C stops it)`);
}
