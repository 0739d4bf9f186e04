import { useEffect, useState } from 'react';
import type { JsonObject } from '../core/base/json.ts';
import { DEFAULT_VERSION } from '../core/base/versions.ts';
import { PLUGINS } from '../core/plugins.ts';
import { loadSchema } from '../core/schema/built-in.ts';
import { servesGroupOf } from '../core/schema/kinds.ts';
import type { StructShape } from '../core/schema/shape.ts';
import { groupOf, type KindId, type Schema } from '../core/schema/table.ts';
import { allReports, useAnalysis } from './analysis.ts';
import { objectIn } from './project.ts';
import { effective } from './settings.ts';
import { useWorkspace } from './store.ts';

/** The definitions of a group, or of all. They are large, so the others are not read. */
function definitionsOf(group: string | undefined): JsonObject[] {
  const { workspace } = useWorkspace.getState();
  return allReports(useAnalysis.getState().reports).flatMap((report) => {
    if (report.kind !== 'CustomResourceDefinition' || (group && !report.name.endsWith(`.${group}`)))
      return [];
    const value = objectIn(workspace, report.id)?.value;
    return value ? [value] : [];
  });
}

type Kinds = Pick<Schema, 'kind' | 'kinds' | 'starter'>;

async function customSchema(only: KindId | undefined): Promise<Kinds[]> {
  const { cluster } = useAnalysis.getState();
  const installed = cluster?.counts.CustomResourceDefinition
    ? await (await import('./kept-cluster.ts')).clusterDefinitions(cluster, only)
    : [];
  const definitions = [...installed, ...definitionsOf(only && groupOf(only.apiVersion))];
  if (definitions.length === 0) return [];
  const { customKinds, customKindSchema } = await import('../core/custom/shape.ts');
  const kinds: Kinds = {
    kinds: () => customKinds(definitions),
    kind: (apiVersion, name) => customKindSchema(definitions, { apiVersion, kind: name }),
  };
  return [kinds];
}

/** Every kind's name, but the schema of one group only: that of the kind asked for. */
async function catalogueSchema(
  only: KindId | undefined,
  served: readonly Kinds[],
): Promise<Kinds[]> {
  if (only && served.some((one) => one.kind(only.apiVersion, only.kind))) return [];
  const { CATALOGUE_KINDS, groupWith, loadDescribed } =
    await import('../core/catalogue/schemas.ts');
  const group = only && groupWith(only);
  if (group) return [await loadDescribed(group)];
  const nameOf = ({ apiVersion, kind }: KindId) => `${groupOf(apiVersion)}/${kind}`;
  const defined = new Set(served.flatMap((one) => one.kinds()).map(nameOf));
  const others = CATALOGUE_KINDS.filter((id) => !defined.has(nameOf(id)));
  return [{ kinds: () => others, kind: () => undefined }];
}

/**
 * Every kind that the workspace's cluster serves: those of the chosen Kubernetes version, of plugins
 * and of its definitions, and those of the catalogue. With `only`, what that kind does not need is not loaded.
 */
export async function workspaceSchema(only?: KindId): Promise<Schema> {
  const settings = effective(useWorkspace.getState().workspace.settings);
  const builtIn = await loadSchema(settings.version ?? DEFAULT_VERSION, settings.gates);
  if (only && builtIn.kind(only.apiVersion, only.kind)) return builtIn;
  const added = PLUGINS.filter((plugin) => !only || servesGroupOf(plugin)(only));
  const all: Kinds[] = [
    builtIn,
    ...(await Promise.all(added.map((one) => one.loadSchema(settings)))),
    ...(await customSchema(only)),
  ];
  all.push(...(await catalogueSchema(only, all)));
  return {
    shape: (notation) => builtIn.shape(notation),
    kinds: () => all.flatMap((one) => one.kinds()),
    kind: (apiVersion, kind) => all.map((one) => one.kind(apiVersion, kind)).find(Boolean),
    starter: (id, ...more) =>
      all.find((one) => one.kind(id.apiVersion, id.kind))?.starter?.(id, ...more),
  };
}

/** The shape of a kind that is not built in. Pass no kind where there is nothing to look for. */
export function useAddedShape(apiVersion: string, kind: string | undefined) {
  const workspace = useAnalysis((state) => kind && state.workspace);
  const cluster = useAnalysis((state) => state.cluster);
  const [found, setFound] = useState<KindId & { shape?: StructShape }>();
  useEffect(() => {
    if (!kind) return;
    let wanted = true;
    const keep = (shape?: StructShape) => {
      if (wanted) setFound((last) => (last?.shape === shape ? last : { apiVersion, kind, shape }));
    };
    // If the code cannot be loaded, the form goes by what is written.
    workspaceSchema({ apiVersion, kind }).then(
      (schema) => keep(schema.kind(apiVersion, kind)?.shape),
      () => keep(),
    );
    return () => {
      wanted = false;
    };
  }, [apiVersion, kind, workspace, cluster]);
  return found?.apiVersion === apiVersion && found.kind === kind ? found.shape : undefined;
}
