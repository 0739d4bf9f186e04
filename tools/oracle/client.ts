import fs from 'node:fs';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';

export interface Reply {
  status: number;
  text: string;
  /** The `Warning` headers, as sent. */
  warnings: string[];
}

export interface Client {
  request: (method: string, url: string, body?: string, contentType?: string) => Promise<Reply>;
  stop: () => void;
}

/** A few objects make the server panic, and it then drops the connection. */
const HUNG_UP: Reply = { status: 500, text: '{"message": "The server hung up."}', warnings: [] };

interface Kubeconfig {
  clusters: [{ cluster: { server: string } }];
  users: [{ user: { token: string } }];
}

/** Talks to the first server of a kubeconfig, with its first user's token, over connections that stay open. */
export function connect(kubeconfig: string): Client {
  const { clusters, users } = parse(fs.readFileSync(kubeconfig, 'utf8')) as Kubeconfig;
  const { server } = clusters[0].cluster;
  // Comparing updates stores and deletes objects, which must never happen in somebody's cluster.
  if (new URL(server).hostname !== '127.0.0.1') {
    throw new Error(`The oracle only talks to a throwaway server on 127.0.0.1, not to ${server}.`);
  }
  const agent = new https.Agent({ keepAlive: true, rejectUnauthorized: false });
  const authorization = `Bearer ${users[0].user.token}`;
  return {
    stop: () => agent.destroy(),
    request: (method, url, body, contentType = 'application/json') =>
      new Promise((resolve, reject) => {
        const headers = { authorization, 'content-type': contentType };
        https
          .request(server + url, { method, agent, headers }, (response) => {
            const status = response.statusCode ?? 0;
            const warnings = response.headersDistinct.warning ?? [];
            text(response).then((content) => resolve({ status, text: content, warnings }), reject);
          })
          .on('error', (error: NodeJS.ErrnoException) =>
            error.code === 'ECONNRESET' ? resolve(HUNG_UP) : reject(error),
          )
          .end(body);
      }),
  };
}
