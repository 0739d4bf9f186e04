import { append } from '../../base/collections.ts';
import { childOf, isObject, stringAt, valueAt } from '../../base/json.ts';
import { memoByObject, remembered } from '../../base/memo.ts';
import { listOf, quoted } from '../../base/wording.ts';
import { fail } from '../build/fault.ts';
import { CLUSTER, describe, type Gvk, isOfKind, scalarText } from '../build/identity.ts';
import type { Layer } from '../build/layer.ts';
import { NAME, NAMESPACE } from '../build/metadata.ts';
import { firstId, type Resource, withBody } from '../build/resource.ts';
import type { FieldConfig } from '../fields/config.ts';
import { changeField, type FieldSpec } from '../fields/field-spec.ts';
import { textOf } from '../trace/spelling.ts';
import {
  child,
  descend,
  isAbsent,
  listIn,
  made,
  mapChildren,
  textIn,
  type Traced,
  withFields,
} from '../trace/traced.ts';

/** A field that may name an object of some kind. */
export interface ReferenceField {
  spec: FieldSpec;
  referred: Gvk;
}

const fieldsByKind = memoByObject((_config: FieldConfig) => new Map<string, ReferenceField[]>());

export function referenceFields(config: FieldConfig, id: Gvk): ReferenceField[] {
  return remembered(fieldsByKind(config), `${id.group}/${id.version} ${id.kind}`, () =>
    config.nameReference.flatMap((referred) =>
      referred.referrers.filter((spec) => isOfKind(id, spec)).map((spec) => ({ spec, referred })),
    ),
  );
}

function endAlike(a: readonly string[], b: readonly string[], orEmpty: boolean): boolean {
  const shared = Math.min(a.length, b.length);
  return shared === 0
    ? orEmpty || a.length === b.length
    : a.slice(-shared).join() === b.slice(-shared).join();
}

/** Finds what one object's references mean. Matches `nameref.Filter`. */
class Referrer {
  private readonly resource: Resource;
  private readonly all: readonly Resource[];
  private readonly byOldName: ReadonlyMap<string, Resource[]>;
  private readonly subjectNamespaces: ReadonlySet<string | undefined>;

  constructor(
    resource: Resource,
    all: readonly Resource[],
    byOldName: ReadonlyMap<string, Resource[]>,
  ) {
    this.resource = resource;
    this.all = all;
    this.byOldName = byOldName;
    const subjects = resource.id.kind === 'RoleBinding' ? listIn(resource.body, 'subjects') : [];
    const accounts = subjects.filter((subject) => textIn(subject, 'kind') === 'ServiceAccount');
    const odd = subjects.find(
      ({ value }) => childOf(value, 'kind') === null && childOf(value, 'namespace') !== undefined,
    );
    if (odd) fail(child(odd, 'kind').by, 'This subject needs a kind.');
    const blank = accounts.find(
      ({ value }) => !['string', 'undefined'].includes(typeof childOf(value, 'namespace')),
    );
    if (blank)
      fail(
        child(blank, 'namespace').by,
        'Give this subject the name of a namespace, or remove the key.',
      );
    this.subjectNamespaces = new Set(
      accounts.map((account) => stringAt(account.value, ['namespace'])),
    );
  }

  private sees({ id }: Resource): boolean {
    const { scope } = this.resource.id;
    return (
      scope === CLUSTER ||
      id.scope === CLUSTER ||
      id.scope === scope ||
      this.subjectNamespaces.has(id.namespace)
    );
  }

  private candidates(name: string, { spec, referred }: ReferenceField): Resource[] {
    const { id: own, body } = this.resource;
    const [group, kind] = ['apiGroup', 'kind'].map((key) => valueAt(body.value, ['roleRef', key]));
    const isRole = spec.path.endsWith('roleRef/name') && group !== undefined && kind !== undefined;
    const kinds = [
      referred,
      ...(isRole ? [{ group: scalarText(group), version: '', kind: scalarText(kind) }] : []),
    ];
    return (this.byOldName.get(name) ?? []).filter(
      (other) =>
        kinds.every((wanted) => other.earlier.some((id) => isOfKind(id, wanted))) &&
        this.sees(other) &&
        (own.scope === CLUSTER ||
          other.id.kind === 'ServiceAccount' ||
          [CLUSTER, own.scope].includes(other.id.scope)),
    );
  }

