import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeShareable } from './shareable.ts';

const HEAD = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n';
const JSON_SECRET = '{"apiVersion":"v1","kind":"Secret","data":{"a":"hunter2"}}';

async function share(text) {
  const files = [{ name: 'a.yaml', text }];
  const { snapshot, ...remarks } = await makeShareable({
    name: '',
    workspace: { files, settings: {} },
  });
  return { text: snapshot.workspace.files[0].text, ...remarks };
}

const HIDING_PLACES = {
  data: `${HEAD}data:\n  a: hunter2\n`,
  'a block scalar': `${HEAD}stringData:\n  a: | # hunter2\n    hunter2\n  b: >-\n    hunter2\ntype: Opaque\n`,
  'a comment': `${HEAD}data:\n  a: eA== # hunter2\n`,
  'the separator line': `--- # hunter2\n${HEAD}`,
  'a commented-out Secret': '# kind: Secret\n# data:\n#   a: hunter2\nkind: Pod\n',
  'a repeated key': `${HEAD}data: {a: hunter2, a: b}\ndata: {}\n`,
  'a repeated kind': `${HEAD}kind: ConfigMap\ndata: {a: hunter2}\n`,
  'an anchor elsewhere':
    'kind: List\nitems:\n- {kind: ConfigMap, data: &d {a: hunter2}}\n- {kind: Secret, data: {<<: *d}}\n',
  'a merged kind': 'kind: List\nitems:\n- &s {kind: Secret}\n- {<<: *s, data: {a: hunter2}}\n',
  'a SecretList': 'kind: SecretList\nitems:\n- data: {a: hunter2}\n',
  'a bare list': '- kind: Secret\n  data: {a: hunter2}\n',
  'another object': 'kind: Template\nobjects:\n- kind: Secret\n  data: {a: hunter2}\n',
  'a string': 'kind: ConfigMap\ndata:\n  s: |\n    kind: Secret\n    data: {a: hunter2}\n',
  'last-applied': `${HEAD}  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: '${JSON_SECRET}'\n`,
  'a JSON stream': `{"kind":"Pod"}\n${JSON_SECRET}`,
  escapes: 'kind: "\\x53ecret"\n"d\\x61ta": {a: hunter2}\n',
  'a misspelt kind': 'kind: secert\ndata: {a: hunter2}\n',
  'a misspelt key': `${HEAD}strngData: {a: hunter2}\n`,
  'wrong indentation': `${HEAD}  data:\n    a: hunter2\npassword: hunter2\n`,
  'a stray separator': `${HEAD}---\ndata:\n  a: hunter2\n`,
  'a broken document': `${HEAD}data:\n\ta: hunter2\n`,
  'a Helm template': `${HEAD}data:\n  {{- if .a }}\n  a: hunter2\n`,
  'text that kubectl ignores': `kind: Pod\n...\n${HEAD}data: {a: hunter2}\n`,
  'a tag': `${HEAD}data: {a: hunter2, b: !!int 1}\n`,
  'what reads as a tag': `${HEAD}stringData:\n  a: !hunter2\n  b: !hunter2 x\n`,
  'what reads as an anchor': `${HEAD}stringData:\n  a: &hunter2\n`,
  'what reads as a map': `${HEAD}stringData:\n  a: {hunter2}\n  b=hunter2: x\n`,
  'a token annotation': `${HEAD}  annotations: {openshift.io/token-secret.value: hunter2}\n`,
  'a policy’s patch':
    'kind: OverridePolicy\nplaintext: [{op: add, path: /data/a, value: hunter2}]\n',
  'a policy’s request':
    'kind: OverridePolicy\nhttp: {auth: {staticToken: hunter2}, header: {Authorization: hunter2}}\n',
  'a broken policy': 'kind: OverridePolicy\nhttp: {auth: {password: hunter2\n',
  'a patch as text': 'patches:\n- patch: |\n    - {op: add, path: /data/a, value: hunter2}\n',
  'a kustomization': 'secretGenerator:\n- name: a\n  literals: [a=hunter2]\n',
};

test.each(Object.entries(HIDING_PLACES))(
  'a value in %s is left out, and reported',
  async (_place, text) => {
    for (const variant of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
      const shared = await share(variant);
      expect(shared.text).not.toContain('hunter2');
      expect(shared.leftOut).not.toEqual([]);
    }
  },
);

test('only the values change', async () => {
  const around = (a, b) =>
    `kind: Pod # kept\r\n---\r\n${HEAD}data:\n  a: ${a}\n  b: ${b}\ntype: Opaque\n`;
  const { text, leftOut } = await share(around('eA==', '|\n    x\n    y'));
  expect(text).toBe(around('""', '""'));
  expect(leftOut).toEqual([{ place: 'a.yaml', text: 'Secret db: 2 values (a and b)' }]);
});

test.each([
  'kind: Gateway\nmetadata: {name: a}\nspec: {refs: [{kind: Secret, name: tls}]} # kept\n',
  'kind: ConfigMap\ndata: {a: b}\n',
  'selectors: [{kind: ConfigMap}]\nplaintext: [{op: add, path: /data/a, value: b}]\n',
  'kind: Pod\nenv: [{name: A, value: b}]\nvolumes: [{hostPath: {path: /data}}]\n',
  'kind: Pod\nvolumes: [{hostPath: {path: /data\n',
  'kind: ConfigMap\ndata: {a: b\n',
  'kind: Pod\nspec:\n  env: [{valueFrom: {secretKeyRef: {name: a\n',
  'kind: SealedSecret\nspec: {encryptedData: {a: b}}\n',
])('%j is shared as it is', async (text) => {
  expect(await share(text)).toEqual({ text, leftOut: [], suspects: [] });
});

test('no single slip of the keyboard lets a value out', async () => {
  const secrets = fc.constantFrom(
    HIDING_PLACES.data,
    `${HEAD}type: Opaque\nstringData:\n  a: "hunter2"\n  b: |\n    hunter2\n`,
    JSON_SECRET,
  );
  const slip = fc.constantFrom('', ' ', '\t', '\n', '#', '"', ':', '- ', '{', 'x');
  const staysOut = async (secret, place, removed, typed) => {
    const at = place % secret.length;
    const text = secret.slice(0, at) + typed + secret.slice(at + removed);
    expect((await share(text)).text, text).not.toContain('hunter2');
  };
  await fc.assert(fc.asyncProperty(secrets, fc.nat(), fc.nat(1), slip, staysOut), {
    seed: 1,
    numRuns: 5000,
  });
});

test.each([
  ['{name: DB_PASSWORD, value: a}', ['DB_PASSWORD in Pod']],
  ['{name: URL, value: "postgres://a:b@db"}', ['URL in Pod']],
  ['{name: DB_PASSWORD, value: $(OTHER)}', []],
  ['{name: TOKEN_TTL, value: "5"}', []],
  ['{name: API_KEY, valueFrom: {secretKeyRef: {name: a, key: b}}}', []],
])('the env entry %s is pointed out as %j', async (entry, expected) => {
  const { suspects } = await share(`kind: Pod\nenv: [${entry}]\n`);
  expect(suspects.map(({ text }) => text)).toEqual(expected);
});
