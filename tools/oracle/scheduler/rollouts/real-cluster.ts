import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type net from 'node:net';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { DEFAULT_VERSION } from '../../../../src/core/base/versions.ts';
import { WEIGHTS } from '../../../../src/core/scheduling/plugins/plugin.ts';
import { type ControlPlane, startControlPlane } from '../../control-plane.ts';
import { PRIORITY_CLASSES } from './scenario.ts';
import { urlOf, Watched } from './watched.ts';

const CONTROLLERS = [
  'deployment',
  'replicaset',
  'statefulset',
  'daemonset',
  'disruption',
  'persistentvolume-binder',
  'taint-eviction',
].map((name) => `${name}-controller`);

const SERVER_FLAGS = [
  '--disable-admission-plugins=ServiceAccount,TaintNodesByCondition,StorageObjectInUseProtection',
  '--default-unreachable-toleration-seconds=0',
];

/** The plugins' weights are multiplied by this, so that the extender decides only between equals. */
const SCALE = 1000;

/** An extender that prefers the node with the lowest number, where the scheduler would pick at random. */
async function startTieBreaker(): Promise<string> {
  const scored = (Host: string) => ({ Host, Score: 9 - Number(Host.at(-1)) });
  const server = http.createServer((request, response) => {
    void json(request).then((body) =>
      response.end(JSON.stringify((body as { NodeNames: string[] }).NodeNames.map(scored))),
    );
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as net.AddressInfo).port}`;
}

async function startScheduler({ bin, kubeconfig }: ControlPlane): Promise<void> {
  const enabled = Object.entries(WEIGHTS).map(([name, weight]) => ({
    name,
    weight: weight * SCALE,
  }));
  const config = path.join(path.dirname(kubeconfig), 'scheduler.json');
  const extender = {
    prioritizeVerb: 'prioritize',
    weight: 1,
    nodeCacheCapable: true,
    httpTimeout: '60s',
  };
  const settings = {
    apiVersion: 'kubescheduler.config.k8s.io/v1',
    kind: 'KubeSchedulerConfiguration',
    clientConnection: { kubeconfig, qps: 1000, burst: 1000 },
    leaderElection: { leaderElect: false },
    percentageOfNodesToScore: 100,
    profiles: [{ plugins: { score: { enabled } } }],
    extenders: [{ ...extender, urlPrefix: await startTieBreaker() }],
  };
  fs.writeFileSync(config, JSON.stringify(settings));
  // A node is then nominated only once all its victims are deleted.
  const flags = [
    `--config=${config}`,
    '--secure-port=0',
    '--feature-gates=SchedulerAsyncPreemption=false',
  ];
  const child = spawn(path.join(bin, 'kube-scheduler'), flags, { stdio: 'ignore' });
  process.once('exit', () => child.kill('SIGKILL'));
}

export interface RealCluster {
  watched: Watched;
  send: (method: string, url: string, body?: object) => Promise<string>;
}

/** An API server, the controllers and the scheduler on loopback. They stop when this process exits. */
export async function startCluster(): Promise<RealCluster> {
  const plane = await startControlPlane(DEFAULT_VERSION, SERVER_FLAGS, CONTROLLERS.join());
  async function send(method: string, url: string, body?: object) {
    const type = method === 'PATCH' ? 'application/strategic-merge-patch+json' : undefined;
    const { status, text } = await plane.request(method, url, JSON.stringify(body), type);
    // A controller may have deleted it first.
    const isGone = status === 404 && method === 'DELETE';
    if (status >= 300 && !isGone) throw new Error(`${method} ${url}: ${text}`);
    return text;
  }
  for (const object of PRIORITY_CLASSES) await send('POST', urlOf(object.kind), object);
  await startScheduler(plane);
  return { watched: new Watched(plane), send };
}
