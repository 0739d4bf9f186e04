import { expect, test } from 'vitest';
import { analyze } from '../index.ts';
import { applySplices } from '../base/text.ts';
import { fileOf } from '../render/file-bytes.ts';
import { requireObjects } from '../yaml/read.ts';
import { LEFT_OUT } from './left-out.ts';
import { findOmissions } from './omissions.ts';

function shareAll(texts, options?) {
  const files = Object.entries<string>(texts).map(([name, text]) => ({ name, text }));
  const found = [...findOmissions(files, options)].filter((one) => one !== undefined);
  return Object.fromEntries(
    found.map(({ file, omissions }) => [file.name, applySplices(file.text, omissions)]),
  );
}
const share = (text) => shareAll({ 'a.yaml': text })['a.yaml'];

const pod = (container) =>
  `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - ${container}\n`;
const env = (name, value) => pod(`env: [{name: ${name}, value: ${JSON.stringify(value)}}]`);
const run = (...words) => pod(`command: ${JSON.stringify(words)}`);
const config = (text, name = 'file') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  ${name}: |\n${text.replaceAll(/^/gm, '    ')}\n`;
const custom = (spec) =>
  `apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}\nspec: ${spec}\n`;

const HEAD = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n';
const JSON_SECRET = '{"apiVersion":"v1","kind":"Secret","data":{"a":"hunter2"}}';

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
  'the keys after an unindented certificate': `${HEAD}stringData:\n  ca.crt: |\n-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n  other: hunter2\n`,
  'the keys after an unindented separator': `${HEAD}stringData:\n  a: |\n    b: c\n---\n    d: hunter2\n  other: hunter2\n`,
  'manifests pasted into a value': `${HEAD}stringData:\n  a: |\n---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  other: hunter2\n`,
  'a comment above the first separator': `# echo -n 'x' hunter2\n---\n${HEAD}data: {a: eA==}\n`,
  'a comment in another document': `${HEAD}data: {a: eA==}\n---\n# hunter2\n${pod('name: a')}`,
  'data under the labels': `${HEAD}  labels:\n    app: a\n    data:\n      a: hunter2\n`,
  'data level with the labels': `${HEAD}  labels:\n    app: a\n    data:\n    a: hunter2\n`,
  'keys under the labels': `${HEAD}  labels:\n    app: a\n    a: hunter2\n`,
  'an annotation of a Secret': `${HEAD}  annotations: {note: hunter2}\ndata: {a: eA==}\n`,
  'a List with misspelt items':
    'kind: List\nitms:\n- kind: Secret\n  data:\n    a:\nb:\n    c: hunter2\n',
  'a value with a comma': `${HEAD}stringData: {a: x,hunter2}\n`,
  'a comment beside a credential': 'kind: Pod\npassword: x1 # was hunter2\n',
  'a list for redis-cli': run('redis-cli', '-a', 'hunter2'),
  'a list for mysql': run('mysql', '-uroot', '-phunter2'),
  'a command and its args': pod('{command: [redis-cli], args: [-h, db, -a, hunter2]}'),
  'the args of an image': pod('{image: "mysql:8", args: [-phunter2]}'),
  'a list for curl': run('curl', '-u', 'admin:hunter2', 'https://a'),
  'a list for sqlcmd': run('/opt/bin/sqlcmd', '-U', 'sa', '-P', 'hunter2'),
  'a password with a space': run('app', '--password', 'a hunter2'),
  sshpass: run('sh', '-c', 'sshpass -p hunter2 ssh a'),
  'docker login': run('sh', '-c', 'docker login -u a -p hunter2 registry'),
  mongosh: run('sh', '-c', 'mongosh -u a \\\n  -p "hunter2"'),
  ldapsearch: run('sh', '-c', 'ldapsearch -D cn=a -w hunter2'),
  htpasswd: run('sh', '-c', 'htpasswd -bc /auth/users admin hunter2'),
  rabbitmqctl: run('sh', '-c', 'rabbitmqctl add_user a hunter2'),
  chpasswd: run('sh', '-c', 'echo "root:hunter2" | chpasswd'),
  openssl: run('sh', '-c', 'openssl pkcs12 -passout pass:hunter2'),
  'kubectl create secret': run(
    'sh',
    '-c',
    'kubectl create secret generic a --from-literal=b=c --from-literal=d=hunter2',
  ),
  'Pwd in a connection string': env('DB', 'Server=a;Uid=b;Pwd=hunter2;'),
  'a user with an at sign': env('MAIL', 'smtp://a@example.com:hunter2@mail:587'),
  'a signature in an address': env('FILE', 'https://example.com/a?sv=1&sig=hunter2'),
  'an id that is secret': env('VAULT_SECRET_ID', 'hunter2'),
  'a command that sets it': run('sh', '-c', 'aws configure set aws_secret_access_key hunter2'),
  'a header of nginx': config('proxy_set_header X-Api-Key hunter2;'),
  'the settings of LDAP': config('bindpw hunter2'),
  keytool: run('keytool', '-storepass', 'hunter2'),
  'Java options': env('JAVA_OPTS', '-Xmx1g -Dspring.datasource.password=hunter2 -Da=b'),
  'a name that starts with the word': env('PASSWORD_DB', 'hunter2'),
  'a token with a suffix': env('TOKEN_GITHUB', 'hunter2'),
  'a user and password': env('NEO4J_AUTH', 'neo4j/hunter2'),
  'a password that starts with a slash': env('DB_PASSWORD', '/hunter2'),
  'a user in an address': env('REPO', 'https://hunter2@example.com/a.git'),
  'a Redis address': env('CACHE', 'redis://:hunter2@cache:6379'),
  'a JDBC address': env('DB', 'jdbc:postgresql://db/a?user=a&password=hunter2'),
  'an Oracle address': env('DB', 'jdbc:oracle:thin:scott/hunter2@db:1521/a'),
  'Docker’s auths': config('{"auths": {"a.example.com": {"auth": "hunter2="}}}'),
  'Docker’s auths in YAML': custom('{auths: {a.example.com: {auth: hunter2}}}'),
  MySQL: config("CREATE USER a IDENTIFIED BY 'hunter2';"),
  PostgreSQL: config("create role a with login password 'hunter2';"),
  '.pgpass': config('db:5432:shop:app:hunter2'),
  '.netrc': config('machine a login b password hunter2'),
  '.npmrc': config('//registry.example.com/:_authToken=hunter2'),
  'a password’s hash': config('admin:$apr1$abcdefgh$hunter2abcdefghijklmno'),
  'a Redis user': config('user app on ~* >hunter2 +@all'),
  'Fluent Bit’s settings': config('[OUTPUT]\n    HTTP_Passwd hunter2'),
  'Hadoop’s settings': config('<name>fs.secret.key</name>\n<value>hunter2</value>'),
  'an XML attribute': config('<user name="a" password="hunter2"/>'),
  PHP: config("define('DB_PASSWORD', 'hunter2');"),
  Python: config('app.config["SECRET_KEY"] = "hunter2"'),
  JAAS: config('Module required username="a" password="hunter2";'),
  'a kubeconfig': config('users:\n- name: a\n  user:\n    client-key-data: hunter2'),
  'a value below its name': custom('{password: {value: hunter2}}'),
  'a parameter’s default': custom('{params: [{name: api-token, default: hunter2}]}'),
  'a map of passwords': 'passwords:\n  alice: hunter2\n',
  'the variables of a chart’s Secret': 'secretEnv:\n  ANY: hunter2\n',
  'a client’s secret': custom('{clientSecret: hunter2}'),
  'a patch of one field': '- {op: replace, path: /spec/password, value: hunter2}\n',
  'a known kind of token': 'kind: Pod\nenv: [{name: GH, value: ghp_hunter2hunter2}]\n',
};

