import { sum } from '../../../base/collections.ts';
import { dnsLabel } from '../../../base/formats.ts';
import { nameOf, repeats } from '../../../base/repeats.ts';
import { validateNodeSelectorTerm } from '../../../pod/scheduling/node-affinity.ts';
import { validateToleration } from '../../../pod/scheduling/tolerations.ts';
import { type Cursor, HERE, type Rule } from '../../../rules/cursor.ts';
import { hasBounds, hasFixedSize } from '../defaults.ts';
import type { Share, Subset, UnitedDeploymentSpec as Spec } from '../types.ts';

/** What Kruise takes for a subset with no maximum. */
const UNBOUNDED = 1_000_000;
const ON_KEY = { onKey: true };

/** A number of pods, or what is wrong with the share. Matches ParseSubsetReplicas. */
function parseShare(share: Share, total: number | undefined): number | string {
  if (typeof share === 'number') return share < 0 ? 'Use 0 or more.' : share;
  if (!/^[+-]?\d+%$/.test(share)) {
    return 'Use a number without quotes, or a whole percentage such as 25%.';
  }
  if (total === undefined || total < 0) {
    return 'A percentage needs spec.replicas. Set that, or use a number.';
  }
  const percent = parseInt(share, 10);
  return percent < 0 || percent > 100 ? 'Use 0% to 100%.' : Math.round((total * percent) / 100);
}

type Size = 'replicas' | 'minReplicas' | 'maxReplicas';

function sizeOf(subset: Subset, key: Size, total: number | undefined): number {
  const share = subset[key];
  if (share === undefined) return key === 'maxReplicas' ? UNBOUNDED : 0;
  const pods = parseShare(share, total);
  return typeof pods === 'number' ? pods : 0;
}

const validateSubset: Rule<Subset, Spec> = (subset, at, { replicas: total, topology }) => {
  at.filled('name', 'Give this subset a name.', dnsLabel);
  at.field('nodeSelectorTerm', validateNodeSelectorTerm, { allowInvalidLabelValues: true });
  at.each('tolerations', validateToleration);
  const mark = at.findings.length;
  for (const key of ['replicas', 'minReplicas', 'maxReplicas'] as const) {
    const pods = parseShare(subset[key] ?? 0, total);
    // Kruise says minReplicas for both bounds.
    if (typeof pods === 'string') {
      at.as(key === 'replicas' ? key : 'minReplicas').invalid(key, pods);
    }
  }
  const max = sizeOf(subset, 'maxReplicas', total);
  if (!at.hasErrorsSince(mark) && sizeOf(subset, 'minReplicas', total) > max) {
    at.invalid('minReplicas', `Use at most maxReplicas, which comes to ${max}.`);
  }
  if (topology.scheduleStrategy?.type === 'Adaptive') {
    at.absent(
      'replicas',
      'Adaptive scheduling moves pods between subsets. Use minReplicas and maxReplicas instead.',
    );
  }
};

function validateBounds(
  subsets: readonly Subset[],
  total: number | undefined,
  at: Cursor<unknown>,
): void {
  const fixed = subsets.findIndex(hasFixedSize);
  if (fixed >= 0) {
    return at
      .as('')
      .invalid(
        [fixed, 'replicas'],
        'Size the subsets either with replicas, or with minReplicas and maxReplicas, not both.',
      );
  }
  if (total === undefined) {
    at.invalid(HERE, 'minReplicas and maxReplicas share out spec.replicas. Set that.', ON_KEY);
  }
  if (subsets.every(({ maxReplicas }) => maxReplicas !== undefined)) {
    at.as('').invalid(
      [subsets.length - 1, 'maxReplicas'],
      'Leave one subset without maxReplicas, to take the remaining pods.',
    );
  }
}

function validateFixedSizes(
  subsets: readonly Subset[],
  total: number | undefined,
  at: Cursor<unknown>,
): void {
  const unsized = subsets.findIndex((subset) => !hasFixedSize(subset));
  const pods = sum(subsets, (subset) => sizeOf(subset, 'replicas', total));
  if (total === undefined) {
    if (unsized >= 0) {
      at.as('').invalid(
        [unsized, 'replicas'],
        'Give every subset its replicas, or set spec.replicas.',
      );
    }
  } else if (total >= 0 && pods > total) {
    at.invalid(
      HERE,
      `The subsets add up to ${pods} pods, more than spec.replicas (${total}).`,
      ON_KEY,
    );
  } else if (subsets.length > 0 && unsized < 0 && pods !== total) {
    at.invalid(
      HERE,
      `The subsets add up to ${pods} pods, but spec.replicas is ${total}. Make them agree, or leave one subset without replicas.`,
      ON_KEY,
    );
  }
}

export const validateSubsets: Rule<Subset[], Spec> = (subsets, at, spec) => {
  subsets.forEach((_subset, index) => at.field(index, validateSubset, spec));
  for (const index of repeats(subsets, nameOf)) {
    at.invalid([index, 'name'], 'Another subset has this name. Rename one.');
  }
  if (subsets.some(hasBounds)) validateBounds(subsets, spec.replicas, at);
  else validateFixedSizes(subsets, spec.replicas, at);
};

export const validateSubsetsUpdate: Rule<Subset[], readonly Subset[]> = (subsets, at, old) => {
  const byName = new Map(old.map((subset) => [subset.name, subset]));
  subsets.forEach(({ name }, index) => {
    const before = byName.get(name);
    for (const key of ['nodeSelectorTerm', 'tolerations'] as const) {
      const changed = before && at.changed([index, key], before[key]);
      const message = `The ${key} of an existing subset cannot change. Restore it, or give the subset a new name.`;
      if (changed) at.as(`[${index}].${key}`).forbidden(changed, message);
    }
  });
};
