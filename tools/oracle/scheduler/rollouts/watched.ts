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

  constructor({ bin, kubeconfig }: ControlPlane) {
    const children: ChildProcess[] = [];
    process.once('exit', () => children.forEach((child) => child.kill('SIGKILL')));
    for (const kind of WATCHED) {
      const url = `${urlOf(kind)}?watch=1&timeoutSeconds=36000`;
      const child = spawn(
        path.join(bin, 'kubectl'),
        [`--kubeconfig=${kubeconfig}`, 'get', '--raw', url],
        {
          stdio: ['ignore', 'pipe', 'ignore'],
        },
      );
      children.push(child);
      readline.createInterface({ input: child.stdout }).on('line', (line) => {
        const { type, object } = JSON.parse(line) as { type: string; object: Stored };
        const { name = '', namespace } = object.metadata;
        const id = namespace ?? name.split('-')[0] ?? '';
        const alike = remembered(this.objects, `${id} ${kind}`, () => new Map<string, Stored>());
        if (type === 'DELETED') alike.delete(name);
        else alike.set(name, object);
        this.changes.set(id, Date.now());
      });
    }
  }

  list<K extends keyof Kinds>(id: string, kind: K): Kinds[K][] {
    return [...(this.objects.get(`${id} ${kind}`)?.values() ?? [])] as Kinds[K][];
  }

  changedAt(id: string): number {
    return this.changes.get(id) ?? 0;
  }
}
