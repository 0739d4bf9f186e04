import { isEmpty, isObject } from '../base/json.ts';
import type { Migration, Plan } from './plan.ts';

/** How the old versions said "no limit". */
const UNLIMITED = 2 ** 31 - 1;

/** Before apps/v1beta2, the pod's labels stood in for the selector and for the object's own labels. */
export const fromPodLabels: Migration = (plan) => {
  const labels = plan.get(['spec', 'template', 'metadata', 'labels']);
  if (isObject(labels) && !isEmpty(labels)) {
    plan.fill(['spec', 'selector'], { matchLabels: labels });
    plan.keepDefault(['metadata', 'labels'], labels);
  } else if (!plan.has(['spec', 'selector'])) {
    plan.doubts.add('It needs a selector, and its pods have no labels to make one from.');
  }
};

function dropRollback(plan: Plan): void {
  if (plan.has(['spec', 'rollbackTo'])) {
    plan.doubts.add('rollbackTo is gone: use kubectl rollout undo.');
  }
  plan.remove(['spec', 'rollbackTo']);
}

function keepOnDelete(plan: Plan): void {
  plan.keepDefault(['spec', 'updateStrategy', 'type'], 'OnDelete', 'updateStrategy');
}

export const extensionsDeployment: Migration = (plan) => {
  fromPodLabels(plan);
  dropRollback(plan);
  if (plan.get(['spec', 'strategy', 'type']) !== 'Recreate') {
    plan.keepDefault(['spec', 'strategy', 'rollingUpdate', 'maxSurge'], 1);
    plan.keepDefault(['spec', 'strategy', 'rollingUpdate', 'maxUnavailable'], 1);
  }
  plan.keepDefault(['spec', 'revisionHistoryLimit'], UNLIMITED);
  plan.keepDefault(['spec', 'progressDeadlineSeconds'], UNLIMITED);
};

export const betaDeployment: Migration = (plan) => {
  fromPodLabels(plan);
  dropRollback(plan);
  plan.keepDefault(['spec', 'revisionHistoryLimit'], 2);
};

export const extensionsDaemonSet: Migration = (plan) => {
  fromPodLabels(plan);
  plan.remove(['spec', 'templateGeneration']);
  keepOnDelete(plan);
};

export const betaStatefulSet: Migration = (plan) => {
  fromPodLabels(plan);
  keepOnDelete(plan);
};

export const alphaCronJob: Migration = (plan) => {
  plan.keepDefault(['spec', 'successfulJobsHistoryLimit'], UNLIMITED);
  plan.keepDefault(['spec', 'failedJobsHistoryLimit'], UNLIMITED);
};

/** An empty selector chose no pods, and in policy/v1 it chooses all. An absent one still chooses none. */
export const disruptionBudget: Migration = (plan) => {
  const path = ['spec', 'selector'];
  const selector = plan.get(path);
  if (!isObject(selector) || !Object.values(selector).every(isEmpty)) return;
  plan.keeping.push({ op: 'remove', path });
  plan.differences.add('an empty selector (it chose no pods, and would choose all)');
};
