// Reads a cluster through the user's own kubectl. No command here changes anything.
import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { groupBy } from '../core/base/collections.ts';
import { isObject, itemsAt, parseJson, stringAt } from '../core/base/json.ts';
import { groupOf } from '../core/schema/table.ts';
import type { ClusterReader, Listed, Resource } from '../core/snapshot/take.ts';
import pLimit from 'p-limit';

const AT_ONCE = 4;

interface Outcome {
  isDone: boolean;
  output: string;
  complaint: string;
}

/** With `isAsking`, a login that kubectl starts can talk to the user. */
async function run(args: string[], isAsking = false): Promise<Outcome> {
  const child = spawn('kubectl', args, {
    stdio: [isAsking ? 'inherit' : 'ignore', 'pipe', 'pipe'],
  });
  if (isAsking) child.stderr?.on('data', (chunk: Buffer) => process.stderr.write(chunk));
  const ended = new Promise((resolve, reject) => {
    child.once('close', resolve).once('error', (cause) => {
      reject(new Error('kubectl could not be run. Install it, and put it on PATH.', { cause }));
    });
  });
  const read = (stream: typeof child.stdout) => (stream ? text(stream) : '');
  const [code, output, complaint] = await Promise.all([
    ended,
    read(child.stdout),
    read(child.stderr),
  ]);
  return { isDone: code === 0, output, complaint };
}

/** A row is `NAME SHORTNAMES APIVERSION NAMESPACED KIND`, and may have no short names. */
function resourcesIn(table: string): Resource[] {
  const rows = table.matchAll(/^(\S+) .*?(\S+) +(true|false) +(\S+)\s*$/gm);
  return Array.from(rows, ([, plural = '', apiVersion = '', namespaced, kind = '']) => ({
    plural,
    apiVersion,
    namespaced: namespaced === 'true',
    kind,
  }));
}

/** kubectl's own words name the user and the server, so they stay out of the file. */
const faultIn = ({ complaint }: Outcome) =>
  /forbidden/i.test(complaint) ? 'Listing is not allowed.' : 'The server did not list them.';

function listedBy(outcome: Outcome): Listed {
  const list = outcome.isDone ? parseJson(outcome.output) : undefined;
  if (!isObject(list)) return { objects: [], fault: faultIn(outcome) };
  return { objects: itemsAt(list, ['items']).filter(isObject) };
}

const GATE_METRIC = /^kubernetes_feature_enabled\{name="(\w+)"[^}]*\} ([01])/gm;

export async function openCluster(context: string | undefined): Promise<ClusterReader> {
  const name = context ?? (await run(['config', 'current-context'])).output.trim();
  // Naming it keeps every question on one cluster, though the current context changes meanwhile.
  const where = name ? [`--context=${name}`] : [];
  const limit = pLimit(AT_ONCE);
  const ask = (...args: string[]) => limit(() => run([...where, ...args]));

  const greeting = await run([...where, 'version', '--output=json'], true);
  const version = stringAt(parseJson(greeting.output), ['serverVersion', 'gitVersion']);
  if (!version)
    throw new Error(`kubectl cannot reach the cluster${name && ` of the context ${name}`}.`);

  const [versions, table] = await Promise.all([
    ask('api-versions'),
    ask('api-resources', '--no-headers'),
  ]);
  const resources = resourcesIn(table.output);
  if (resources.length === 0)
    throw new Error(`kubectl cannot list the cluster’s APIs. ${table.complaint.trim()}`);

  /** The table has each kind in one version only, so a group with several is asked about each. */
  async function kindsIn(apiVersion: string, isOnlyVersion: boolean): Promise<string[] | null> {
    const kinds = resources.filter((one) => one.apiVersion === apiVersion).map(({ kind }) => kind);
    if (isOnlyVersion) return kinds.length > 0 ? kinds.sort() : null;
    const { output } = await ask('get', `--raw=/apis/${apiVersion}`);
    const found = itemsAt(parseJson(output), ['resources'])
      .filter((one) => !stringAt(one, ['name'])?.includes('/'))
      .flatMap((one) => stringAt(one, ['kind']) ?? []);
    return found.length > 0 ? found.sort() : null;
  }

  const unanswered = table.complaint.match(/[\w.-]+\/v\d\w*(?=:)/g) ?? [];
  const all = new Set([...(versions.output.match(/\S+/g) ?? []), ...unanswered]);
  const apis = await Promise.all(
    [...groupBy(all, groupOf).values()].flatMap((group) =>
      group.map(async (one) => [one, await kindsIn(one, group.length === 1)] as const),
    ),
  );

  return {
    name: name || 'in-cluster',
    takenAt: new Date().toISOString().replace(/\.\d+/, ''),
    version,
    apis: versions.isDone ? Object.fromEntries(apis) : undefined,
    resources,
    async list({ plural, apiVersion, namespaced }, { namespace, name: only } = {}) {
      const resource = [plural, ...apiVersion.split('/').reverse()].join('.');
      const get = (...scope: string[]) =>
        ask(
          'get',
          apiVersion.includes('/') ? resource : plural,
          '--output=json',
          ...scope,
          ...(only ? [`--field-selector=metadata.name=${only}`] : []),
        );
      if (!namespaced) return listedBy(await get());
      const whole = listedBy(
        await get(namespace ? `--namespace=${namespace}` : '--all-namespaces'),
      );
      if (!whole.fault || namespace) return whole;
      const { objects, fault } = listedBy(await get());
      return { objects, fault: fault ?? 'Only those in the context’s namespace could be listed.' };
    },
    async gates() {
      const found = [...(await ask('get', '--raw=/metrics')).output.matchAll(GATE_METRIC)];
      const states = found.map(([, gate = '', state]) => [gate, state === '1'] as const);
      return states.length > 0 ? Object.fromEntries(states) : undefined;
    },
  };
}
