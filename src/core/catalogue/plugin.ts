import { changeTo, type Finding, findingAt } from '../base/finding.ts';
import { dnsSubdomain } from '../base/formats.ts';
import { type JsonObject, stringOf } from '../base/json.ts';
import { memoByObject, remembered } from '../base/memo.ts';
import { listOf } from '../base/wording.ts';
import { defining, DEFINITION } from '../custom/definition.ts';
import type { Kind, Plugin } from '../rules/plugin.ts';
import type { KubernetesObject, Strategy } from '../rules/strategy.ts';
import { decode, type Decoded } from '../schema/decode.ts';
import type { StructShape } from '../schema/shape.ts';
import type { KindId, KindSchema, Schema } from '../schema/table.ts';
import { checkAgainst } from './check.ts';
import type { CatalogueGroup } from './group.ts';
import { slipOf } from './near-miss.ts';
import { apiVersionsOf, groupsNamed, groupWith, loadGroup } from './schemas.ts';

/** Only the metadata is decoded. The rest is shared with the manifest, as nothing changes it in place. */
function decodeMetadata(written: JsonObject, shape: StructShape): Decoded {
  const { object, faults } = decode({ metadata: written.metadata }, shape);
  return { object: { ...written, metadata: object.metadata ?? {} }, faults };
}

function createKind(described: KindSchema, release: string): Kind {
  const { apiVersion, kind, shape } = described;
  const message = `${kind} is checked against the schema of ${release} only. For the server's verdict, add its CustomResourceDefinition or a snapshot of your cluster.`;
  const strategy: Strategy<KubernetesObject & JsonObject> = {
    apiVersion,
    kind,
    nameFormat: dnsSubdomain,
    freeFinalizers: true,
    preparesStatus: true,
    validate(object, at) {
      at.findings.push(...checkAgainst(object, shape, release));
      at.report('unchecked', 'SchemaOnly', 'kind', message);
    },
  };
  return { ...described, strategy, release, decode: (written) => decodeMetadata(written, shape) };
}

/** The cluster may have more kinds and versions than the catalogue, so neither is a refusal. */
function explainUnserved(id: KindId): Finding | undefined {
  const { apiVersion, kind } = id;
  const unchecked = (key: keyof KindId, message: string, meant: string) =>
    findingAt('unchecked', 'NoDefinition', [key], message, {
      fixes: [changeTo([key], meant, false)],
    });
  const group = groupWith(id);
  if (group) {
    const known = apiVersionsOf(group, kind);
    const message = `${group.release} has ${kind} only as ${listOf(known, 'and')}, so this is not checked. To check this version, add its CustomResourceDefinition.`;
    return known.includes(apiVersion)
      ? undefined
      : unchecked('apiVersion', message, known[0] ?? '');
  }
  for (const { release, versions } of groupsNamed(apiVersion)) {
    const meant = slipOf(kind, Object.keys(versions));
    const message = `${release} has no ${kind}, so this is not checked. Did you mean ${meant}?`;
    if (meant) return unchecked('kind', message, meant);
  }
  return undefined;
}

/** Serves well-known kinds by their schemas alone, wherever no definition does. */
export function createCatalogue(): Plugin {
  const schemas = new Map<CatalogueGroup, Schema>();
  const kinds = new Map<KindSchema, Kind>();
  const groupsIn = memoByObject((objects: readonly JsonObject[]) => {
    const kind = stringOf(objects[0]?.kind);
    const versions = new Set(objects.map(({ apiVersion }) => stringOf(apiVersion)));
    return [...versions].flatMap((apiVersion) => groupWith({ apiVersion, kind }) ?? []);
  });
  return {
    async loadFor(objects) {
      const wanted = new Set([...objects.values()].flatMap(groupsIn));
      const missing = [...wanted].filter((group) => !schemas.has(group));
      await Promise.all(missing.map(async (group) => schemas.set(group, await loadGroup(group))));
    },
    kind(apiVersion, kind, surroundings) {
      const id = { apiVersion, kind };
      const group = groupWith(id);
      const described = group && schemas.get(group)?.kind(apiVersion, kind);
      if (!described || surroundings.find(DEFINITION.kind, defining, id).length > 0)
        return undefined;
      return remembered(kinds, described, () => createKind(described, group.release));
    },
    explainUnserved,
  };
}
