import { describe, expect, test } from 'vitest';
import { previewStaticPod } from '../../index.ts';

const FILE = { type: 'file', location: '/etc/kubernetes/manifests/web.yaml' } as const;
const URL = { type: 'url', location: 'https://example.com/web.yaml' } as const;
const HASH = 'kubernetes.io/config.hash';
const TOLERATION = { operator: 'Exists', effect: 'NoExecute' };
const LIMIT = 10_485_760;

const pod = ({ metadata = 'name: web', container = '', spec = '' } = {}) => `apiVersion: v1
kind: Pod
metadata: {${metadata}}
spec:
  containers: [{name: app, image: "nginx:1.27", ${container}}]
  ${spec}
`;

const preview = (text, options = {}) =>
  previewStaticPod(text, { nodeName: 'node-1', source: FILE, ...options });

async function run(text, options = {}) {
  const { pods, findings } = await preview(text, options);
  expect(findings).toEqual([]);
  return pods[0];
}

/** The outcome, then the token under each finding. */
async function marks(text, options = {}) {
  const { outcome, findings, pods } = await preview(text, options);
  if (outcome !== 'accepted') expect(pods).toEqual([]);
  return [outcome, ...findings.map(({ range }) => text.slice(range.start, range.end))];
}

const uid = async (text, options = {}) => (await run(text, options)).metadata.uid;

describe('decoding', () => {
  test('reaching the size limit exactly already fails, counted in bytes', async () => {
    const padded = (bytes) => `${pod()}#é${' '.repeat(bytes - pod().length - 3)}`;
    expect((await preview(padded(LIMIT - 1))).outcome).toBe('accepted');
    expect(await preview(padded(LIMIT))).toMatchObject({
      outcome: 'unread',
      findings: [{ reason: 'TooLarge' }],
    });
  });

  test.each([
    ['/manifests/.web.yaml', 'unread'],
    ['/manifests/web.yaml.bak', 'accepted'],
    ['/home/.kube/manifests/web', 'accepted'],
  ])('the file %s is %s', async (location, outcome) => {
    expect((await preview(pod(), { source: { type: 'file', location } })).outcome).toBe(outcome);
  });

  test.each([
    ['broken YAML', 'kind: [Pod'],
    ['nothing', ''],
    ['a list', '- a'],
    ['another kind', pod().replace('Pod', 'Deployment')],
    ['another version', pod().replace('v1', 'v2')],
    ['no kind', pod().replace('kind: Pod\n', '')],
    ['a wrong type', pod({ spec: 'hostNetwork: 3' })],
    ['two JSON values', '{"apiVersion": "v1", "kind": "Pod"}\n'.repeat(2)],
    ['an empty first document', `---\n# nothing\n---\n${pod()}`],
  ])('%s is not a Pod', async (_name, text) => {
    const { outcome, pods, findings } = await preview(text);
    expect([outcome, pods, findings.map(({ source }) => source)]).toEqual([
      'not-a-pod',
      [],
      ['error'],
    ]);
  });

  test('an unknown field is ignored', async () => {
    const text = pod({ spec: 'colour: blue' });
    expect(await marks(text)).toEqual(['accepted', 'colour']);
    expect((await preview(text)).pods).toEqual([await run(pod())]);
  });

  test('only the first document is read', async () => {
    const text = `# A comment.\n---\n${pod({ spec: 'colour: blue' })}---\nkind: [`;
    expect(await marks(text)).toEqual(['accepted', 'colour', '---']);
  });

  test('API defaults apply, and no admission', async () => {
    const { spec } = await run(pod({ container: 'resources: {limits: {cpu: 1}}' }));
    expect(spec).toMatchObject({ restartPolicy: 'Always', enableServiceLinks: true });
    expect(spec.containers[0].resources.requests).toEqual({ cpu: '1' });
    expect(spec.serviceAccountName).toBeUndefined();
  });

  test.each([
    { container: 'env: [{name: "a:b"}]' },
    { container: 'lifecycle: {preStop: {sleep: {seconds: 0}}}' },
    { container: 'restartPolicy: Never' },
    { spec: 'dnsConfig: {searches: [_a.example.com]}' },
  ])('the relaxation %j is off up to 1.34', async (parts) => {
    expect((await preview(pod(parts))).outcome).toBe('invalid');
    expect((await preview(pod(parts), { version: '1.35' })).outcome).toBe('accepted');
  });

  test('every error of a bad Pod is on its token', async () => {
    const text = pod({ container: 'ports: [{containerPort: 99999}]', spec: 'dnsPolicy: Some' });
    expect(await marks(text)).toEqual(['invalid', '99999', 'Some']);
    expect((await preview(text)).names).toEqual(['default/web-node-1']);
  });
});

