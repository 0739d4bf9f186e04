// Compares the policies of a copy of kubescape/cel-admission-library with a real server.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { clone, type Json, type JsonObject, stringAt } from '../../../src/core/base/json.ts';
import { createAnalyzer } from '../../../src/core/index.ts';
import { ApiServer } from '../api-server.ts';
import { openControlPlane } from '../control-plane.ts';
import { patched, readYaml, setAt, toJson } from '../manifests.ts';
import { compare, isAccepted, ourVerdict } from '../verdict.ts';

/** An entry of a control's tests.json. */
interface Test {
  name: string;
  template: string;
  field_change_list?: string[];
  binding_template?: string;
  param_template?: string;
}

/** The server takes up a policy within a second, and a new kind of parameter within thirty. */
const [POLICY_LAG, DEFINITION_LAG] = [1500, 31_000];
const NAMESPACE = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'test-namespace' } };
const OWN_LABEL = 'oracle-case';

function valueOf(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return text;
  }
}

/** A change reads `spec.containers.[0].image=nginx`. */
function changed(template: JsonObject, changes: readonly string[] = []): JsonObject {
  const object = clone(template);
  for (const change of changes) {
    const [field = '', value = ''] = change.split('=');
    const keys = field.split('.').map((key) => (key[0] === '[' ? Number(key.slice(1, -1)) : key));
    setAt(object, keys, valueOf(value));
  }
  return object;
}

function readLibrary(folder: string) {
  const read = <T = JsonObject>(...names: string[]) =>
    readYaml<T>(pathToFileURL(path.join(folder, ...names)));
  const resource = (name: string) => read('test-resources', name);
  const foldersIn = (name: string) =>
    fs
      .readdirSync(path.join(folder, name))
      .map((one) => path.join(name, one))
      .filter((one) => fs.existsSync(path.join(folder, one, 'policy.yaml')));
  const plainTests = fs
    .readdirSync(path.join(folder, 'test-resources'))
    .filter((name) => !/policy-binding|control-configuration/.test(name))
    .map((template): Test => ({ name: template, template }));

  const cases = [...foldersIn('controls'), ...foldersIn('runtime-policies')].flatMap((control) => {
    const policy = read(control, 'policy.yaml');
    const hasTests = fs.existsSync(path.join(folder, control, 'tests.json'));
    return [...(hasTests ? read<Test[]>(control, 'tests.json') : []), ...plainTests].map((test) => {
      const { binding_template: binding = 'policy-binding.yaml' } = test;
      const { param_template: parameters = 'default-control-configuration.yaml' } = test;
      const context = [resource(parameters), policy, resource(binding)];
      const sent = changed(resource(test.template), test.field_change_list);
      return { title: `${control}: ${test.name}`, context, sent };
    });
  });
  return { definition: read('configuration', 'policy-configuration-definition.yaml'), cases };
}

/** Each policy meets the objects of its own tests, and then every test resource as it stands. */
export async function policyLibrary([folder]: string[]): Promise<void> {
  if (!folder) throw new Error('Name the folder of a copy of kubescape/cel-admission-library.');
  const { definition, cases } = readLibrary(folder);
  const server = await ApiServer.open(await openControlPlane({}));
  for (const one of [definition, NAMESPACE]) await server.store(one, 'create');
  await sleep(POLICY_LAG);

  // One server holds them all, so each context gets a name, and a label that its binding selects.
  const names = new Map<string, string>();
  const questions = [];
  for (const { title, context, sent } of cases) {
    const isNew = !names.has(toJson(context));
    const name = names.get(toJson(context)) ?? `case-${names.size}`;
    names.set(toJson(context), name);
    const [parameters = {}, policy = {}, binding = {}] = context.map((one) =>
      patched(one, { 'metadata.name': name }),
    );
    const bound = patched(binding, {
      'spec.policyName': name,
      'spec.paramRef.name': name,
      [`spec.matchResources.objectSelector.matchLabels.${OWN_LABEL}`]: name,
    });
    for (const one of isNew ? [parameters, policy, bound] : [])
      if (!(await server.store(one, 'create'))) throw new Error(`The server refuses ${title}.`);
    const labelled = patched(sent, { [`metadata.labels.${OWN_LABEL}`]: name });
    questions.push({ title, objects: [definition, parameters, policy, bound], sent: labelled });
  }
  await sleep(DEFINITION_LAG);

  const analyzer = createAnalyzer({ client: 'http' });
  const tally = { asked: questions.length, refused: 0, disagree: 0 };
  for (const { title, objects, sent } of questions) {
    // Some policies look for the namespace `default`, where the oracle would not put it.
    const placed = patched(sent, {
      'metadata.namespace': stringAt(sent, ['metadata', 'namespace']) ?? 'default',
    });
    const theirs = await server.dryCreate(placed);
    const files = [...objects, placed].map((one, i) => ({ name: `${i}.json`, text: toJson(one) }));
    const { documents } = await analyzer.analyze(files, { defaultAdmission: false });
    const ours = documents.at(-1);
    const isOpen = !ours || documents.some(({ verdict }) => verdict === 'unchecked');
    const fault = isOpen ? 'unchecked' : compare(theirs, ourVerdict(ours))?.detail;
    if (!isAccepted(theirs)) tally.refused++;
    if (!fault) continue;
    tally.disagree++;
    console.log(`${title}: ${fault}`);
  }
  server.close();
  console.log(tally);
  if (tally.disagree > 0) process.exitCode = 1;
}
