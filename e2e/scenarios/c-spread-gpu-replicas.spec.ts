import { expect, test } from '../support/designer.ts';
import { group } from '../support/form.ts';
import {
  fillCondition,
  openPlacement,
  openScheduling,
  pasteCluster,
  press,
} from '../support/scheduling.ts';

const ZONE = 'topology.kubernetes.io/zone';

const node = (name: string, zone: string, extra = { label: '', spec: '{}' }) => `
- apiVersion: v1
  kind: Node
  metadata:
    name: ${name}
    labels: {kubernetes.io/hostname: ${name}, ${ZONE}: ${zone}${extra.label}}
  spec: ${extra.spec}
  status:
    allocatable: {cpu: "8", memory: 32Gi, pods: "110"}`;

const NODES = `apiVersion: v1
kind: List
items:${node('gpu-1', 'a', { label: ', gpu: a100', spec: '{taints: [{key: gpu, value: reserved, effect: NoSchedule}]}' })}${node('cpu-1', 'b')}${node('cpu-2', 'b')}
`;

const TRAINER = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: trainer
spec:
  replicas: 1
  selector:
    matchLabels:
      app: trainer
  template:
    metadata:
      labels:
        app: trainer
    spec:
      containers:
        - name: trainer
          image: trainer:2.1
          resources:
            requests: {cpu: "2", memory: 4Gi}
`;

test('C. Spread GPU replicas', async ({ designer }) => {
  await designer.open(TRAINER);
  const placement = await openPlacement(designer);
  await pasteCluster(designer, NODES);
  await expect(placement).toContainText('Assuming: Pasted cluster, 3 nodes');

  const form = await openScheduling(designer);
  await press(form, 'Add node rule');
  const first = group(form, 'Node rule 1');
  await fillCondition(group(first, 'Condition 1'), ZONE, 'a');
  await press(first, 'Add condition');
  await fillCondition(group(first, 'Condition 2'), 'gpu');
  await expect(first).toContainText('1 of 3 nodes match');
  await expect(group(placement, 'Node gpu-1').getByLabel('Matches the rule')).toBeVisible();
  await expect(placement.getByLabel('Matches the rule')).toHaveCount(1);
  await press(form, 'Add node rule');
  await fillCondition(group(group(form, 'Node rule 2'), 'Condition 1'), ZONE, 'b');
  await expect(form).toContainText(
    'Must run on nodes where (zone is a and gpu is set) or zone is b.',
  );

  await designer.choose('Presets', 'Tolerate gpu=reserved:NoSchedule');
  await designer.choose('Presets', 'Spread over zones');
  const withoutAntiAffinity = (await designer.text())?.replace('replicas: 1', 'replicas: 4');
  await press(form, 'Add anti-affinity rule');
  await designer.form.getByLabel('Replicas', { exact: true }).fill('4');
  await expect(designer.verdict).toContainText('accept');

  const pending = group(placement, 'Pending');
  await pending.getByRole('button', { name: 'trainer ×1' }).click();
  const explanation = placement.getByRole('region', { name: 'Explanation' });
  await expect(explanation).toContainText('It fits on 0 of 3 nodes.');
  for (const name of ['gpu-1', 'cpu-1', 'cpu-2']) {
    await expect(
      group(placement, `Node ${name}`).getByRole('button', { name: 'trainer' }),
    ).toHaveCount(1);
    await expect(explanation.getByRole('listitem').filter({ hasText: name })).toContainText(
      'must keep away from pods where app is trainer, and this node already has 1',
    );
  }
  await explanation
    .getByRole('listitem')
    .filter({ hasText: 'gpu-1' })
    .getByRole('button', { name: 'Show rule' })
    .click();
  await expect(group(form, 'Anti-affinity rule 1').locator(':focus')).toHaveCount(1);

  await press(group(form, 'Anti-affinity rule 1'), 'Preferred');
  await expect(group(form, 'Preferred anti-affinity rule 1')).toContainText(
    'Prefers not to share a node',
  );
  await expect(pending).toBeHidden();
  await expect(form).toContainText('4 pods on 3 nodes');
  expect(await designer.text()).not.toMatch(/podAntiAffinity:\s+required/);

  await press(form, 'Remove preferred anti-affinity rule 1');
  await designer.expectText().toBe(withoutAntiAffinity);
  for (const rule of ['node rule 2', 'node rule 1', 'toleration 1', 'spread 1']) {
    await press(form, `Remove ${rule}`);
  }
  await designer.expectText().toBe(TRAINER.replace('replicas: 1', 'replicas: 4'));
});
