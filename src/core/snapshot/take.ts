// Which questions a snapshot asks of a cluster. The command line supplies the way to ask.
import { parameterPart } from '../admission/cel-policies/invocations.ts';
import { featureGatesIn } from '../base/gates.ts';
import type { JsonObject } from '../base/json.ts';
import { groupOf, type KindId } from '../schema/table.ts';
import { nearestVersion } from './assumed.ts';
import { cleanObjects, namedWithheld, WITHHELD } from './clean.ts';
import { fieldsOf } from './fields.ts';
import { isParameterOf, parameterSources } from './parameters.ts';
import { ALL_APIS, type ClusterSnapshot, listing } from './snapshot.ts';

export interface Resource extends KindId {
  plural: string;
  namespaced: boolean;
}

export interface Listed {
  objects: JsonObject[];
  /** Why these are not all. */
  fault?: string;
}

export interface ClusterReader extends Pick<ClusterSnapshot, 'name' | 'takenAt' | 'apis'> {
  version: string;
  /** Each in the version that the server prefers. */
  resources: readonly Resource[];
  list(resource: Resource, only?: { namespace?: string; name?: string }): Promise<Listed>;
  /** The state of every feature gate, if the server tells. */
  gates(): Promise<Record<string, boolean> | undefined>;
}

const isOfKind = (a: KindId) => (b: KindId) =>
  a.kind === b.kind && groupOf(a.apiVersion) === groupOf(b.apiVersion);

function switchedGates(version: string, states: Record<string, boolean>) {
  const switched = featureGatesIn(nearestVersion(version) ?? '').filter(
    ({ name, fixed, byDefault }) => !fixed && states[name] === !byDefault,
  );
  return Object.fromEntries(switched.map(({ name, byDefault }) => [name, !byDefault]));
}

export async function takeSnapshot(reader: ClusterReader): Promise<ClusterSnapshot> {
  const { name, takenAt, version, apis, resources } = reader;
  const leftOut: Record<string, string> = {};
  const listed = apis ? [ALL_APIS] : [];
  async function list(what: string, resource: Resource, only?: Parameters<typeof reader.list>[1]) {
    const { objects, fault } = await reader.list(resource, only);
    if (fault) leftOut[what] = fault;
    else listed.push(what);
    return objects;
  }

  const [states, ...lists] = await Promise.all([
    reader.gates(),
    ...resources.filter(fieldsOf).map((resource) => list(resource.kind, resource)),
  ]);
  if (!states)
    leftOut['Feature gates'] = 'The metrics cannot be read, so the defaults are assumed.';
  const sources = new Map(
    parameterSources(lists.flat()).map((one) => [listing(one.kind, parameterPart(one.ref)), one]),
  );
  const parameters = await Promise.all(
    Array.from(sources, async ([what, source]) => {
      const resource = resources.find(isOfKind(source));
      if (source.kind === 'Secret') leftOut[what] = WITHHELD;
      if (!resource || source.kind === 'Secret') return [];
      const found = await list(what, { ...resource, apiVersion: source.apiVersion }, source.ref);
      return found.filter((object) => isParameterOf(source, object));
    }),
  );

  const { objects, withheld } = cleanObjects([...lists, ...parameters].flat());
  const isWhole = (what: string) => {
    const source = sources.get(what);
    return !source || !withheld.some((object) => isParameterOf(source, object));
  };
  return {
    name,
    takenAt,
    version,
    gates: states && switchedGates(version, states),
    apis,
    listed: listed.filter(isWhole),
    leftOut: { ...leftOut, ...namedWithheld(withheld) },
    objects,
  };
}