describe('changes', () => {
  test('the name, node, annotation and phase are set', async () => {
    const metadata = `name: web-node-1, uid: mine, annotations: {a: b, ${HASH}: old}`;
    expect(await run(pod({ metadata, spec: 'nodeName: other' }))).toMatchObject({
      apiVersion: 'v1',
      metadata: { name: 'web-node-1-node-1', uid: 'mine', annotations: { a: 'b', [HASH]: 'mine' } },
      spec: { nodeName: 'node-1' },
      status: { phase: 'Pending' },
    });
  });

  test('the node is lower-cased in the name only', async () => {
    expect(await preview(pod(), { nodeName: 'Node-A' })).toMatchObject({
      names: ['default/web-node-a'],
      findings: [{ field: 'spec.nodeName', reason: 'FieldValueInvalid', fixes: undefined }],
    });
  });

  test('the name’s limit includes the suffix', async () => {
    const named = (length) => pod({ metadata: `name: ${'a'.repeat(length)}` });
    expect(await marks(named(246))).toEqual(['accepted']);
    expect(await marks(named(247))).toEqual(['invalid', 'a'.repeat(247)]);
  });

  test('a pod with no name is a bad Pod', async () => {
    expect(await preview(pod({ metadata: 'generateName: web-' }))).toMatchObject({
      outcome: 'invalid',
      findings: [{ field: 'metadata.name', reason: 'FieldValueRequired' }],
    });
  });

  test.each([
    ['shop', 'edge', 'edge'],
    ['Not_Valid', 'edge', 'edge'],
    ['shop', '', 'shop'],
    ['""', undefined, 'default'],
  ])('namespace %s with the input %j is %s', async (written, namespace, expected) => {
    const text = pod({ metadata: `name: web, namespace: ${written}` });
    expect((await run(text, { namespace })).metadata.namespace).toBe(expected);
  });

  test('scheduling gates are refused, as the changed pod has a node', async () => {
    const { findings } = await preview(pod({ spec: 'schedulingGates: [{name: wait}]' }));
    expect(findings).toMatchObject([{ field: 'spec.nodeName', reason: 'FieldValueForbidden' }]);
  });

  const timed = { ...TOLERATION, tolerationSeconds: 5 };
  const keyed = { ...timed, key: 'a' };
  test.each([
    [FILE, [], [TOLERATION]],
    [FILE, [keyed], [keyed, TOLERATION]],
    [FILE, [timed, keyed, timed], [TOLERATION, keyed, TOLERATION]],
    [URL, [timed], [timed]],
  ])('tolerations from %j: %j', async (source, written, expected) => {
    const text = pod({ spec: `tolerations: ${JSON.stringify(written)}` });
    expect((await run(text, { source })).spec.tolerations).toEqual(expected);
  });

  test('the mirror pod has the name, the hash and the Node as owner, but not the UID', async () => {
    const { mirrors } = await preview(pod({ metadata: 'name: web, uid: mine' }));
    expect(mirrors.map(({ metadata }) => metadata)).toEqual([
      {
        name: 'web-node-1',
        namespace: 'default',
        annotations: {
          [HASH]: 'mine',
          'kubernetes.io/config.mirror': 'mine',
          'kubernetes.io/config.seen': expect.any(String),
          'kubernetes.io/config.source': 'file',
        },
        ownerReferences: [{ apiVersion: 'v1', kind: 'Node', name: 'node-1', controller: true }],
      },
    ]);
  });
});

