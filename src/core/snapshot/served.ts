// Which kinds the user's cluster serves.
import { type Finding, findingAt, changeTo, isError } from '../base/finding.ts';
import { own } from '../base/json.ts';
import { listOf, nearest, quoted } from '../base/wording.ts';
import { defining, DEFINITION } from '../custom/definition.ts';
import type { Surroundings } from '../rules/surroundings.ts';
import { builtInSchema } from '../schema/built-in.ts';
import { groupOf, type KindId } from '../schema/table.ts';
import { unservedVersion } from '../schema/unserved-kind.ts';
import { nearestVersion } from './assumed.ts';
import { ALL_APIS, type ClusterSnapshot } from './snapshot.ts';

const BUILT_IN_GROUPS = new Set(builtInSchema.kinds().map((id) => groupOf(id.apiVersion)));

export function servedKinds(snapshot: ClusterSnapshot, version: string) {
  const { apis = {} } = snapshot;
  const isWhole = snapshot.listed.includes(ALL_APIS);
  // After an upgrade the built-in APIs are that version's, and the rest stay.
  const isUpgraded = version !== nearestVersion(snapshot.version);

  /** Nothing if we cannot tell. */
  function serves({ apiVersion, kind }: KindId): boolean | undefined {
    const group = groupOf(apiVersion);
    if (isUpgraded && (BUILT_IN_GROUPS.has(group) || !group.includes('.'))) return undefined;
    const kinds = own(apis, apiVersion);
    return kinds === undefined && isWhole ? false : kinds?.includes(kind);
  }

  function lacks(id: KindId, surroundings: Surroundings): boolean {
    return serves(id) === false && surroundings.find(DEFINITION.kind, defining, id).length === 0;
  }

  function missing({ apiVersion, kind }: KindId): Finding {
    const inGroup = Object.entries(apis).filter(([one]) => groupOf(one) === groupOf(apiVersion));
    const versions = inGroup.flatMap(([one, kinds]) => (kinds?.includes(kind) ? [one] : []));
    if (versions.length > 0) {
      const message = `The cluster does not serve ${kind} as ${quoted(apiVersion)}. Use ${listOf(versions)}.`;
      return unservedVersion(message, versions);
    }
    const near = nearest(kind, own(apis, apiVersion) ?? []);
    const cure = near
      ? `Did you mean ${near}?`
      : builtInSchema.kind(apiVersion, kind)
        ? 'That API is not switched on there.'
        : 'Install its CustomResourceDefinition first.';
    const message = `The cluster has no kind ${quoted(kind)} in ${quoted(apiVersion)}. ${cure}`;
    const fixes = near ? [changeTo(['kind'], near, false)] : undefined;
    return findingAt('error', 'UnknownKind', ['kind'], message, { fixes });
  }

  /** Corrects what a bare server would say of a kind that has no schema here. */
  function explainUnserved(id: KindId, usual: Finding, surroundings: Surroundings): Finding {
    if (lacks(id, surroundings))
      return isError(usual) && !builtInSchema.kind(id.apiVersion, id.kind) ? usual : missing(id);
    if (!serves(id) || surroundings.find(DEFINITION.kind, defining, id).length > 0) return usual;
    const message = `The cluster serves ${id.kind} as ${quoted(id.apiVersion)}, but the snapshot has no schema for it, so it is not checked.`;
    return findingAt('unchecked', 'NoDefinition', ['kind'], message);
  }

  return { lacks, explainUnserved };
}
