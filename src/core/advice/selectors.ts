import type { Finding } from '../base/finding.ts';
import { own } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { isEmptySelector, type Selector } from '../base/selectors.ts';
import { quoted } from '../base/wording.ts';
import type { NetworkPolicy, PodDisruptionBudget, Service } from '../schema/generated/types.ts';
import { advice, type Member, storedAs, suggesting, titleOf } from './member.ts';
import { createSlipIndex } from '../base/slips.ts';
import { MOST_SELECTED, podLabels, type Namespace } from './namespace.ts';

const RULE = 'SelectsNothing';

/** Each label is tried with all the others, which takes quadratic time. */
const MOST_LABELS_TRIED = 30;

/** Controllers add these to pods, so no template shows them. */
const ADDED_LABEL =
  /^(?:(?:statefulset|apps|batch)\.kubernetes\.io\/|apps\.kruise\.io\/|(?:rollouts-)?pod-template-hash$|controller-revision-hash$|controller-uid$|job-name$)/;

interface PodSelector extends Selector {
  path: Path;
  labelsPath: Path;
}

function podSelectorOf(member: Member): PodSelector | undefined {
  const service = storedAs<Service>(member, 'Service')?.spec;
  if (service?.selector && service.type !== 'ExternalName') {
    const path = ['spec', 'selector'];
    return { matchLabels: service.selector, matchExpressions: undefined, path, labelsPath: path };
  }
  const budget = storedAs<PodDisruptionBudget>(member, 'PodDisruptionBudget')?.spec.selector;
  const selector = budget ?? storedAs<NetworkPolicy>(member, 'NetworkPolicy')?.spec.podSelector;
  if (!selector) return undefined;
  const { matchLabels, matchExpressions } = selector;
  const path = ['spec', budget ? 'selector' : 'podSelector'];
  return { matchLabels, matchExpressions, path, labelsPath: [...path, 'matchLabels'] };
}

function withoutAddedLabels(selector: Selector): Selector {
  const { matchLabels = {}, matchExpressions } = selector;
  if (!matchExpressions && !Object.keys(matchLabels).some((key) => ADDED_LABEL.test(key)))
    return selector;
  const written = Object.entries(matchLabels).filter(([key]) => !ADDED_LABEL.test(key));
  return {
    matchLabels: Object.fromEntries(written),
    matchExpressions: matchExpressions?.filter(({ key }) => !ADDED_LABEL.test(key)),
  };
}

/** The workloads that a Service, disruption budget or network policy applies to, if they are few. */
export function selectedBy(member: Member, namespace: Namespace): Member[] {
  const selector = podSelectorOf(member);
  const written = selector && withoutAddedLabels(selector);
  const selected = written && !isEmptySelector(written) ? namespace.selected(written) : [];
  return selected.length > MOST_SELECTED ? [] : selected;
}

/** The one label in which the selector misses a workload that it evidently means. */
function nearMiss(
  member: Member,
  selector: PodSelector,
  namespace: Namespace,
): Finding | undefined {
  const wanted = withoutAddedLabels(selector).matchLabels ?? {};
  if (Object.keys(wanted).length > MOST_LABELS_TRIED) return undefined;
  const namesake = namespace.workloadNamed(member.name);
  const labels = namesake ? podLabels(namesake) : {};
  const nearKey = createSlipIndex(Object.keys(labels));

  for (const [key, value] of Object.entries(wanted)) {
    const path = [...selector.labelsPath, key];
    const { [key]: _missed, ...others } = wanted;
    const matchWith = (label: string, text: string) =>
      namespace.selected({ matchLabels: { ...others, [label]: text } })[0];

    const meant = own(labels, key) ?? namespace.nearLabelValue(key, value);
    const byValue = meant !== undefined && meant !== value && matchWith(key, meant);
    if (byValue) {
      const message = `This selects no pod here. The pods of ${titleOf(byValue)} have ${quoted(`${key}: ${meant}`)}.`;
      return advice(RULE, path, message, suggesting(path, meant));
    }
    const meantKey = nearKey(key);
    const byKey = meantKey !== undefined && matchWith(meantKey, value);
    if (byKey) {
      const message = `This selects no pod here. The pods of ${titleOf(byKey)} have the label ${quoted(meantKey)}.`;
      const intents = [{ op: 'rename', path, key: meantKey } as const];
      const fixes = [{ title: `Rename to ${meantKey}`, safe: false, intents }];
      return advice(RULE, path, message, { onKey: true, fixes });
    }
  }
  return undefined;
}

export function selectsNothing(member: Member, namespace: Namespace, found: Finding[]): void {
  const selector = podSelectorOf(member);
  if (!selector || namespace.workloads.length === 0) return;
  if (namespace.selected(withoutAddedLabels(selector)).length > 0) return;
  const message =
    'This selects no pod in these files. Check it, unless its pods are made elsewhere.';
  found.push(
    nearMiss(member, selector, namespace) ??
      advice(RULE, selector.path, message, { hint: true, onKey: true }),
  );
}
