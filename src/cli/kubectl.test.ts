import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { printSnapshot } from '../core/snapshot/format.ts';
import { takeSnapshot } from '../core/snapshot/take.ts';
import { openCluster } from './kubectl.ts';

/** For a user who may list quotas in one namespace, and no namespaces. */
const KUBECTL = `#!/bin/sh
echo "$@" >> "$0.log"
shift
case "$*" in
  version*) echo '{"serverVersion": {"gitVersion": "v1.33.4"}}' ;;
  api-versions) echo v1 ;;
  api-resources*) printf 'namespaces   ns   v1   false   Namespace\\nresourcequotas   quota   v1   true   ResourceQuota\\nsecrets      v1   true   Secret\\n' ;;
  "get resourcequotas --output=json") echo '{"items": [{"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "all", "namespace": "shop"}}]}' ;;
  *) echo 'Error from server (Forbidden): User "ada" cannot list' >&2; exit 1 ;;
esac
`;

test('only reads, and names what it may not list', async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'kubectl-'));
  fs.writeFileSync(path.join(folder, 'kubectl'), KUBECTL, { mode: 0o755 });
  vi.stubEnv('PATH', folder);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    fs.rmSync(folder, { recursive: true });
  });

  const snapshot = await takeSnapshot(await openCluster('prod;$HOME'));
  expect(snapshot.listed).toEqual(['APIs']);
  expect(Object.keys(snapshot.leftOut).sort()).toEqual([
    'Feature gates',
    'Namespace',
    'ResourceQuota',
  ]);
  expect(snapshot.objects.ResourceQuota).toHaveLength(1);
  expect(printSnapshot(snapshot)).not.toMatch(/\bada\b/);
  const calls = fs.readFileSync(path.join(folder, 'kubectl.log'), 'utf8');
  expect(calls).not.toContain('secrets');
  for (const call of calls.trim().split('\n'))
    expect(call).toMatch(/^--context=prod;\$HOME (version|api-versions|api-resources|get)\b/);
});
