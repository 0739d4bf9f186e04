import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_VERSION } from '../../src/core/base/versions.ts';
import { type Client, connect } from './client.ts';

/** Where cluster IPs come from, and so what recorded answers assume. */
export const SERVICE_RANGE = '10.96.0.0/12';

/** The release that stands for each minor version. */
const RELEASES: Readonly<Record<string, string>> = {
  '1.31': '1.31.4',
  '1.32': '1.32.3',
  '1.33': '1.33.4',
  '1.34': '1.34.3',
};

// These read cluster state; without them an answer depends on the request alone.
const STATEFUL_ADMISSION = [
  'DefaultIngressClass',
  'DefaultStorageClass',
  'DefaultTolerationSeconds',
  'LimitRanger',
  'NamespaceLifecycle',
  'PersistentVolumeClaimResize',
  'Priority',
  'ResourceQuota',
  'RuntimeClass',
  'ServiceAccount',
  'StorageObjectInUseProtection',
  'TaintNodesByCondition',
];
// These stay off, so that no stored configuration makes the server call out.
const WEBHOOKS = ['MutatingAdmissionWebhook', 'ValidatingAdmissionWebhook'];

/** The flags that make a server run MutatingAdmissionPolicies. */
export const MUTATING_POLICIES = [
  '--feature-gates=MutatingAdmissionPolicy=true',
  '--runtime-config=admissionregistration.k8s.io/v1beta1=true',
];

const CONTROLLER_FLAGS = [
  '--kubeconfig=kubeconfig',
  '--secure-port=0',
  '--leader-elect=false',
  '--root-ca-file=certs/apiserver.crt',
  '--kube-api-qps=200',
  '--kube-api-burst=400',
  '--horizontal-pod-autoscaler-sync-period=1s',
];

export interface ControlPlane extends Client {
  /** Holds kubectl and kube-scheduler of the same release. */
  bin: string;
  kubeconfig: string;
}

/** Installs packages from conda-forge on first use, and returns the folder of their programs. */
function install(name: string, program: string, packages: readonly string[]): string {
  const cache = process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache');
  const prefix = path.join(cache, 'kube-oracle', name);
  if (!fs.existsSync(path.join(prefix, 'bin', program))) {
    execFileSync('micromamba', ['create', '-yq', '-p', prefix, '-c', 'conda-forge', ...packages]);
  }
  return path.join(prefix, 'bin');
}

export function installRelease(version: string): string {
  const release = RELEASES[version];
  if (!release) throw new Error(`There is no server for Kubernetes ${version}.`);
  const packages = [`kubernetes-server=${release}`, `kubernetes-client=${release}`, 'etcd'];
  return install(release, 'kube-apiserver', packages);
}

export function installRenderer(program: 'helm' | 'kustomize'): string {
  return path.join(
    install('render', program, ['kustomize=5.8.1', 'kubernetes-helm=4.2.0']),
    program,
  );
}

async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as net.AddressInfo;
  server.close();
  return port;
}

/**
 * Starts a real etcd and kube-apiserver on loopback. They stop when this process exits. With
 * `controllers`, those run too, and the server has its default admission plugins.
 */
export async function startControlPlane(
  version: string,
  flags: string[] = [],
  controllers?: string,
): Promise<ControlPlane> {
  const bin = installRelease(version);
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'control-plane-'));
  const [port, clientPort, peerPort] = await Promise.all([freePort(), freePort(), freePort()]);
  const server = `https://127.0.0.1:${port}`;
  const [client, peer] = [`http://127.0.0.1:${clientPort}`, `http://127.0.0.1:${peerPort}`];
  const token = randomUUID();

  const write = (name: string, content: string | Buffer) =>
    fs.writeFileSync(path.join(cwd, name), content);
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  write('account.key', privateKey.export({ type: 'pkcs1', format: 'pem' }));
  write('tokens.csv', `${token},admin,1,system:masters\n`);
  write(
    'kubeconfig',
    JSON.stringify({
      clusters: [{ name: 'oracle', cluster: { server, 'insecure-skip-tls-verify': true } }],
      users: [{ name: 'oracle', user: { token } }],
      contexts: [{ name: 'oracle', context: { cluster: 'oracle', user: 'oracle' } }],
      'current-context': 'oracle',
    }),
  );

  const log = fs.openSync(path.join(cwd, 'log'), 'a');
  const run = (program: string, args: string[]): ChildProcess =>
    spawn(path.join(bin, program), args, { cwd, stdio: ['ignore', log, log] });
  const children = [
    run('etcd', [
      '--unsafe-no-fsync',
      `--listen-client-urls=${client}`,
      `--advertise-client-urls=${client}`,
      `--listen-peer-urls=${peer}`,
      `--initial-advertise-peer-urls=${peer}`,
      `--initial-cluster=default=${peer}`,
    ]),
    run('kube-apiserver', [
      `--etcd-servers=${client}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      `--secure-port=${port}`,
      '--endpoint-reconciler-type=none',
      '--cert-dir=certs',
      '--token-auth-file=tokens.csv',
      '--service-account-key-file=account.key',
      '--service-account-signing-key-file=account.key',
      '--service-account-issuer=https://localhost',
      `--service-cluster-ip-range=${SERVICE_RANGE}`,
      '--allow-privileged',
      `--disable-admission-plugins=${[...WEBHOOKS, ...(controllers ? [] : STATEFUL_ADMISSION)].join(',')}`,
      ...flags,
    ]),
  ];

  const kubeconfig = path.join(cwd, 'kubeconfig');
  const { request, stop: disconnect } = connect(kubeconfig);
  const stop = () => {
    disconnect();
    for (const child of children) child.kill('SIGKILL');
    fs.rmSync(cwd, { recursive: true, force: true, maxRetries: 3 });
  };
  process.once('exit', stop);
  // Without a listener, a signal ends this process and skips the exit handler.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

  const deadline = Date.now() + 240_000;
  while (Date.now() < deadline && children.every((child) => child.exitCode === null)) {
    const reply = await request('GET', '/readyz').catch(() => undefined);
    if (reply?.text === 'ok') {
      const own = [`--controllers=${controllers}`, ...CONTROLLER_FLAGS];
      if (controllers) children.push(run('kube-controller-manager', own));
      return { bin, kubeconfig, request, stop };
    }
    await sleep(250);
  }
  const tail = fs.readFileSync(path.join(cwd, 'log'), 'utf8').slice(-2000);
  stop();
  throw new Error(`The API server did not start:\n${tail}`);
}

export interface ClusterSettings {
  version?: string;
  gates?: Readonly<Record<string, boolean>>;
}

/** The server that `kubeconfig` names, or else a new one with these settings. */
export async function openControlPlane(
  { version = DEFAULT_VERSION, gates = {} }: ClusterSettings,
  kubeconfig?: string,
): Promise<ControlPlane> {
  if (kubeconfig) return { ...connect(kubeconfig), bin: installRelease(version), kubeconfig };
  const switches = Object.entries(gates).map(([gate, on]) => `--feature-gates=${gate}=${on}`);
  return startControlPlane(version, switches);
}
