// The schemas of well-known projects' kinds, for workspaces that lack their definitions.
import { GROUPS } from '#catalogue';
import { groupBy } from '../base/collections.ts';
import { own } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import { builtInSchema } from '../schema/built-in.ts';
import { createSchema, groupOf, type KindId, type Schema } from '../schema/table.ts';
import type { CatalogueGroup } from './group.ts';

const BY_NAME = groupBy(GROUPS, ({ name }) => name);

/** Several projects may share an API group. */
export const groupsNamed = (apiVersion: string) => BY_NAME.get(groupOf(apiVersion)) ?? [];

/** The group that has a kind, in whichever version. */
export const groupWith = ({ apiVersion, kind }: KindId) =>
  groupsNamed(apiVersion).find(({ versions }) => own(versions, kind));

export const apiVersionsOf = ({ name, versions }: CatalogueGroup, kind: string) =>
  (own(versions, kind) ?? []).map((version) => `${name}/${version}`);

/** Each in its newest version. */
export const CATALOGUE_KINDS: readonly KindId[] = GROUPS.flatMap((group) =>
  Object.keys(group.versions).flatMap((kind) =>
    apiVersionsOf(group, kind)
      .slice(0, 1)
      .map((apiVersion) => ({ apiVersion, kind })),
  ),
);

export const loadGroup = async (group: CatalogueGroup): Promise<Schema> =>
  createSchema(await group.loadTable(), builtInSchema);

const described = new Map<CatalogueGroup, Schema>();

/** With its fields' descriptions, for forms, completion and hover. It is the same schema each time. */
export async function loadDescribed(group: CatalogueGroup): Promise<Schema> {
  const known = described.get(group);
  if (known) return known;
  const [schema, descriptions] = await Promise.all([loadGroup(group), group.loadDescriptions()]);
  for (const [type, help] of Object.entries(descriptions)) {
    const shape = schema.shape(type);
    if (shape.type !== 'struct') continue;
    for (const field of shape.fields.values()) field.description = own(help, field.name);
  }
  return remembered(described, group, () => schema);
}
