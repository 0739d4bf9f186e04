import { fileUnder, groupBy, smallest, sum } from '../../../base/collections.ts';
import { deepEqual, fingerprint, keysOf, own } from '../../../base/json.ts';
import { memoByObject, memoByText } from '../../../base/memo.ts';
import { requirementsOf, type Selector } from '../../../base/selectors.ts';
import { NAMESPACE_NAME } from '../../../base/well-known.ts';
import type { Cursor } from '../../../rules/cursor.ts';
import type { LabelSelector } from '../../../schema/generated/types.ts';
import { sidecarsOf } from '../defaults.ts';
import type { SidecarSet, SidecarSetSpec as Spec } from '../types.ts';

const ANY_VALUE = Symbol('any value');

/** The labels that a selector insists on, with the values that each may have. */
function demandsOf(selector: Selector) {
  const demands = new Map<string, (string | symbol)[]>();
  for (const { key, operator, values = [] } of requirementsOf(selector)) {
    if (operator === 'In') demands.set(key, [...(demands.get(key) ?? []), ...values]);
    if (operator === 'Exists') demands.set(key, [ANY_VALUE]);
  }
  return demands;
}

/** Matches isDisjoint, which also takes a label that only one side wants to exist as keeping them apart. */
function rulesOut(first: LabelSelector, second: LabelSelector): boolean {
  const demands = demandsOf(first);
  return requirementsOf(second).some(({ key, operator, values = [] }) => {
    const demanded = demands.get(key);
    if (!demanded) return operator === 'Exists';
    const isListed = (value: string | symbol) =>
      typeof value === 'string' && values.includes(value);
    if (operator === 'In') return !demanded.includes(ANY_VALUE) && !demanded.some(isListed);
    return operator === 'NotIn' ? demanded.every(isListed) : operator === 'DoesNotExist';
  });
}

const overlap = (a: LabelSelector | undefined, b: LabelSelector | undefined) =>
  !a || !b || !(rulesOut(a, b) || rulesOut(b, a));

export const namespaceSelectorOf = ({
  namespace,
  namespaceSelector,
}: Spec): LabelSelector | undefined =>
  namespace ? { matchLabels: { [NAMESPACE_NAME]: namespace } } : namespaceSelector;

function refuseSharedAnnotations(spec: Spec, other: Spec, clash: string, at: Cursor<Spec>): void {
  const theirs =
    other.patchPodMetadata?.filter(({ patchPolicy }) => patchPolicy !== 'Retain') ?? [];
  spec.patchPodMetadata?.forEach(({ patchPolicy, annotations }, index) => {
    if (patchPolicy === 'Retain') return;
    const rivals = theirs.filter(
      (patch) => patchPolicy === 'Overwrite' || patch.patchPolicy === 'Overwrite',
    );
    for (const key in annotations) {
      if (rivals.every((patch) => own(patch.annotations, key) === undefined)) continue;
      const message = `${clash} writes this annotation too. Use Retain in one, or MergePatchJson in both.`;
      at.as('patchPodMetadata').invalid(['patchPodMetadata', index, 'annotations', key], message, {
        onKey: true,
      });
    }
  });
}

/** Two sets clash only over one of these, or over volumes of one name that differ. */
const namesIn = (spec: Spec) => [
  ...sidecarsOf(spec).map(({ name }) => name),
  ...(spec.patchPodMetadata ?? []).flatMap(({ annotations }) => keysOf(annotations)),
];

/** With those on the namespace, under keys that no label can have. */
const allDemandsOf = memoByObject((spec: Spec) => {
  const terms = requirementsOf(namespaceSelectorOf(spec) ?? {}).map((term) => ({
    ...term,
    key: ` ${term.key}`,
  }));
  return demandsOf({ matchExpressions: [...requirementsOf(spec.selector ?? {}), ...terms] });
});

const byValueOf = memoByObject((sets: readonly SidecarSet[]) =>
  memoByText((key) => fileUnder(sets, ({ spec }) => allDemandsOf(spec).get(key) ?? [ANY_VALUE])),
);

/** Leaves out most of the sets that insist on another value of some label. */
function narrowed(sets: readonly SidecarSet[], spec: Spec): readonly SidecarSet[] {
  const exact = [...allDemandsOf(spec)].filter(([, values]) => !values.includes(ANY_VALUE));
  const byEachLabel = exact.map(([key, values]) =>
    [ANY_VALUE, ...values].map((value) => byValueOf(sets)(key).get(value) ?? []),
  );
  return smallest(byEachLabel, (lists) => sum(lists, ({ length }) => length))?.flat() ?? sets;
}

const volumesIn = ({ volumes = [] }: Spec) => volumes;

/** Finds the sets that can match the same pods as a set, and may clash with it. */
export function indexRivals(sets: readonly SidecarSet[]) {
  const byName = fileUnder(sets, ({ spec }) => namesIn(spec));
  const byVolume = fileUnder(sets, ({ spec }) => volumesIn(spec).map(fingerprint));
  const variants = groupBy(
    sets.flatMap(({ spec }) => volumesIn(spec)),
    ({ name }) => name,
  );
  const variantsOf = memoByText((name) => [...new Set(variants.get(name)?.map(fingerprint))]);
  return (spec: Spec) => {
    const own = volumesIn(spec).map(fingerprint);
    const others = volumesIn(spec).flatMap(({ name }) => variantsOf(name));
    const groups = [
      ...namesIn(spec).map((name) => byName.get(name)),
      ...others.filter((one) => !own.includes(one)).map((one) => byVolume.get(one)),
    ];
    const canMeet = ({ spec: other }: SidecarSet) =>
      overlap(spec.selector, other.selector) &&
      overlap(namespaceSelectorOf(spec), namespaceSelectorOf(other));
    return [...new Set(groups.flatMap((group = []) => narrowed(group, spec)))].filter(canMeet);
  };
}

/** Matches validateSidecarConflict. */
export function refuseConflicts(spec: Spec, others: readonly SidecarSet[], at: Cursor<Spec>): void {
  for (const { metadata, spec: other } of others) {
    const clash = `SidecarSet ${metadata.name ?? 'with no name'} can match the same pods, and`;
    for (const list of ['initContainers', 'containers'] as const) {
      const taken = new Set(other[list]?.map(({ name }) => name));
      spec[list]?.forEach(({ name }, index) => {
        const message = `${clash} has a container of this name. Rename one, or narrow a selector.`;
        if (taken.has(name)) at.as('containers').invalid([list, index, 'name'], message);
      });
    }
    const volumes = new Map(other.volumes?.map((volume) => [volume.name, volume]));
    spec.volumes?.forEach((volume, index) => {
      if (deepEqual(volume, volumes.get(volume.name) ?? volume)) return;
      at.as('volumes').invalid(
        ['volumes', index, 'name'],
        `${clash} has a different volume of this name. Make them the same, or rename one.`,
      );
    });
    refuseSharedAnnotations(spec, other, clash, at);
  }
}