test.each(Object.entries(HIDING_PLACES))('a value in %s is left out', (_place, text) => {
  for (const variant of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
    const shared = share(variant);
    expect(shared).not.toContain('hunter2');
    expect(share(shared), 'sharing it on changes nothing').toBe(shared);
  }
});

test.each([
  'q8Zr2LmX0vTb7NcK',
  'kq3v9zx1mw7hd2pf8rtb',
  '9f3b1c7e5a2d48069b7c1e3f5a7d9c2b',
  'Zm9vYmFy/c2VjcmV0+dG9rZW4xMjM0NQ==',
  'x7#Kp!9vQ2$mWz',
  '3f2b8c1e-7a4d-4e9b-b6c2-5d8f1a0e9c37',
])('the random word %s is left out whatever it is called', (word) => {
  const places = [
    env('VALUE', word),
    env('SERVICE_NAME', word),
    env('GITHUB_SHARED_STAGING', word),
    custom(`{secret_id: "${word}"}`),
    run('app', '--upstream', word),
    run('sh', '-c', `app '${word}' now`),
    config(`[a]\nb = ${word}`),
    `upstream:\n  extra: "${word}"\n`,
  ];
  for (const text of places) expect(share(text)).toBe(text.replace(word, LEFT_OUT));
});

test.each([
  'kind: Gateway\nmetadata: {name: a}\nspec: {refs: [{kind: Secret, name: tls}]} # kept\n',
  'kind: ConfigMap\ndata: {a: b}\n',
  'selectors: [{kind: ConfigMap}]\nplaintext: [{op: add, path: /data/a, value: b}]\n',
  'kind: Pod\nenv: [{name: A, value: b}]\nvolumes: [{hostPath: {path: /data}}]\n',
  'kind: Pod\nvolumes: [{hostPath: {path: /data\n',
  'kind: ConfigMap\ndata: {a: b\n',
  'kind: Pod\nspec:\n  env: [{valueFrom: {secretKeyRef: {name: a\n',
  'kind: SealedSecret\nspec: {encryptedData: {password: AgBy3i4OJSWK+PiTySYZZA9rO43cGDEq}}\n',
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
  run('psql', '--no-password', 'mydb'),
  run('sh', '-c', 'echo $TOKEN | docker login --password-stdin registry'),
  run('mysql', '-p$(PASSWORD)', '-P', '3306'),
  run('sh', '-c', 'mysql -e "select 1" && mkdir -p /data'),
  custom('{configSecret: alerts-v2, passwordSecret: {name: db, password: db-password}}'),
  config('token = args.token\nheaders = {"Authorization": token}\nconnect(password=password)'),
  env('MAX_BATCH_TOKENS', '32768'),
  run('sh', '-c', 'curl -H "Authorization: Bearer $(cat token)" https://a'),
  env('COMMIT', 'a94a8fe5ccb19ba61c4c0873d391e987982fbbd3'),
  env('SIDECAR', 'a/b@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08'),
  run('sh', '-c', 'git checkout a94a8fe5ccb19ba61c4c0873d391e987982fbbd3'),
  run('kubectl', 'logs', 'web-7d9f8b6c5d-x2k4p'),
  env('SUBNET', 'subnet-0a1b2c3d4e5f67890'),
  env('DB_HOST', 'shop.c9akciq32xyz.eu-west-1.rds.amazonaws.com'),
  env('JAVA_OPTS', '-XX:+UseG1GC -XX:MaxRAMPercentage=75 -Dlog4j2.formatMsgNoLookups=true'),
  config(
    '-----BEGIN CERTIFICATE-----\nMIIBszCCAVmgAwIBAgIUQ7Zr2LmX0vTb7NcKq8\n-----END CERTIFICATE-----',
  ),
  `${HEAD}stringData:\n  a: \${DB_PASSWORD}\n  b: ENC[AES256_GCM,data:q8Zr2LmX,iv:0vTb7NcK=,type:str]\nsops:\n  version: 3.9.0\n`,
])('%j is shared as it is', (text) => {
  expect(share(text)).toBe(text);
});

