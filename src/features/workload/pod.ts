import {
  childOf,
  itemsOf,
  type Json,
  type JsonObject,
  stringAt,
  valueAt,
} from '../../core/base/json.ts';
import type { Path } from '../../core/base/path.ts';
import { freeName } from '../../core/compose/workloads.ts';
import { GENERATORS } from '../../core/generate/generators.ts';
import { podTemplatePath } from '../../core/schema/pod-template.ts';
import { useForm } from '../../forms/store.ts';

export const nameIn = (item: Json | undefined) => stringAt(item, ['name']);

function inPod(written: JsonObject, key: string): Json[] {
  return itemsOf(valueAt(written, [...(podTemplatePath(written) ?? []), 'spec', key]));
}

export const writtenAt = (path: Path) => valueAt(useForm.getState().written, path);

export function containerNames(written: JsonObject): string[] {
  const all = [...inPod(written, 'containers'), ...inPod(written, 'initContainers')];
  return all.flatMap((container) => nameIn(container) ?? []);
}

/** A StatefulSet's claim templates can be mounted like volumes. */
export function volumeNames(written: JsonObject): string[] {
  const claims = itemsOf(valueAt(written, ['spec', 'volumeClaimTemplates']));
  const named = [
    ...inPod(written, 'volumes'),
    ...claims.map((claim) => childOf(claim, 'metadata')),
  ];
  return named.flatMap((item) => nameIn(item) ?? []);
}

export const freeVolumeName = (wanted: string, written: JsonObject) =>
  freeName(wanted, volumeNames(written));

/** The ports of a container as a probe refers to them: by name, if they have one. */

export function generatorOf({ apiVersion, kind }: JsonObject) {
  return GENERATORS.find((one) => one.apiVersion === apiVersion && one.kind === kind);
}