  /** A namespace in a reference is the one that its object started in, if any object did. */
  private within(namespace: string, candidates: Resource[]): Resource[] {
    if (candidates.length === 0) return candidates;
    const startedThere = (other: Resource) => firstId(other).scope === namespace;
    const isOriginal =
      candidates.some(startedThere) ||
      this.all.some((other) => startedThere(other) && this.sees(other));
    return candidates.filter(isOriginal ? startedThere : ({ id }) => id.scope === namespace);
  }

  private choose(
    name: Traced,
    candidates: Resource[],
    withNamespace: boolean,
  ): Resource | undefined {
    const { prefixes, suffixes } = this.resource;
    let left = candidates;
    for (const orEmpty of [true, false])
      if (left.length > 1)
        left = left.filter(
          (other) =>
            endAlike(other.prefixes, prefixes, orEmpty) &&
            endAlike(other.suffixes, suffixes, orEmpty),
        );
    const [first] = left;
    if (
      left.every(
        ({ id }) =>
          id.name === first?.id.name && (!withNamespace || id.namespace === first.id.namespace),
      )
    )
      return first;
    return fail(
      name.by,
      `${quoted(textOf(name))} could mean ${listOf(left.map(({ id }) => describe(id)))}. Give them different names.`,
    );
  }

  follow(field: Traced, reference: ReferenceField): Traced {
    if (isAbsent(field)) return field;
    if (Array.isArray(field.value))
      return mapChildren(field, (item) => this.follow(item, reference));
    if (!isObject(field.value)) {
      const found = this.choose(field, this.candidates(textOf(field), reference), false);
      return found ? renamed(field, found, NAME) : field;
    }
    const [name, namespace] = [child(field, 'name'), child(field, 'namespace')];
    if (name.value === undefined)
      fail(
        field.by,
        `kustomize reads this as a reference to a ${reference.referred.kind}, so it needs a name.`,
      );
    const candidates = this.candidates(textOf(name), reference);
    const found = this.choose(
      name,
      namespace.value === undefined ? candidates : this.within(textOf(namespace), candidates),
      true,
    );
    if (!found) return field;
    const changed: [string, Traced][] = [['name', renamed(name, found, NAME)]];
    if (found.id.namespace) changed.push(['namespace', renamed(namespace, found, NAMESPACE)]);
    return changed.every(([key, { value }]) => value === childOf(field.value, key))
      ? field
      : withFields(field, changed);
  }
}

/** The reference stays its author's, who chose the object. Whoever named that comes next. */
function renamed(field: Traced, { body }: Resource, path: string[]): Traced {
  const name = descend(body, path);
  if (name.value === field.value) return field;
  return field.value === undefined
    ? name
    : made(name.value, field.by, { ...field, over: field.over ?? name });
}

/** Makes references follow the objects that have been renamed or moved. */
export function fixNameReferences(layer: Layer): void {
  const { resources, config } = layer.stock;
  const byOldName = new Map<string, Resource[]>();
  for (const resource of resources)
    for (const name of new Set(resource.earlier.map((id) => id.name)))
      append(byOldName, name, resource);
  layer.change((resource) => {
    const references = referenceFields(config, firstId(resource));
    if (references.length === 0) return resource;
    layer.session.spend(references.length);
    let { body } = resource;
    layer.stock.attempt(() => {
      const referrer = new Referrer(resource, resources, byOldName);
      for (const reference of references)
        body = changeField(body, reference.spec, {
          by: body.by,
          change: (field) => referrer.follow(field, reference),
        });
    });
    return withBody(resource, body);
  });
}
