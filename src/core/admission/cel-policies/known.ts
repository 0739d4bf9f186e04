// The policies, bindings and parameters of a target, as the cluster keeps them.
import { lastOfEach, sortedByText } from '../../base/collections.ts';
import type { Gates } from '../../base/gates.ts';
import type { JsonObject } from '../../base/json.ts';
import { memoByObject, memoByText } from '../../base/memo.ts';
import type { Path } from '../../base/path.ts';
import type { Labels } from '../../base/selectors.ts';
import {
  type AnyBinding,
  type AnyPolicy,
  admissionPolicyStrategies,
} from '../../kinds/extension/policies.ts';
import { strategyFor } from '../../kinds/registry.ts';
import type { Index } from '../../rules/surroundings.ts';
import { identityOf, nameIn } from '../../schema/identity.ts';
import type { Schema } from '../../schema/table.ts';
import { authorOf } from '../authors.ts';
import { keptBy } from '../defaults/known.ts';
import { indexBySelector } from '../look-up.ts';
import { leastDemands, mayCover } from './match.ts';

export const policyAt = (policy: JsonObject, ...path: Path) =>
  authorOf(policy, ['spec', ...path], 'admissionPolicy');

export function createPolicyIndex(schema: Schema, gates: Gates) {
  const kept = memoByObject((written: JsonObject) => {
    const { apiVersion, kind } = identityOf(written);
    const strategy = strategyFor({ apiVersion, kind }, admissionPolicyStrategies);
    const shape = schema.kind(apiVersion, kind)?.shape;
    return strategy && shape ? keptBy(written, shape, strategy, gates) : [];
  });

  /** By name. Of two manifests of one object, the later replaces the earlier. */
  const inForce = (all: readonly JsonObject[]) =>
    sortedByText(lastOfEach(all.flatMap(kept), nameIn), nameIn);

  /** Those that may match a resource, such as `deployments`. */
  const policies: Index<string, AnyPolicy> = memoByObject((all) => {
    const found = inForce(all) as AnyPolicy[];
    return memoByText((plural) =>
      found.filter(({ spec }) => mayCover(spec.matchConstraints, plural)),
    );
  });

  /** Those that may match a request. `matches` has the last word. */
  const bindings: Index<readonly Labels[], AnyBinding> = memoByObject((all) => {
    const selecting = indexBySelector(inForce(all) as AnyBinding[], ({ spec }) =>
      leastDemands(spec.matchResources),
    );
    return (facts) => selecting(...facts);
  });
  return { policies, bindings };
}

export type PolicyIndex = ReturnType<typeof createPolicyIndex>;
