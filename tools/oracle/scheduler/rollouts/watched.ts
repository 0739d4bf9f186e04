import { type ChildProcess, spawn } from 'node:child_process';
import path from 'node:path';
import readline from 'node:readline';
import { remembered } from '../../../../src/core/base/memo.ts';
import { PLACEMENT_FIELDS } from '../../../../src/core/scheduling/fields.ts';
import type * as Api from '../../../../src/core/schema/generated/types.ts';
import type { ControlPlane } from '../../control-plane.ts';

export interface Kinds {
  Pod: Api.Pod;
  Deployment: Api.Deployment;
  ReplicaSet: Api.ReplicaSet;
  StatefulSet: Api.StatefulSet;
  DaemonSet: Api.DaemonSet;
  PersistentVolumeClaim: Api.PersistentVolumeClaim;
  PersistentVolume: Api.PersistentVolume;
  PodDisruptionBudget: Api.PodDisruptionBudget;
}

const WATCHED: (keyof Kinds)[] = [
  'Pod',
  'Deployment',
  'ReplicaSet',
  'StatefulSet',
  'DaemonSet',
  'PersistentVolumeClaim',
  'PersistentVolume',
  'PodDisruptionBudget',
];

export function urlOf(kind: string, namespace?: string, name?: string): string {
  const [plural, ...group] = PLACEMENT_FIELDS[kind]?.resource.split('.') ?? [];
  const root = group.length > 0 ? `/apis/${group.join('.')}/v1` : '/api/v1';
  return [root, namespace && `namespaces/${namespace}`, plural, name].filter(Boolean).join('/');
}

type Stored = Kinds[keyof Kinds];

/** A copy of each scenario's objects, which follows the server. */
export class Watched {
  private readonly objects = new Map<string, Map<string, Stored>>();
  private readonly changes = new Map<string, number>();

  private readonly plane: ControlPlane;
  private readonly children = new Map<string, ChildProcess>();

  constructor(plane: ControlPlane) {
    this.plane = plane;
    process.once('exit', () => this.children.forEach((child) => child.kill('SIGKILL')));
    for (const kind of WATCHED) this.follow(kind);
  }

  /** The server ends a watch that falls behind, which then goes on from the last `version` seen. */
  private follow(kind: string, version = ''): void {
    const { bin, kubeconfig } = this.plane;
    const url = `${urlOf(kind)}?watch=1&resourceVersion=${version}`;
    const flags = [`--kubeconfig=${kubeconfig}`, 'get', '--raw', url];
    const child = spawn(path.join(bin, 'kubectl'), flags, { stdio: ['ignore', 'pipe', 'ignore'] });
    this.children.set(kind, child);
    let seen = version;
    const lines = readline.createInterface({ input: child.stdout });
    lines.on('close', () => this.follow(kind, seen));
    lines.on('line', (line) => {
      const { type, object } = JSON.parse(line) as { type: string; object: Stored };
      if (type === 'ERROR') throw new Error(`The watch of each ${kind} failed: ${line}`);
      const { name = '', namespace, resourceVersion = '' } = object.metadata;
      const id = namespace ?? name.split('-')[0] ?? '';
      const alike = remembered(this.objects, `${id} ${kind}`, () => new Map<string, Stored>());
      if (type === 'DELETED') alike.delete(name);
      else alike.set(name, object);
      this.changes.set(id, Date.now());
      seen = resourceVersion;
    });
  }

  list<K extends keyof Kinds>(id: string, kind: K): Kinds[K][] {
    return [...(this.objects.get(`${id} ${kind}`)?.values() ?? [])] as Kinds[K][];
  }

  changedAt(id: string): number {
    return this.changes.get(id) ?? 0;
  }
}
