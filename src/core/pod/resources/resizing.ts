// In-place resizing as older servers have it, once its gate is switched on.
import { compareQuantities, quantityOf } from '../../base/quantity.ts';
import type { Container, PodSpec } from '../../schema/generated/types.ts';

export const RESIZABLE = ['cpu', 'memory'];

export function defaultResizePolicy(container: Container): void {
  for (const resourceName of RESIZABLE) {
    if (container.resources.requests?.[resourceName] === undefined) continue;
    const policies = (container.resizePolicy ??= []);
    if (policies.some((policy) => policy.resourceName === resourceName)) continue;
    policies.push({ resourceName, restartPolicy: 'NotRequired' });
  }
}

/** Matches ComputePodQOS. */
export function qualityOfService({ containers = [], initContainers = [] }: PodSpec): string {
  const pairs = [...containers, ...initContainers].flatMap(({ resources }) =>
    RESIZABLE.map((name) => [resources.requests?.[name], resources.limits?.[name]]),
  );
  const isSet = (amount: string | undefined) => quantityOf(amount).nanos > 0n;
  if (!pairs.flat().some(isSet)) return 'BestEffort';
  const isGuaranteed = pairs.every(
    ([request, limit]) => isSet(limit) && compareQuantities(request, limit) === 0,
  );
  return isGuaranteed ? 'Guaranteed' : 'Burstable';
}

/** The stored container, with the cpu and memory of the new one. */
export function resizedLike(next: Container | undefined, old: Container): Container {
  const resized = (side: 'requests' | 'limits') =>
    Object.fromEntries([
      ...Object.entries(old.resources[side] ?? {}).filter(([name]) => !RESIZABLE.includes(name)),
      ...Object.entries(next?.resources[side] ?? {}).filter(([name]) => RESIZABLE.includes(name)),
    ]);
  return {
    ...old,
    resources: { ...old.resources, requests: resized('requests'), limits: resized('limits') },
  };
}
