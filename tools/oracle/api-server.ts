import { randomUUID } from 'node:crypto';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { type JsonObject, stringAt } from '../../src/core/base/json.ts';
import { readDocument } from '../../src/core/yaml/read.ts';
import type { Reply } from './client.ts';
import type { ControlPlane } from './control-plane.ts';
import { patched, printPath, toJson } from './manifests.ts';
import { errorKeys, leavesOf, type Verdict } from './verdict.ts';

const STRICT = '?fieldValidation=Strict';
const DRY_RUN = `${STRICT}&dryRun=All`;
const RESOURCE_VERSION = ['metadata', 'resourceVersion'];
const MERGE_PATCH = 'application/merge-patch+json';
const APPLY_PATCH = 'application/apply-patch+yaml';

interface Status {
  message: string;
  details?: { causes?: { field?: string; reason?: string; message: string }[] };
}

interface Resource {
  name: string;
  kind: string;
  namespaced: boolean;
}

/** `JSON.parse` would round an int64. */
const readExactly = (json: string) => readDocument(json).objects[0]?.value;

const warnedField = (message: string) =>
  /^((?:spec|metadata|template)[^ ]*): /.exec(message)?.[1] ?? '';

function verdictOf({ status, text, warnings }: Reply): Verdict {
  if (status < 300) {
    const messages = warnings.map((header) => header.replace(/^299 - "|"$|\\(?=["\\])/g, ''));
    const stored = leavesOf(JSON.parse(text) as JsonObject);
    return { errors: [], warnings: messages.map(warnedField), stored, messages };
  }
  const { message, details } = JSON.parse(text) as Status;
  // An admission policy's denial has a cause with no reason.
  const causes = [409, 422].includes(status)
    ? (details?.causes ?? []).filter(({ reason }) => reason)
    : [];
  // An object that cannot be decoded after a merge is blamed on the patch as a whole.
  if (causes.length === 0 || causes[0]?.field === 'patch') {
    return {
      errors: [],
      refusal: `${status} ${message.replaceAll('\n', ' ')}`,
      warnings: [],
      stored: {},
    };
  }
  const messages = causes.map((cause) => `${cause.field}: ${cause.message}`);
  return { errors: errorKeys(causes), warnings: [], stored: {}, messages };
}

/** At this verbosity kubectl logs each exchange. The last one is the server's answer to its patch. */
function lastReply(log: string): Reply | undefined {
  const exchange = log.split('"Response" verb="PATCH"').slice(1).at(-1) ?? '';
  const text = /"Response Body" body=<\n\t(.*)\n/.exec(exchange)?.[1];
  if (text === undefined) return undefined;
  const warnings = [...exchange.matchAll(/^\tWarning: (.*)/gm)].map(([, header = '']) => header);
  return { status: Number(/status="(\d+)/.exec(exchange)?.[1]), text, warnings };
}

/** Asks a real server about objects, in a namespace that nobody else uses. */
export class ApiServer {
  private readonly plane: ControlPlane;
  private readonly namespace = `oracle-${randomUUID().slice(0, 8)}`;
  private readonly resources = new Map<string, Promise<Resource[]>>();

  private constructor(plane: ControlPlane) {
    this.plane = plane;
  }

  static async open(plane: ControlPlane): Promise<ApiServer> {
    const server = new ApiServer(plane);
    const metadata = { name: server.namespace };
    await server.store({ apiVersion: 'v1', kind: 'Namespace', metadata }, 'create');
    return server;
  }

  /** The annotation that kubectl leaves names the namespace, which the core takes to be the default. */
  inDefault(json: string): string {
    return json.replaceAll(this.namespace, 'default');
  }

  close(): void {
    this.plane.stop();
  }

  async dryCreate(manifest: JsonObject): Promise<Verdict> {
    const url = (await this.collectionOf(manifest)) + DRY_RUN;
    return verdictOf(await this.plane.request('POST', url, toJson(manifest)));
  }

  /** Like `kubectl replace`, it fills in the resource version, without which some kinds refuse. */
  async dryReplace(manifest: JsonObject, live: JsonObject): Promise<Verdict> {
    const url = (await this.urlOf(manifest)) + DRY_RUN;
    const version = stringAt(manifest, RESOURCE_VERSION) ?? stringAt(live, RESOURCE_VERSION);
    const sent = patched(manifest, { [printPath(RESOURCE_VERSION)]: version ?? null });
    const reply = await this.plane.request('PUT', url, toJson(sent));
    if (reply.status !== 409 || version !== stringAt(live, RESOURCE_VERSION))
      return verdictOf(reply);
    // The server's own controllers write the status of some kinds.
    const now = await this.get(manifest);
    return !now || stringAt(now, RESOURCE_VERSION) === version
      ? verdictOf(reply)
      : this.dryReplace(patched(manifest, { [printPath(RESOURCE_VERSION)]: null }), now);
  }

  /** What client-side `kubectl apply --dry-run=server` hears. */
  dryApply(manifest: JsonObject): Verdict {
    const { stdout, stderr, status } = this.kubectl(manifest, ['--dry-run=server', '-v=10']);
    // With nothing to change, kubectl sends no patch and prints the stored object.
    const reply =
      lastReply(stderr) ?? (status === 0 && { status: 200, text: stdout, warnings: [] });
    if (reply) return verdictOf({ ...reply, text: this.inDefault(reply.text) });
    const refusal = `kubectl ${/^error.*/im.exec(stderr)?.[0]}`;
    return { errors: [], refusal, warnings: [], stored: {} };
  }

  /** Server-side apply in the name of a manager. */
  async applyAs(
    manifest: JsonObject,
    fieldManager: string,
    { force = false, dryRun = false } = {},
  ): Promise<Verdict> {
    const query = `${dryRun ? DRY_RUN : STRICT}&fieldManager=${fieldManager}&force=${force}`;
    const url = (await this.urlOf(manifest)) + query;
    return verdictOf(await this.plane.request('PATCH', url, toJson(manifest), APPLY_PATCH));
  }

  /** Really runs `kubectl apply --server-side`, which does more than its dry run. */
  applyWithKubectl(manifest: JsonObject): boolean {
    return this.kubectl(manifest, ['--server-side']).status === 0;
  }

  async scale(manifest: JsonObject, replicas: number): Promise<void> {
    const url = `${await this.urlOf(manifest)}/scale?fieldManager=autoscaler`;
    await this.plane.request('PATCH', url, toJson({ spec: { replicas } }), MERGE_PATCH);
  }

  async get(manifest: JsonObject): Promise<JsonObject | undefined> {
    const { status, text } = await this.plane.request('GET', await this.urlOf(manifest));
    return status < 300 ? readExactly(text) : undefined;
  }

  /** Really creates the object, with its `status` if it has one. Returns it as stored, unless refused. */
  async store(manifest: JsonObject, by: 'create' | 'apply'): Promise<JsonObject | undefined> {
    const { request } = this.plane;
    const { status, ...rest } = manifest;
    const isStored =
      by === 'apply'
        ? this.kubectl(rest, []).status === 0
        : (await request('POST', (await this.collectionOf(rest)) + STRICT, toJson(rest))).status <
          300;
    if (!isStored) return undefined;
    const url = await this.urlOf(manifest);
    if (status) await request('PATCH', `${url}/status`, toJson({ status }), MERGE_PATCH);
    return this.get(manifest);
  }

  /** Really replaces the object. Returns it as stored, unless refused. */
  async replace(object: JsonObject): Promise<JsonObject | undefined> {
    const { status, text } = await this.plane.request(
      'PUT',
      await this.urlOf(object),
      toJson(object),
    );
    return status < 300 ? readExactly(text) : undefined;
  }

  /** No controller runs here, so nothing would ever clear a finalizer. */
  async remove(manifest: JsonObject): Promise<void> {
    const { request } = this.plane;
    const url = await this.urlOf(manifest);
    await request('DELETE', `${url}?gracePeriodSeconds=0&propagationPolicy=Background`);
    await request('PATCH', url, toJson({ metadata: { finalizers: null } }), MERGE_PATCH);
    if (manifest.kind === 'Namespace') {
      const metadata = { name: stringAt(manifest, ['metadata', 'name']) };
      await request('PUT', `${url}/finalize`, toJson({ ...manifest, metadata, spec: {} }));
    }
  }

  private kubectl(manifest: JsonObject, flags: string[]) {
    const { bin, kubeconfig } = this.plane;
    const where = [`--kubeconfig=${kubeconfig}`, `--namespace=${this.namespaceOf(manifest)}`];
    const cache = `--cache-dir=${path.join(bin, '../kubectl-cache')}`;
    return spawnSync(
      path.join(bin, 'kubectl'),
      ['apply', '--filename=-', '--output=json', ...where, cache, ...flags],
      { input: toJson(manifest), encoding: 'utf8', maxBuffer: 2 ** 28 },
    );
  }

  private namespaceOf(manifest: JsonObject): string {
    return stringAt(manifest, ['metadata', 'namespace']) || this.namespace;
  }

  private async collectionOf(manifest: JsonObject): Promise<string> {
    const apiVersion = stringAt(manifest, ['apiVersion']) ?? '';
    const prefix = `/${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion}`;
    if (!this.resources.has(prefix)) this.resources.set(prefix, this.discover(prefix));
    const resource = (await this.resources.get(prefix))?.find(
      ({ kind, name }) => kind === manifest.kind && !name.includes('/'),
    );
    if (!resource) throw new Error(`The server has no ${toJson(manifest.kind)} in ${apiVersion}.`);
    const namespace = encodeURIComponent(this.namespaceOf(manifest));
    return `${prefix}/${resource.namespaced ? `namespaces/${namespace}/` : ''}${resource.name}`;
  }

  private async urlOf(manifest: JsonObject): Promise<string> {
    const name = stringAt(manifest, ['metadata', 'name']) ?? '';
    return `${await this.collectionOf(manifest)}/${encodeURIComponent(name)}`;
  }

  private async discover(prefix: string): Promise<Resource[]> {
    const { status, text } = await this.plane.request('GET', prefix);
    if (status === 404) return [];
    return (JSON.parse(text) as { resources?: Resource[] }).resources ?? [];
  }
}
