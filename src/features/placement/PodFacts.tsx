import { Fragment } from 'react';
import { formatAmount } from '../../core/scheduling/amounts.ts';
import type { PodDetails } from '../../core/scheduling/placed.ts';
import type { ShownPod } from '../../worker/placement.ts';
import styles from './Details.module.css';
import { statusName } from './status.ts';
import { resourceName } from './Usage.tsx';

interface PodProps {
  pod: ShownPod;
  details: PodDetails;
}

/** What happens to a pod, where its status alone does not say. */
export function fateOf({ pod, details }: PodProps): string | undefined {
  if (details.isHeld)
    return 'It fits by every rule that is modelled here, so it waits for something else.';
  if (pod.status === 'preempted')
    return `It is deleted to make room for a pod of ${details.preemptor}.`;
  if (pod.status === 'replaced') return 'It is deleted for a pod of the new template.';
  if (pod.status === 'removed') return 'Its workload no longer wants it.';
  if (pod.status === 'stranded') return 'It is not evicted, so nothing replaces it.';
  if (pod.status !== 'evicted') return undefined;
  if (pod.owner.kind === 'Pod') return 'It has no controller, so nothing replaces it.';
  return pod.owner.kind === 'StatefulSet'
    ? 'It stays Terminating, and is made again only once its node is back or deleted.'
    : 'It stays Terminating until its node is back or deleted.';
}

export function PodFacts({ pod, details }: PodProps) {
  const { labels, requests, priority, priorityClass, claims, rules, refusal } = details;
  const { kind, name, namespace } = pod.owner;
  const amounts = Object.entries(requests).map(
    ([resource, amount]) => `${formatAmount(resource, amount)} ${resourceName(resource)}`,
  );
  const facts = {
    Status: [statusName(pod) + (pod.isOutdated ? ', from an earlier template' : '')],
    Owner: [kind === 'Pod' ? `None, in ${namespace}` : `${kind} ${name} in ${namespace}`],
    Requests: [amounts.join(', ') || 'None'],
    Priority:
      priority || priorityClass
        ? [priorityClass ? `${priority} (${priorityClass})` : `${priority}`]
        : [],
    Claims: claims,
    Rules: rules,
    'Cluster said': refusal ? [refusal] : [],
    Labels: Object.entries(labels).map(([key, value]) => `${key}=${value}`),
  };
  return (
    <>
      <h4>This pod</h4>
      <dl className={styles.facts}>
        {Object.entries(facts)
          .filter(([, lines]) => lines.length > 0)
          .map(([term, lines]) => (
            <Fragment key={term}>
              <dt>{term}</dt>
              <dd>
                {lines.map((line, index) => (
                  <div key={index}>{line}</div>
                ))}
              </dd>
            </Fragment>
          ))}
      </dl>
    </>
  );
}
