// Matches the Priority plugin.
import { SYSTEM_PRIORITIES } from '../../kinds/scaling/priority-class.ts';
import type { Pod, PriorityClass } from '../../schema/generated/types.ts';
import { authorOf, pluginNamed } from '../authors.ts';
import type { Stage } from './arrival.ts';
import { defaultPriorityClasses, priorityClassesNamed } from './known.ts';

const PLUGIN = pluginNamed('Priority');

export const addPriority: Stage<Pod> = ({ object: { spec }, old, surroundings, at, credit }) => {
  if (old) {
    spec.priority ??= old.spec.priority;
    spec.preemptionPolicy ??= old.spec.preemptionPolicy;
    credit(PLUGIN);
    return;
  }
  const name = spec.priorityClassName;
  const [found] = name
    ? priorityClassesNamed(surroundings, name)
    : defaultPriorityClasses(surroundings);
  const priority = found?.value ?? (name ? SYSTEM_PRIORITIES.get(name) : 0);
  // The cluster may have the class.
  if (priority === undefined) return;
  const given = { priority, preemptionPolicy: found?.preemptionPolicy ?? 'PreemptLowerPriority' };
  const by = found && authorOf(found, ['value']);
  for (const key of ['priority', 'preemptionPolicy'] as const) {
    if (spec[key] === undefined || spec[key] === given[key]) continue;
    const source = by?.label ?? (name ? `PriorityClass ${name}` : 'a pod with no class');
    const message = `The server sets ${key} from the pod’s class, and that of ${source} is ${given[key]}. Remove this, and choose a class with priorityClassName.`;
    const fixes = [at.fixRemoving(['spec', key], false)];
    at.report('error', 'Priority', ['spec', key], message, { fixes, by });
  }
  if (found) spec.priorityClassName = found.metadata.name;
  Object.assign(spec, given);
  credit(by ?? PLUGIN);
};

export const checkOneDefault: Stage<PriorityClass> = ({ object, surroundings, at }) => {
  const [first] = object.globalDefault ? defaultPriorityClasses(surroundings) : [];
  if (!first || first.metadata.name === object.metadata.name) return;
  const by = authorOf(first, ['globalDefault']);
  const fixes = [at.fixRemoving('globalDefault', false)];
  const message = `${by.label} is already the default, and there can be only one.`;
  at.report('error', 'Priority', 'globalDefault', message, { fixes, by });
};