describe('the UID', () => {
  test('is 32 hex digits, and in the annotation', async () => {
    const { metadata } = await run(pod());
    expect(metadata.uid).toMatch(/^[0-9a-f]{32}$/);
    expect(metadata.annotations[HASH]).toBe(metadata.uid);
  });

  test('changes with the content, the source and, for a file, the node', async () => {
    const uids = await Promise.all([
      uid(pod()),
      uid(pod({ container: 'args: [a]' })),
      uid(pod(), { nodeName: 'node-2' }),
      uid(pod(), { source: { ...FILE, location: '/other.yaml' } }),
      uid(pod(), { source: URL }),
      uid(pod(), { source: { ...URL, location: 'https://example.com/other' } }),
    ]);
    expect(new Set(uids).size).toBe(6);
    expect(await uid(pod(), { source: URL, nodeName: 'node-2' })).toBe(uids[4]);
  });

  test.each([
    ['comments', `# Hello\n${pod()}`],
    ['CRLF and a byte-order mark', `\ufeff${pod().replaceAll('\n', '\r\n')}`],
    ['spelled-out defaults', pod({ spec: 'restartPolicy: Always' })],
    [
      'JSON in another order',
      '{"spec":{"containers":[{"image":"nginx:1.27","name":"app"}]},"metadata":{"name":"web"},"kind":"Pod","apiVersion":"v1"}',
    ],
  ])('stays despite %s, and another namespace input', async (_name, text) => {
    expect(await uid(text, { namespace: 'edge' })).toBe(await uid(pod()));
  });
});

describe('a PodList', () => {
  const list = (second) => `apiVersion: v1
kind: PodList
items:
  - {metadata: {name: a}, spec: {containers: [{name: app, image: x}]}}
  - {metadata: {name: b}, spec: {containers: [{name: ${second}, image: x}]}}
`;

  test('comes only from a URL', async () => {
    const { outcome, names } = await preview(list('app'), { source: URL });
    expect([outcome, names]).toEqual(['accepted', ['default/a-node-1', 'default/b-node-1']]);
    expect(await marks(list('app'))).toEqual(['not-a-pod', 'PodList']);
    expect(await marks(list('app').replace('PodList', 'List'), { source: URL })).toEqual([
      'not-a-pod',
      'List',
    ]);
  });

  test('is refused whole for one bad item', async () => {
    expect(await marks(list('Bad'), { source: URL })).toEqual(['invalid', 'Bad']);
  });
});

