import { expect, test } from 'vitest';
import { isError } from '../base/finding.ts';
import { createInspector } from '../pipeline/analyzer.ts';
import { listingOf } from './listing.ts';

async function trace(text, options?) {
  const [analyzer, files] = [createInspector(), [{ name: 'a.yaml', text }]];
  const { documents, diagnostics } = await analyzer.analyze(files, options);
  return { ...(await analyzer.originsIn(files, options, documents[0])), diagnostics };
}

/** Each line of the listing, with the name of its origin. */
function marked({ root }) {
  const { text, spans } = listingOf(root);
  const lines = text.split('\n');
  return spans.map(({ line, origin }) => `${lines[line].trim()} ← ${origin.label ?? origin}`);
}

const POD = `apiVersion: v1
kind: Pod
metadata: {name: web, labels: {app: web}}
spec:
  hostNetwork: false
  containers:
    - {name: web, image: 'nginx:1.27', resources: {requests: {cpu: 0.5}}}
`;

const sidecarSet = (container) => `---
apiVersion: apps.kruise.io/v1alpha1
kind: SidecarSet
metadata: {name: logs}
spec:
  selector: {matchLabels: {app: web}}
  containers: [${container}]
`;

test('values are told apart by origin, and dropped ones are named', async () => {
  const { object } = await trace(POD.replace('app: web', '__proto__: a'));
  expect(marked(object)).toEqual(
    expect.arrayContaining([
      'image: nginx:1.27 ← written',
      '__proto__: a ← written',
      'cpu: 500m ← canonical',
      'restartPolicy: Always ← default',
      'namespace: default ← server',
    ]),
  );
  expect(object.dropped).toEqual([{ path: ['spec', 'hostNetwork'], origin: 'canonical' }]);
});

test.each(['apply', 'replace'])('what an update (%s) keeps is the baseline’s', async (update) => {
  const service =
    'apiVersion: v1\nkind: Service\nmetadata: {name: a}\nspec:\n  ports: [{port: 80}]\n';
  const live = `${service.replace('name: a', 'name: a, uid: u')}  clusterIP: 10.96.0.9\n  clusterIPs: [10.96.0.9]\n`;
  const { object } = await trace(service, { baselines: [live], update });
  expect(marked(object)).toContain('clusterIP: 10.96.0.9 ← baseline');
  expect(marked(object).join('\n')).not.toMatch(/last-applied.*← baseline/);
});

test('a sidecar put first does not take the credit for the containers that it shifts', async () => {
  const { object } = await trace(POD + sidecarSet("{name: log, image: 'busybox:1.37'}"));
  const images = marked(object).filter((line) => line.includes('image: '));
  expect(images).toEqual(['image: busybox:1.37 ← SidecarSet logs', 'image: nginx:1.27 ← written']);
});

test('an error of the manifest’s own stays on its text', async () => {
  const text =
    POD.replace('cpu: 0.5', 'cpu: -1') + sidecarSet("{name: log, image: 'busybox:1.37'}");
  const errors = (await trace(text)).diagnostics.filter(isError);
  expect(errors.map(({ range, by }) => [text.slice(range.start, range.end), by])).toEqual([
    ['-1', undefined],
  ]);
});

test('an error that a sidecar brings names its SidecarSet', async () => {
  const sidecar = "{name: log, image: 'busybox:1.37', ports: [{containerPort: 1, hostPort: 80}]}";
  const pod = POD.replace('resources', 'ports: [{containerPort: 2, hostPort: 80}], resources');
  const { diagnostics } = await trace(pod + sidecarSet(sidecar));
  expect(diagnostics.filter(isError)).toMatchObject([
    { document: 0, by: { place: { kind: 'SidecarSet', name: 'logs' } } },
  ]);
});
