import fc from 'fast-check';
import { expect, test } from 'vitest';
import { requireObjects } from '../../core/yaml/read.ts';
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
  'an env entry': 'kind: Pod\nenv: [{value: hunter2, name: DB_PASSWORD}]\n',
  'an env entry’s anchor': 'kind: Pod\nx: &p hunter2\nenv: [{name: SECRET_KEY_BASE, value: *p}]\n',
  'an env entry that reads as a tag': 'kind: Pod\nenv:\n- name: DB_PASS\n  value: !hunter2\n',
  'an env entry that starts with $': 'kind: Pod\nenv: [{name: DB_PASS, value: $hunter2}]\n',
  'a commented-out env entry': 'kind: Pod\n# - name: TOKEN\n#   value: hunter2\n',
  'a broken Pod': 'kind: Pod\nenv:\n- name: DB_PASSWORD\n    value: hunter2\n',
  'a Pod’s last-applied copy': `kind: Pod\nmetadata:\n  annotations:\n    last-applied: |\n      {"env":[{"name":"API_KEY","value":"hunter2"}]}\n`,
  'JSON in broken JSON': String.raw`{"kind":"Pod","a":"{\"password\":\"a hunter2\"}"`,
  'Helm values': 'auth:\n  rootPassword: hunter2\n',
  'a URL': 'kind: Pod\nenv: [{name: URL, value: "postgres://a:p@hunter2@db"}]\n',
  'a connection string': 'kind: Pod\nenv: [{name: DB, value: "Server=db;Password=hunter2;"}]\n',
  'a flag': 'kind: Pod\nargs: [--db-password=hunter2, --requirepass, hunter2]\n',
  'a script':
    'kind: Pod\nargs:\n- >\n  login --token\n  hunter2 && export PGPASSWORD="a hunter2"\n',
  'a settings file': 'kind: ConfigMap\ndata:\n  a.ini: |\n    [db]\n    password = a hunter2\n',
  'a probe’s header': 'kind: Pod\nhttpHeaders: [{name: Authorization, value: hunter2}]\n',
  'a curl command': 'kind: Pod\nargs: [curl -H "X-Auth:Bearer hunter2hunter2"]\n',
  'a private key':
    'kind: ConfigMap\ndata:\n  a: |\n    -----BEGIN PRIVATE KEY-----\n    x\n    hunter2\n    -----END PRIVATE KEY-----\n',
  'a name with a qualifier': 'kind: Pod\nenv: [{name: DB_PW_PROD, value: hunter2}]\n',
  'a random key': 'kind: Pod\nenv: [{name: MAPS_KEY, value: hunter2hunter2hunter2}]\n',
  'a variable’s default': 'kind: Pod\nargs: ["PASSWORD=${PASSWORD:-hunter2} run"]\n',
  'a client’s short flag':
    'kind: Pod\nargs: [mysql -uroot -phunter2, redis-cli -a hunter2, curl -su x -u a:hunter2 x]\n',
  'a MySQL data source': 'kind: Pod\nenv: [{name: DSN, value: "a:hunter2@tcp(db)/shop"}]\n',
  'XML, redis.conf and nested YAML':
    'kind: ConfigMap\ndata:\n  a: |\n    <password>hunter2</password>\n    requirepass hunter2\n    token: |\n      a\n      hunter2\n',
  'a comment with two settings': 'kind: Pod # {cache_key: a, password: hunter2}\n',
  'text joined to a variable': 'kind: Pod\npassword: $(A)hunter2\nargs: ["--token=${A}-hunter2"]\n',
  'a password that reads as a list or map': 'kind: Pod\npassword: [hunter2]\ntoken: {hunter2}\n',
  'a colon with no space':
    'kind: Pod\nauth: {password:hunter2}\nenv: [{name: TOKEN, value:hunter2}]\n',
  'a short key': 'kind: Pod\nSTRIPE_KEY: hunter2\nMAPS_KEY: a1hunter2x\n',
  'a setting after one that stays':
    'kind: Pod\nargs: ["Token=$(A);Password=hunter2", "token: $(A), password: hunter2", tls_secret=a&pw=hunter2]\n',
  'a URL whose password has a slash': 'kind: Pod\nurl: postgres://app:a/hunter2+=@db/shop\n',
  'the line after its name': 'kind: ConfigMap\ndata:\n  a: |\n    token:\n      hunter2\n',
  'a known kind of token': 'kind: Pod\nenv: [{name: GH, value: ghp_hunter2hunter2}]\n',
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
  'kind: Pod\nenv: [{name: DB_PASSWORD, value: $(OTHER)}, {name: TOKEN_TTL, value: "5"}]\n',
  'kind: Pod\nenv: [{name: API_KEY, valueFrom: {secretKeyRef: {name: a, key: b}}}]\n',
  'kind: Pod\nautomountServiceAccountToken: false\nargs: [--token, --quiet, --password=$PW]\n',
  'kind: Ingress\nmetadata: {annotations: {nginx.ingress.kubernetes.io/auth-secret: users}}\n',
  'kind: ExternalSecret\nspec: {data: [{secretKey: password, remoteRef: {key: db}}]}\n',
  'kind: Pod\npasswordFile: /path\ntokenExpirationSeconds: 600\nautomountServiceAccountToken: flase\n',
  'kind: Pod\nenv: [{name: GOOGLE_CREDENTIALS, value: /var/GCP/key}, {name: CACHE_KEY, value: v2}]\n',
  'kind: Pod # Basic Deployment\nargs: [--token=./token, --tls-secret=web, "a --token=$token; b"]\n',
  'kind: ConfigMap\ndata:\n  a: |\n    token = get_token()\n    password = os.environ["A"]\n',
  'kind: ConfigMap\ndata: {proxy_pass: "http://web:8080?to=a@b"}\n',
  'kind: Pod\ncredentials: $(USER):$(PW)\ntoken: $(DIR)/token\nurl: a?password=$(PW)&ssl=1\n',
  'kind: Pod\nSORT_KEY: created2\nROUTING_KEY: v1.orders.v2x\nAuthorization: [Bearer $(TOKEN)]\n',
  'kind: Pod\nvolumes: [{secret: {secretName: a}}]\nimagePullSecrets: [a]\n',
  'auth: {existingSecret: db, bypass: all}\n',
])('%j is shared as it is', async (text) => {
  expect(await share(text)).toEqual({ text, leftOut: [] });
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
  [String.raw`a: "\x7f\N password=hunter2"`, [{ a: '\x7f\x85 password=REDACTED' }]],
  [`a: !!binary ${btoa('password=hunter2')}`, [{ a: '' }]],
  ['a: &a !!int 1234\npassword: *a', []],
])('%j can still be read', async (text, objects) => {
  expect(requireObjects((await share(text)).text)).toEqual(objects);
});

test('of a longer text, only the credential goes', async () => {
  const around = (password, inUrl) =>
    `kind: Pod\nmetadata: {name: a}\nenv:\n- name: DB_PASSWORD\n  value: ${password} # kept\n- name: URL\n  value: postgres://app:${inUrl}@db/shop\nscript: |\n  set -e\n  login --token ${inUrl} --quiet\n`;
  const { text, leftOut } = await share(around('a', 'b'));
  expect(text).toBe(around('""', 'REDACTED'));
  expect(leftOut.map((remark) => remark.text).toSorted()).toEqual([
    'DB_PASSWORD in Pod a',
    'Part of URL in Pod a',
    'Part of script in Pod a',
  ]);
});