describe('API references', () => {
  const volume = (source) => ({ spec: `volumes: [{name: v, ${source}}]` });
  const projected = (source) => volume(`projected: {sources: [{${source}}]}`);
  const claim = '{spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}';

  test.each([
    [{ spec: 'serviceAccountName: mine' }, ['mine']],
    [{ spec: 'serviceAccount: mine' }, ['mine']],
    [{ container: 'env: [{name: A, valueFrom: {secretKeyRef: {name: mine, key: k}}}]' }, ['mine']],
    [{ container: 'envFrom: [{secretRef: {name: mine}}]' }, ['mine']],
    [{ spec: 'imagePullSecrets: [{name: mine}]' }, ['mine']],
    [volume('secret: {secretName: mine}'), ['mine']],
    [volume('flexVolume: {driver: d, secretRef: {name: mine}}'), ['mine']],
    [
      { container: 'env: [{name: A, valueFrom: {configMapKeyRef: {name: mine, key: k}}}]' },
      ['mine'],
    ],
    [{ container: 'envFrom: [{configMapRef: {name: mine}}]' }, ['mine']],
    [volume('configMap: {name: mine}'), ['mine']],
    [{ spec: 'resourceClaims: [{name: c, resourceClaimName: c}]' }, ['resourceClaims']],
    [volume('csi: {driver: d}'), ['csi']],
    [volume('glusterfs: {endpoints: e, path: p}'), ['glusterfs']],
    [volume('persistentVolumeClaim: {claimName: c}'), ['persistentVolumeClaim']],
    [volume(`ephemeral: {volumeClaimTemplate: ${claim}}`), ['ephemeral']],
    [volume('azureFile: {secretName: mine, shareName: s}'), ['mine', 'azureFile']],
    [projected('secret: {name: mine}'), ['mine']],
    [projected('configMap: {name: mine}'), ['mine']],
    [projected('serviceAccountToken: {path: p}'), ['serviceAccountToken', 'serviceAccountToken']],
    [projected('clusterTrustBundle: {name: b, path: p}'), ['clusterTrustBundle']],
    [
      projected('podCertificate: {signerName: a.io/s, keyType: ED25519, keyPath: k}'),
      ['podCertificate'],
    ],
  ])('%j is refused', async (parts, tokens) => {
    const [outcome, ...marked] = await marks(pod(parts));
    expect([outcome, new Set(marked)]).toEqual(['invalid', new Set(tokens)]);
  });

  test.each([volume('hostPath: {path: /a}'), volume('emptyDir: {}'), projected('downwardAPI: {}')])(
    '%j is allowed',
    async (parts) => expect(await marks(pod(parts))).toEqual(['accepted']),
  );

  test('come after validation, in the kubelet’s order', async () => {
    const spec = [
      'volumes: [{name: v, csi: {driver: d}}, {name: w, configMap: {name: map}}]',
      'resourceClaims: [{name: c, resourceClaimName: c}]',
      'imagePullSecrets: [{name: secret}]',
      'serviceAccountName: account',
      'dnsPolicy: Some',
    ].join('\n  ');
    expect(await marks(pod({ spec }))).toEqual([
      'invalid',
      'Some',
      'account',
      'secret',
      'map',
      'resourceClaims',
      'csi',
    ]);
  });

  const off = { PreventStaticPodAPIReferences: false };
  test.each([
    [{ version: '1.33' }, 'accepted', 'advice'],
    [{ gates: off }, 'accepted', 'advice'],
    [{ gates: off, version: '1.37' }, 'invalid', 'error'],
  ])('follow their gate: %j', async (options, outcome, source) => {
    const result = await preview(pod({ spec: 'serviceAccountName: a' }), options);
    expect(result).toMatchObject({ outcome, findings: [{ source }] });
  });

  test.each([
    { spec: 'resourceClaims: [{name: c, resourceClaimName: c}]' },
    projected('clusterTrustBundle: {name: b, path: p}'),
  ])('%j is refused with the gate off too', async (parts) => {
    expect((await preview(pod(parts), { gates: off })).outcome).toBe('invalid');
  });
});

// Each answer is that of kubelet 1.34.3.
describe('a kubelet', () => {
  const json = (type = '"apiVersion": "v1", "kind": "Pod"', port = '80') =>
    `{${type}, "metadata": {"name": "a"}, "spec": {"containers": [{"name": "c", "image": "x", "ports": [{"containerPort": ${port}}]}]}}`;
  const flow = json().replaceAll('"', '');
  const spread =
    'topologySpreadConstraints: [{maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {a: b}}, matchLabelKeys: [a]}]';

  test.each([
    `# YAML, since it starts with no brace\n${flow}`,
    `--- ${flow}`,
    `%YAML 1.1\n---\n${pod()}`,
    pod({ container: 'ports: [{containerPort: 80.0}]' }),
    pod().replace('kind', 'Kind').replace('apiVersion: v1', 'APIVERSION: /v1'),
    `${pod()}Kind: Other\n`,
    `${pod()}items: 3\n`,
    pod({ spec: 'securityContext: {seLinuxChangePolicy: MountOption}' }),
    pod({ spec: 'volumes: [{name: v, image: {pullPolicy: Always}}]' }),
  ])('runs %j', async (text) => expect((await preview(text)).outcome).toBe('accepted'));

  test.each([
    flow,
    `${json()}\n---\n${pod()}`,
    json(undefined, '80.0'),
    json(undefined, '8e1'),
    json('"apiVersion": "v1", "kind": "Pod", "Kind": "Other"'),
    `${pod()}apiversion: v2\n`,
    pod({ metadata: 'name: web, annotations: {kubernetes.io/config.mirror: x}' }),
    pod({ metadata: 'name: web, managedFields: [{manager: a}]' }),
    pod({ spec: 'volumes: [{name: v, projected: {sources: [{}]}}]' }),
    pod({ spec: spread }),
  ])('does not run %j', async (text) => expect((await preview(text)).outcome).not.toBe('accepted'));
});