test('a well-formed Secret keeps all but its values', () => {
  const around = (a, b) =>
    `${pod('name: a')}---\r\n${HEAD}  labels: {team: shop}\ndata:\n  a: ${a}\n  b: ${b}\ntype: Opaque\n`;
  expect(share(around('eA==', '|\n    x\n    y'))).toBe(around(LEFT_OUT, LEFT_OUT));
});

test('any other Secret is written anew, and the objects beside it stay', () => {
  const text = `${HEAD}  labels:\n    app: a\nstringData:\n  a: x\nhunter2: x\n---\n${pod('name: a')}`;
  const metadata = {
    name: 'db',
    labels: { app: 'a' },
    annotations: { 'other-text': LEFT_OUT },
  };
  expect(requireObjects(share(text))).toEqual([
    { apiVersion: 'v1', kind: 'Secret', metadata, stringData: { a: LEFT_OUT } },
    ...requireObjects(pod('name: a')),
  ]);
});

test.each([
  (value) => String.raw`a: "\x7f\N\t\"b\" password=${value} \u00e9"`,
  (value) => `a: 'it''s password=${value} b'`,
  (value) => `a: > # password\n  set -e\n\n  login --token\n  ${value} --quiet\n`,
  (value) => `url: postgres://app:${value}@db/shop # kept\n`.replace(' # kept', '\n# kept'),
  (value) => `a: '{"kind": "Secret", "data": {"b": "${value}"}}'`,
])('of a longer text, only the credential goes: %#', (around) => {
  expect(share(around('hunter2'))).toBe(around(LEFT_OUT));
});

