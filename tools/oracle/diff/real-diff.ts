// What the real renderers, kubectl and server say of a change.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { deepEqual, type JsonObject, valueAt } from '../../../src/core/base/json.ts';
import { identityOf } from '../../../src/core/schema/identity.ts';
import { objectsIn } from '../../../src/core/yaml/read.ts';
import type { ControlPlane } from '../control-plane.ts';
import { helmTemplate, inScratchFolder } from '../helm/real-helm.ts';
import { kustomizeText } from '../kustomize/real-kustomize.ts';
import { toJson } from '../manifests.ts';
import type { Scenario, Texts } from './scenario.ts';
import { changedLine } from './trial.ts';

/** Stands in for diff(1), and keeps the two folders that kubectl has it compare. */
const KEEPER =
  '#!/bin/sh\ncp -r "$1" "$(dirname "$0")/live" && cp -r "$2" "$(dirname "$0")/merged"\n';

const titleOf = (object: JsonObject) => `${identityOf(object).kind} ${identityOf(object).name}`;

function rendered({ renderer, namespace }: Scenario, texts: Texts): JsonObject[] {
  const text = inScratchFolder(texts, (root) => {
    const folder = path.join(root, 'app');
    return renderer === 'helm'
      ? helmTemplate(folder, '--namespace', namespace)
      : kustomizeText(folder).stdout;
  });
  if (!text) throw new Error(`${renderer} does not render ${namespace}.`);
  return objectsIn(text);
}

export function kubectl(
  plane: ControlPlane,
  words: string[],
  objects: readonly object[],
  env = {},
) {
  const { bin, kubeconfig } = plane;
  const cache = `--cache-dir=${path.join(path.dirname(kubeconfig), 'cache')}`;
  return spawnSync(
    path.join(bin, 'kubectl'),
    [...words, '--filename=-', `--kubeconfig=${kubeconfig}`, cache],
    {
      input: objects.map(toJson).join('\n'),
      encoding: 'utf8',
      env: { ...process.env, ...env },
    },
  );
}

/** One refusal ends all of `kubectl diff`, so it is then asked about each half. */
function diffLines(plane: ControlPlane, flags: string[], objects: JsonObject[]): string[] {
  const lines = inScratchFolder({ keeper: KEEPER }, (folder) => {
    const keeper = path.join(folder, 'keeper');
    fs.chmodSync(keeper, 0o755);
    const words = ['diff', ...flags];
    const { status, stderr } = kubectl(plane, words, objects, { KUBECTL_EXTERNAL_DIFF: keeper });
    if (status !== 0 && !/is invalid|Forbidden/.test(stderr)) throw new Error(stderr);
    if (status !== 0) return undefined;
    return fs.readdirSync(path.join(folder, 'merged')).flatMap((name) => {
      const [before, after = {}] = ['live', 'merged'].map(
        (side) => objectsIn(fs.readFileSync(path.join(folder, side, name), 'utf8'))[0],
      );
      if (!before) return `added ${titleOf(after)}`;
      return deepEqual(before, after)
        ? []
        : changedLine(titleOf(after), [{ field: '', before, after }]);
    });
  });
  if (lines || objects.length === 1)
    return lines ?? objects.map((one) => `refused ${titleOf(one)}`);
  const halves = [objects.slice(0, objects.length / 2), objects.slice(objects.length / 2)];
  return halves.flatMap((half) => diffLines(plane, flags, half));
}

export async function askKubectl(plane: ControlPlane, scenario: Scenario): Promise<string[]> {
  const { namespace, update } = scenario;
  const flags = [`--namespace=${namespace}`, `--server-side=${update === 'server-side'}`];
  const [before, after] = [rendered(scenario, scenario.before), rendered(scenario, scenario.after)];
  const home = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } };
  const applied = kubectl(plane, ['apply', ...flags], [home, ...before]);
  if (applied.status !== 0) throw new Error(applied.stderr);
  // A claim that is in use is bound, and nothing provisions volumes here.
  for (const claim of before.filter(({ kind }) => kind === 'PersistentVolumeClaim')) {
    const url = `/api/v1/namespaces/${namespace}/persistentvolumeclaims/${identityOf(claim).name}/status`;
    const status = { phase: 'Bound', capacity: valueAt(claim, ['spec', 'resources', 'requests']) };
    await plane.request('PATCH', url, toJson({ status }), 'application/merge-patch+json');
  }
  const titles = new Set(after.map(titleOf));
  const removed = before.map(titleOf).filter((title) => !titles.has(title));
  return [...diffLines(plane, flags, after), ...removed.map((title) => `removed ${title}`)].sort();
}
