// The user's cluster, as reviews and advice consult it.
import { ENGINE_POLICIES, isEnginePolicy } from '../admission/cel-policies/extension.ts';
import { groupBy } from '../base/collections.ts';
import { type JsonObject, mapOf } from '../base/json.ts';
import { memoByObject, memoByText } from '../base/memo.ts';
import { defining, DEFINITION } from '../custom/definition.ts';
import type { ObjectsByKind } from '../rules/surroundings.ts';
import { type Identity, identityOf, isNamespace, objectKey } from '../schema/identity.ts';
import { groupOf } from '../schema/table.ts';
import { withoutAbsences } from './absences.ts';
import { servedKinds } from './served.ts';
import { type ClusterSnapshot, listing } from './snapshot.ts';

type List = readonly JsonObject[];

const keyOf = (object: JsonObject) => objectKey(identityOf(object));
const byKeyIn = memoByObject((list: List) => new Map(list.map((one) => [keyOf(one), one])));

/** Filed as a target's own objects are. */
export const objectsOf = memoByObject(({ objects }: ClusterSnapshot): ObjectsByKind =>
  groupBy(Object.values(objects).flat(), (object) => {
    const identity = identityOf(object);
    return isEnginePolicy(identity) ? ENGINE_POLICIES : identity.kind;
  }),
);

/** A list without what some manifests replace. It is the same array while those are the same, so its indexes last. */
const remainderOf = memoByObject((list: List) => {
  const without = memoByText((keys) => {
    const replaced = new Set(keys.split('\n'));
    return keys ? list.filter((one) => !replaced.has(keyOf(one))) : list;
  });
  return memoByObject((written: List) =>
    without(
      written
        .map(keyOf)
        .filter((key) => byKeyIn(list).has(key))
        .join('\n'),
    ),
  );
});

/** Applying a Namespace leaves the labels that others gave it, such as those of Pod Security. */
const mergedInto = memoByObject((namespaces: List) => {
  const merged = memoByObject((written: JsonObject) => {
    const there = byKeyIn(namespaces).get(keyOf(written));
    if (!there) return written;
    const [before, metadata] = [mapOf(there.metadata), { ...mapOf(written.metadata) }];
    for (const key of ['labels', 'annotations'])
      if (before[key]) metadata[key] = { ...mapOf(before[key]), ...mapOf(metadata[key]) };
    return { ...written, metadata, status: there.status };
  });
  return memoByObject((written: List): List => written.map(merged));
});

/** The kinds that make a plugin load. Those of the rest bear on no object by themselves. */
const RULING = /^(Namespace|ResourceQuota|\w+AdmissionPolicy)$/;

export function liveCluster(
  snapshot: ClusterSnapshot,
  version: string,
  { update }: { update?: string },
) {
  const objects = objectsOf(snapshot);
  const listed = new Set(snapshot.listed);
  const hasAll = (kind: string, part?: string) =>
    listed.has(kind) || (part !== undefined && listed.has(listing(kind, part)));
  const ruling = [...objects].filter(([kind]) => RULING.test(kind) || kind === ENGINE_POLICIES);
  const rulers = ruling.flatMap(([, [first]]) => (first ? [identityOf(first)] : []));
  const definitions = objects.get(DEFINITION.kind) ?? [];
  const customs = Object.values(snapshot.objects).flatMap(([first]) =>
    first && groupOf(identityOf(first).apiVersion).includes('.') ? [identityOf(first)] : [],
  );

  return {
    hasAll,
    ...servedKinds(snapshot, version),
    revise: withoutAbsences(objects, hasAll),

    /** The cluster's objects of a kind, but for those that a target's replace. */
    beside(kind: string, written: List | undefined): List | undefined {
      const list = objects.get(kind);
      return list && written && kind !== DEFINITION.kind ? remainderOf(list)(written) : list;
    },

    /** A target's objects of a kind, as they are once applied. */
    applied(kind: string, written: List | undefined): List | undefined {
      const isMerged = isNamespace({ apiVersion: 'v1', kind }) && update !== 'replace';
      const there = isMerged ? objects.get(kind) : undefined;
      return there && written ? mergedInto(there)(written) : written;
    },

    /** What plugins must be ready for, given a target's kinds. Definitions are large, so only those in use count. */
    bearingOn(identities: readonly Identity[]): [Identity[], ObjectsByKind] {
      const used = [...identities, ...customs].flatMap((id) => defining(definitions)(id));
      const all = new Map(ruling).set(DEFINITION.kind, used);
      return [[...rulers, ...used.slice(0, 1).map(identityOf)], all];
    },
  };
}

export type LiveCluster = ReturnType<typeof liveCluster>;