test('an overlay keeps its shape, without what its Secrets are made from', () => {
  const overlay = (value, note) => ({
    'kustomization.yaml': `secretGenerator:
- name: a #${note}
  literals: [user=${value}]
  envs: [a.properties]
  files: [key=one, two.yaml]
configMapGenerator:
- {name: b, literals: [mode=fast], files: [kept.txt]}
patches:
- {path: secret.json, target: {kind: Secret}}
- {path: map.json, target: {kind: ConfigMap}}
- patch: |
    apiVersion: v1
    kind: Secret
    metadata: {name: a}
    stringData:
      a: ${value}
- target: {kind: Secret}
  patch: |
    - {op: add, path: /data/a, value: ${value}}
`,
    'a.properties': `#${note}\nUSER=${value}\r\nEMPTY=\n`,
    one: value === LEFT_OUT ? value : 'pass=word',
    'two.yaml': value === LEFT_OUT ? value : 'a: b\n',
    'kept.txt': 'plain',
    'secret.json': `[{"op": "add", "path": "/data/a", "value": "${value}"}]`,
    'map.json': '[{"op": "add", "path": "/data/a", "value": "plain"}]',
  });
  expect(shareAll(overlay('plain', ' old'))).toEqual(overlay(LEFT_OUT, ''));
});

test('a chart keeps its actions, without what its Secrets are made from', () => {
  const chart = (value, note) => ({
    'Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
    'values.yaml': `replicas: 2\nimage: nginx\nmail:\n  login: ${value} #${note}\nextra:\n  A: ${value}\ndsn: ${value}\nnested: {login: ${value}, size: small}\nmode: fast\n`,
    'files/a.txt': value,
    'templates/_helpers.tpl':
      '{{- define "shop.dsn" -}}{{ .Values.dsn }}{{- end }}\n{{- define "shop.name" -}}shop{{- end }}\n',
    'templates/secret.yaml': `{{- if eq .Values.mode "fast" }}
{{- /*${note}*/}}
{{- $fallback := "${value}" }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "shop.name" . }}-db
  labels:
    app.kubernetes.io/component: db
type: Opaque
stringData:
  a: ${value} #${note}
  b: {{ .Values.mail.login | default "${value}" | quote }}
  c: {{ printf "postgres://%s:${value}@%s" (include "shop.dsn" .) .Release.Name }}
  d: |
    ${value}
  e: {{ .Files.Get "files/a.txt" | quote }}
  f: "${value}"
  {{- with .Values.nested }}
  g: {{ .login }}
  {{- end }}
  {{- range $key, $value := .Values.extra }}
  {{ $key }}: {{ required "Give it." $value | quote }}
  {{- end }}
{{- end }}
`,
    'templates/pod.yaml': `kind: Pod # kept\nspec:\n  image: {{ .Values.image }}\n  env:\n  - name: DB_PASSWORD\n    value: {{ .Values.a | default "${value}" }}\n  - name: TOKEN\n    value: ${value}\n`,
  });
  expect(shareAll(chart('plain', ' old'))).toEqual(chart(LEFT_OUT, ''));
});

test('a file that is not text, a key file and what a renderer names are left out', () => {
  const files = {
    'a.bin': fileOf('', Uint8Array.of(255, 0)).text,
    'password.txt': 'plain',
    'b.yaml': 'a: plain\n',
  };
  const flows = [{ file: 'b.yaml', range: { start: 3, end: 8 } }];
  expect(shareAll(files, { flows })).toEqual({
    'a.bin': LEFT_OUT,
    'password.txt': LEFT_OUT,
    'b.yaml': `a: ${LEFT_OUT}\n`,
  });
});

test('a Secret whose value has spilled out does not pass for an empty one', async () => {
  const { documents } = await analyze(
    share(HIDING_PLACES['the keys after an unindented certificate']),
  );
  expect(documents.map(({ verdict }) => verdict)).toEqual(['unchecked']);
});

test('an immutable Secret is not rejected for what its baseline lacks', async () => {
  const text = `${HEAD}immutable: true\ndata: {a: eA==}\n`;
  for (const manifest of [text, share(text)]) {
    const { documents } = await analyze(manifest, { baselines: [share(text)] });
    expect(documents[0].verdict).toBe('unchecked');
  }
});

test('values that were left out read unchecked, and other mistakes are still errors', async () => {
  const text = `${HEAD}type: kubernetes.io/dockerconfigjson\ndata:\n  .dockerconfigjson: e30=\n---\n${HEAD.replace('db', 'Db')}type: kubernetes.io/tls\nstringData: {tls.crt: a, tls.key: b}\n`;
  const { documents, diagnostics } = await analyze(share(text));
  expect(documents.map(({ verdict }) => verdict)).toEqual(['unchecked', 'rejected']);
  expect(diagnostics.map(({ source, path }) => `${source} ${path.join(' ')}`)).toEqual([
    'unchecked data .dockerconfigjson',
    'error metadata name',
    'unchecked stringData tls.crt',
    'unchecked stringData tls.key',
  ]);
});
