import { setTimeout as sleep } from 'node:timers/promises';
import { type JsonObject, stringAt, valueAt } from '../../../src/core/base/json.ts';
import { type AnalyzedDocument, createAnalyzer } from '../../../src/core/index.ts';
import type { ApiServer } from '../api-server.ts';
import { patched, toJson } from '../manifests.ts';
import { isAccepted, type Verdict } from '../verdict.ts';

export interface Submission {
  manifest: JsonObject;
  /** Makes it an update. The stored object need not be valid. */
  previous?: JsonObject;
}

/** A definition, and objects to try against it. */
export interface Trial {
  name: string;
  definition: JsonObject;
  submissions: Submission[];
}

/** Takes anything, so that an object can be stored that the version under test would refuse. */
const LAX_VERSION = {
  name: 'v0',
  served: true,
  storage: false,
  schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
};

export function definitionOf(group: string, spec: JsonObject): JsonObject {
  const openAPIV3Schema = { type: 'object', properties: { spec } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `widgets.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  };
}

export function widgetOf(group: string, fields: JsonObject): JsonObject {
  return { apiVersion: `${group}/v1`, kind: 'Widget', metadata: { name: 'w' }, ...fields };
}

/** The server holds back the first objects of a definition that is younger than this. */
export const SETTLING_MILLISECONDS = 6000;

/** Installs the definitions that the server takes, and returns their trials. */
export async function install(server: ApiServer, trials: Trial[]): Promise<Trial[]> {
  const installed: Trial[] = [];
  for (const trial of trials.filter(({ submissions }) => submissions.length > 0)) {
    const versions = valueAt(trial.definition, ['spec', 'versions']);
    const all = [...(Array.isArray(versions) ? versions : []), LAX_VERSION];
    if (await server.store(patched(trial.definition, { 'spec.versions': all }), 'create'))
      installed.push(trial);
  }
  if (installed.length > 0) await sleep(SETTLING_MILLISECONDS);
  return installed;
}

/** Undefined if the previous object could not be stored. */
export async function askServer(
  server: ApiServer,
  { manifest, previous }: Submission,
): Promise<Verdict | undefined> {
  if (!previous) return server.dryCreate(manifest);
  const apiVersion = stringAt(previous, ['apiVersion'])?.replace(/[^/]+$/, LAX_VERSION.name) ?? '';
  const lax = { ...previous, apiVersion };
  if (!isAccepted(await server.dryCreate(lax))) return undefined;
  const stored = await server.store(lax, 'create');
  const verdict = stored && (await server.dryReplace(manifest, stored));
  await server.remove(lax);
  return verdict;
}

const analyzer = createAnalyzer();

/** Our answer for a submission; with none, for the definition itself. */
export async function askCore(definition: JsonObject, submission?: Submission, version?: string) {
  const objects = submission ? [submission.manifest, definition] : [definition];
  const files = objects.map((object, index) => ({ name: `${index}`, text: toJson(object) }));
  const baselines = submission?.previous && [toJson(submission.previous)];
  const { documents, diagnostics } = await analyzer.analyze(files, {
    version,
    baselines,
    update: 'replace',
  });
  return {
    document: documents[0] as AnalyzedDocument,
    doubts: diagnostics.filter(({ document, source }) => document === 0 && source === 'unchecked'),
  };
}
