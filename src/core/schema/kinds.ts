// Questions to the table of kinds.
import { groupBy } from '../base/collections.ts';
import { type JsonObject, valueAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { PLUGINS } from '../plugins.ts';
import { groupOf, type KindId } from './table.ts';
import {
  ARGO_ROLLOUT,
  BUILT_IN_TRAITS,
  type Setting,
  type Traits,
  type WorkloadKind,
} from './traits.ts';

const TRAITS = [...BUILT_IN_TRAITS, ARGO_ROLLOUT, ...PLUGINS.flatMap(({ kinds }) => kinds)];
const BY_KIND = groupBy<unknown, Traits>(TRAITS, ({ kind }) => kind);

/** The API group, unless it has no dot: Kubernetes' workloads have moved between those. */
export function domainOf({ apiVersion }: { apiVersion?: unknown }): string {
  return typeof apiVersion === 'string' && apiVersion.includes('.') ? groupOf(apiVersion) : '';
}

export function servesGroupOf({ kinds }: { kinds: readonly Traits[] }) {
  const domains = new Set(kinds.map(domainOf));
  return (id: KindId) => domains.has(domainOf(id));
}

/** A Deployment of `extensions/v1beta1` counts as a Deployment; Volcano's Job is not a Job. */
export function traitsOf(object: JsonObject): Traits | undefined {
  const namesakes = BY_KIND.get(object.kind);
  const domain = namesakes && domainOf(object);
  if (!domain) return namesakes?.[0];
  const rows = namesakes.filter((row) => domainOf(row) === domain);
  return rows.find(({ template = [] }) => valueAt(object, template.slice(0, -2))) ?? rows[0];
}

const isWorkload = (traits?: Traits): traits is WorkloadKind =>
  traits?.template !== undefined && !traits.isUnlisted;

/** Those that forms turn into one another. Of several with one title, the first is the one to convert to. */
export const WORKLOAD_KINDS = TRAITS.filter(isWorkload);
export const SCALABLE_KINDS = WORKLOAD_KINDS.filter(({ pods }) => pods === 'replicas');

export function workloadKindOf(object: JsonObject): WorkloadKind | undefined {
  const traits = traitsOf(object);
  return isWorkload(traits) ? traits : undefined;
}

export const isScalable = (object: JsonObject) => traitsOf(object)?.pods === 'replicas';

export const titleOf = ({ title, kind }: Traits) => title ?? kind;

/** Where the labels are that the workload finds its pods by. */
export function selectorPath({ selector }: Traits): Path | undefined {
  return (
    selector && (selector === 'labels' ? ['spec', 'selector'] : ['spec', 'selector', selector])
  );
}

export function settingPath(
  { template = ['spec', ''], settings }: Traits,
  setting: Setting,
): Path | undefined {
  const dotted = settings?.[setting];
  return dotted === undefined ? undefined : [...template.slice(0, -1), ...dotted.split('.')];
}

export function settingOf(object: JsonObject, setting: Setting) {
  const traits = traitsOf(object);
  const path = traits && settingPath(traits, setting);
  return path && valueAt(object, path);
}

const CONTROLLER_LABELS = new Set(TRAITS.flatMap(({ podLabels = {} }) => Object.keys(podLabels)));

/** No template shows it. */
export const isControllerLabel = (key: string) => CONTROLLER_LABELS.has(key);

/** Those of the labels that a workload's controller adds whose values are given. */
export function controllerLabels(
  workload: JsonObject,
  values: Readonly<Record<string, string | undefined>>,
) {
  const labels: Record<string, string> = {};
  for (const [key, meaning] of Object.entries(traitsOf(workload)?.podLabels ?? {})) {
    if (values[meaning]) labels[key] = values[meaning];
  }
  return labels;
}
