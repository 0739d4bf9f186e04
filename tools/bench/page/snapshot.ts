import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { JsonObject } from '../../../src/core/base/json.ts';
import { cleanObjects } from '../../../src/core/snapshot/clean.ts';
import { printSnapshot } from '../../../src/core/snapshot/format.ts';
import { objectsIn } from '../../../src/core/yaml/read.ts';
import { deployments, joined, times } from '../inputs.ts';
import type { Row } from '../measure.ts';
import { longestTask, open, openLab, timeUntil } from './browser.ts';
import { editingRows, putCursorAfter } from './keys.ts';

const object = (apiVersion: string, kind: string, metadata: JsonObject, rest?: JsonObject) => ({
  apiVersion,
  kind,
  metadata,
  ...rest,
});

function definition(index: number): JsonObject {
  const field = { type: 'string', description: 'What this field is for. '.repeat(10) };
  const properties = Object.fromEntries(times(250, (at) => [`field${at}`, field]));
  const openAPIV3Schema = { type: 'object', properties: { spec: { type: 'object', properties } } };
  const spec = {
    group: `g${index}.example.com`,
    scope: 'Namespaced',
    names: { kind: 'Widget', plural: 'widgets' },
    versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
  };
  const name = `widgets.${spec.group}`;
  return object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', { name }, { spec });
}

/** 30 MB: 225 definitions, 500 nodes, and 25,000 pods under quotas and Pod Security. */
export function largeSnapshot(manifests: string): string {
  const used = objectsIn(manifests).map(({ metadata }) => (metadata as JsonObject).namespace);
  const namespaces = [...new Set([...used, 'default', ...times(200, (at) => `other-${at}`)])];
  const resources = { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '256Mi' } };
  const pod = (at: number) => {
    const labels = { app: `running-${at >> 3}`, 'app.kubernetes.io/part-of': 'platform' };
    const ownerReferences = [{ kind: 'StatefulSet', name: labels.app, controller: true }];
    const namespace = namespaces[(at >> 3) % namespaces.length];
    const containers = [{ name: 'app', image: 'registry.example.com/app:1.0', resources }];
    const spec = { nodeName: `node-${at % 500}`, containers };
    return object('v1', 'Pod', { name: `pod-${at}`, namespace, labels, ownerReferences }, { spec });
  };
  const labels = { 'pod-security.kubernetes.io/enforce': 'baseline' };
  const quota = { spec: { hard: { pods: '5000' } }, status: { used: { pods: '120' } } };
  const { objects } = cleanObjects([
    ...times(225, definition),
    ...times(500, (at) => object('v1', 'Node', { name: `node-${at}` })),
    ...times(25_000, pod),
    ...namespaces.map((name) => object('v1', 'Namespace', { name, labels })),
    ...namespaces.map((namespace) =>
      object('v1', 'ResourceQuota', { name: 'all', namespace }, quota),
    ),
  ]);
  const takenAt = new Date().toISOString();
  const listed = ['Namespace', 'ResourceQuota', 'Pod'];
  return printSnapshot({
    name: 'large',
    takenAt,
    version: 'v1.34.3',
    listed,
    leftOut: {},
    objects,
  });
}

export async function* snapshotRows(): AsyncIterable<Row> {
  const manifests = joined(deployments(100));
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'snapshot-'));
  const file = path.join(folder, 'cluster.json');
  fs.writeFileSync(file, largeSnapshot(manifests));
  const size = `a ${Math.round(fs.statSync(file).size / 1e6)} MB snapshot`;

  const lab = await openLab();
  const page = await lab.visit('ours');
  await open(page, { 'apps.yaml': manifests }, 100);
  await page.locator('.view-line').first().waitFor();
  await page.getByRole('button', { name: /^Cluster…/ }).click();
  const picker = page.getByLabel('Snapshot file');
  await picker.waitFor({ state: 'attached' });
  let opening = 0;
  const longest = await longestTask(page, async () => {
    const badge = { selector: 'header button[aria-haspopup=dialog]', text: 'large' };
    opening = await timeUntil(page, badge, () => picker.setInputFiles(file));
  });
  yield { measure: `Opening ${size}`, ours: opening };
  yield {
    measure: `Longest main-thread task while opening ${size}`,
    ours: longest,
    target: { atMost: 100 },
  };
  await page.getByRole('button', { name: 'Done' }).click();
  await putCursorAfter(page, 'replicas:');
  yield* editingRows(page, `100 Deployments and ${size}`);
  await lab.close();
  fs.rmSync(folder, { recursive: true });
}
