import fs from 'node:fs';
import { expect, test } from 'vitest';
import { patched, readBases } from '../../../tools/oracle/manifests.ts';
import { leavesOf } from '../../../tools/oracle/verdict.ts';
import { isError } from '../base/finding.ts';
import { clone } from '../base/json.ts';
import { createInspector } from '../pipeline/analyzer.ts';
import { applyIntents } from '../yaml/edit.ts';
import { readDocument } from '../yaml/read.ts';
import { cleanUp } from './clean-up.ts';
import { describeUpdate } from './describe.ts';
import { LAST_APPLIED } from './last-applied.ts';

const bases = readBases();
// The rules of most kinds load only for a workspace that has one of them.
const text = 'apiVersion: apps/v1\nkind: StatefulSet';
const tryOut = await createInspector().tryOutIn([{ name: '', text }]);
const cleaned = (object, baseline?) => applyIntents(object, cleanUp(object, baseline, tryOut));
const asLive = (manifest, patch = {}) =>
  patched(clone(tryOut(manifest).stored), {
    'metadata.uid': '00000000-0000-0000-0000-000000000000',
    ...patch,
  });

test('a live StatefulSet goes back to the manifest that was applied', () => {
  const text = fs.readFileSync(new URL('fixtures/live-statefulsets.yaml', import.meta.url), 'utf8');
  const live = readDocument(text).objects[0].value;
  const applied = JSON.parse(live.metadata.annotations[LAST_APPLIED]);
  expect(cleaned(live, live)).toEqual(patched(applied, { 'metadata.annotations': null }));
});

const storable = [...bases].filter(([, base]) => !tryOut(base).findings.some(isError));

test.each(storable)('%s is stored the same after cleaning', (_name, base) => {
  const live = asLive(base);
  const clean = cleaned(live, live);
  expect(leavesOf(tryOut(clean).stored)).toEqual(leavesOf(tryOut(live).stored));
  expect(describeUpdate(clean, live, tryOut)).toMatchObject({ changes: [], isRejected: false });
  expect(cleanUp(clean, live, tryOut)).toEqual([]);
});

test('a default stays where it overrides the baseline', () => {
  const manifest = patched(bases.get('Deployment'), { 'spec.replicas': 1 });
  expect(cleaned(manifest).spec.replicas).toBeUndefined();
  expect(cleaned(manifest, asLive(manifest, { 'spec.replicas': 5 })).spec.replicas).toBe(1);
});

test('addresses and ports go, unless they were asked for', () => {
  const applied = bases.get('NodePort Service');
  const { spec } = cleaned(
    asLive(applied, {
      'spec.ports[1].nodePort': 31234,
      'metadata.annotations': { [LAST_APPLIED]: JSON.stringify(applied) },
    }),
  );
  expect(spec.ports.map(({ nodePort }) => nodePort)).toEqual([30080, undefined]);
  expect(spec.clusterIP).toBe('10.96.7.7');
  expect(cleaned(asLive(applied)).spec.clusterIP).toBeUndefined();
  expect(cleaned(asLive(bases.get('headless Service'))).spec.clusterIP).toBe('None');
});

test('keeps what tells the reader something, and what the server does not know', () => {
  const manifest = patched(bases.get('Pod'), {
    'pod.serviceAccountName': 'web',
    'pod.volumes': [{ name: 'cache', emptyDir: {} }],
  });
  expect(cleaned(asLive(manifest)).spec).toEqual(manifest.spec);
  const mistaken = patched(manifest, { 'pod.nodeselector': { a: 'b' }, 'pod.hostNetwork': 'yes' });
  expect(cleaned(mistaken)).toEqual(mistaken);
});
