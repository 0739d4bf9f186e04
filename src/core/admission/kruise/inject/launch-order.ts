// Kruise starts containers in order by having each wait for a key in a ConfigMap, which it adds in turn.
import { own } from '../../../base/json.ts';
import type { Cursor } from '../../../rules/cursor.ts';
import { generatedName } from '../../../rules/metadata.ts';
import type { Container, PodTemplateSpec } from '../../../schema/generated/types.ts';

const PRIORITY = 'KRUISE_CONTAINER_PRIORITY';

const isOrdered = ({ metadata }: PodTemplateSpec) =>
  own(metadata.annotations, 'apps.kruise.io/container-launch-priority') === 'Ordered';

export const asksForLaunchOrder = (pod: PodTemplateSpec) =>
  isOrdered(pod) ||
  pod.spec.containers?.some(({ env }) => env?.some(({ name }) => name === PRIORITY));

function priorityOf({ env = [] }: Container, refuse: () => void): number {
  const written = env.flatMap(({ name, value = '' }) => (name === PRIORITY ? [value] : []));
  if (written.some((value) => !/^[+-]?\d+$/.test(value))) refuse();
  return Number(written.at(-1) ?? 0);
}

/** The pod with a barrier in each container, if they start in order. Matches containerLaunchPriorityInitialization. */
export function withBarriers<Pod extends PodTemplateSpec>(pod: Pod, at: Cursor<unknown>): Pod {
  const { containers = [] } = pod.spec;
  if (containers.length < 2) return pod;
  const mark = at.findings.length;
  const priorities = containers.map((container, index) =>
    isOrdered(pod)
      ? -index
      : priorityOf(container, () => {
          const message = `Kruise needs a whole number in ${PRIORITY}, which the container ${container.name} lacks.`;
          at.report('error', 'LaunchPriority', ['spec', 'containers'], message, { onKey: true });
        }),
  );
  if (at.hasErrorsSince(mark) || new Set(priorities).size === 1) return pod;
  const { generateName = '', name = generatedName(generateName) } = pod.metadata;
  const waiting = containers.map((container, index) => {
    const configMapKeyRef = { name: `${name}-barrier`, key: `p_${priorities[index]}` };
    const barrier = { name: 'KRUISE_CONTAINER_BARRIER', valueFrom: { configMapKeyRef } };
    return { ...container, env: [...(container.env ?? []), barrier] };
  });
  return { ...pod, spec: { ...pod.spec, containers: waiting } };
}
