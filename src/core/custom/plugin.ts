import { type Finding, isError } from '../base/finding.ts';
import { clone, type JsonObject } from '../base/json.ts';
import { memoByObject, memoByText } from '../base/memo.ts';
import { createSlipIndex } from '../base/slips.ts';
import { listOf, quoted } from '../base/wording.ts';
import type { Kind, Plugin } from '../rules/plugin.ts';
import type { Index, Surroundings } from '../rules/surroundings.ts';
import { builtInSchema } from '../schema/built-in.ts';
import type { Decoded } from '../schema/decode.ts';
import { isDefinition } from '../schema/identity.ts';
import { groupOf, type KindId } from '../schema/table.ts';
import { unservedVersion } from '../schema/unserved-kind.ts';
import type { RuleEngine } from './validations/engine.ts';
import { decodeCustomResource } from './decode.ts';
import { definitionFindings, definitionStrategy } from './definition-rules/strategy.ts';
import {
  definedKind,
  defining,
  DEFINITION,
  definitionShape,
  indexDefinitions,
  readDefinition,
  schemasOf,
  servedVersion,
} from './definition.ts';
import { newerFormats } from '../schema/openapi/formats.ts';
import { anywhere, hasRules } from '../schema/openapi/schema.ts';
import { customKinds, customKindSchema } from './shape.ts';
import { customStrategy } from './strategy.ts';
import { createSpecSharer } from './twins.ts';

/** The pipeline changes only `metadata` and `status`, so the large `spec` is shared. */
function decodeDefinition(written: JsonObject): Decoded {
  const { object, faults } = readDefinition(written);
  const shared: JsonObject = object;
  return { object: { ...shared, metadata: clone(shared.metadata) }, faults };
}

function uncheckedKind(reason: string, message: string): Finding {
  return { source: 'unchecked', reason, field: 'kind', path: ['kind'], message };
}

function explainVersion({ apiVersion, kind }: KindId, definition: JsonObject): Finding {
  const served = customKinds([definition]).map((id) => id.apiVersion);
  const cure = served.length > 0 ? `Use ${listOf(served)}.` : 'It serves no version at all.';
  const message = `The definition of ${kind} does not serve ${quoted(apiVersion)}. ${cure}`;
  return unservedVersion(message, served);
}

const needsCel = (written: JsonObject) =>
  schemasOf(readDefinition(written).object.spec).some(hasRules);

const nearKinds: Index<KindId, string> = memoByObject((all) => {
  const slipsIn = memoByText((group) =>
    createSlipIndex(indexDefinitions(all).get(group)?.keys() ?? []),
  );
  return ({ apiVersion, kind }) => [slipsIn(groupOf(apiVersion))(kind) ?? []].flat();
});

/** The cluster may have more of a group's kinds than the workspace has, so this is no refusal. */
function misspelledKind(id: KindId, surroundings: Surroundings) {
  const near = surroundings.find(DEFINITION.kind, nearKinds, id).at(-1);
  if (!near) return undefined;
  const message = `${id.kind} has no definition here, so it is not checked. Did you mean ${near}?`;
  const intents = [{ op: 'set', path: ['kind'], value: near } as const];
  const fixes = [{ title: `Change to ${near}`, safe: false, intents }];
  return { ...uncheckedKind('NoDefinition', message), fixes };
}

/** Serves the kinds that the workspace's CustomResourceDefinitions describe, and checks those too. */
export function createCustomResources(clusterVersion: string): Plugin {
  let engine: RuleEngine | undefined;
  const shared = createSpecSharer();

  /** Those of the user's cluster, which has accepted them. */
  const installed = new WeakSet<JsonObject>();

  function isBroken(written: JsonObject): boolean {
    if (installed.has(written)) return false;
    const { object, faults } = readDefinition(shared(written));
    return faults.length > 0 || definitionFindings(object, engine, clusterVersion).some(isError);
  }

  function createKind(written: JsonObject, id: KindId): Kind | undefined {
    if (isBroken(written)) return undefined;
    const version = servedVersion(readDefinition(written).object, id.apiVersion);
    const [schema, described] = [version?.schema?.openAPIV3Schema, customKindSchema([written], id)];
    if (!version || !schema || !described) return undefined;
    const doubts =
      newer.length > 0 && hasNewerFormat(schema)
        ? [uncheckedKind('NewerFormat', `The formats ${listOf(newer, 'and')} are not checked.`)]
        : [];
    return {
      ...described,
      strategy: customStrategy(id, { version, schema, engine, doubts }),
      decode: (object, isServerSide) => decodeCustomResource(object, schema, isServerSide),
      openApi: schema,
    };
  }

  const newer = newerFormats(clusterVersion);
  const hasNewerFormat = anywhere(({ format = '' }) => newer.includes(format));
  const kindsOf = memoByObject((written: JsonObject) =>
    memoByText((apiVersion) =>
      createKind(shared(written), { apiVersion, kind: definedKind(written) }),
    ),
  );
  return {
    async loadFor(objects) {
      if (engine || !objects.get(DEFINITION.kind)?.map(shared).some(needsCel)) return;
      engine = (await import('./validations/engine.ts')).celEngine;
    },
    kind(apiVersion, kind, surroundings) {
      if (isDefinition({ apiVersion, kind })) {
        const [shape, strategy] = [definitionShape(), definitionStrategy(engine, clusterVersion)];
        const decode = (written: JsonObject) => decodeDefinition(shared(written));
        return { ...DEFINITION, namespaced: false, shape, strategy, decode };
      }
      if (builtInSchema.kind(apiVersion, kind)) return undefined;
      const written = surroundings.find(DEFINITION.kind, defining, { apiVersion, kind }).at(-1);
      if (
        written &&
        written === surroundings.inCluster(DEFINITION.kind, defining, { apiVersion, kind })[0]
      )
        installed.add(written).add(shared(written));
      return written && kindsOf(written)(apiVersion);
    },
    explainUnserved(id, _written, _schema, surroundings) {
      const written = surroundings.find(DEFINITION.kind, defining, id).at(-1);
      if (!written) return misspelledKind(id, surroundings);
      if (!isBroken(written)) return explainVersion(id, written);
      const message = `The CustomResourceDefinition of ${id.kind} has errors, so this is not checked. Fix those first.`;
      return uncheckedKind('BrokenDefinition', message);
    },
  };
}
