import { own } from '../../../base/json.ts';
import { supersede } from '../../../pod/echoes.ts';
import { RESTART_POLICY, TEMPLATE_LABELS } from '../../../pod/workload.ts';
import type { Rule } from '../../../rules/cursor.ts';
import { BROADCAST_JOB } from '../extension.ts';
import type { Kruise, BroadcastJobSpec } from '../types.ts';
import { validateTemplate } from './pods.ts';

const RESTART_POLICIES = ['Never', 'OnFailure'];

const validateCompletionPolicy: Rule<Kruise<'BroadcastCompletionPolicy'>> = (policy, at) => {
  if (policy.type !== 'Never') return;
  for (const key of ['ttlSecondsAfterFinished', 'activeDeadlineSeconds'] as const) {
    if (policy[key] === undefined) continue;
    const message = `A job of type Never does not finish, so it takes no ${key}. Remove it, or use Always.`;
    at.invalid(key, message, { fixes: [at.fixRemoving(key, false)] });
  }
};

export const validateBroadcastJob: Rule<BroadcastJobSpec, unknown> = (spec, at) => {
  const { metadata, spec: pod } = spec.template;
  at.field('completionPolicy', validateCompletionPolicy);
  validateTemplate(spec, at);
  if (!RESTART_POLICIES.includes(pod.restartPolicy ?? '')) {
    supersede(at, RESTART_POLICY);
    const message =
      'These pods must be able to finish. Set restartPolicy to Never or OnFailure; left out, it is Always.';
    const fixes = RESTART_POLICIES.map((value) => ({
      ...at.fixTo(RESTART_POLICY, value, false),
      title: `Set restartPolicy to ${value}`,
    }));
    at.invalid(RESTART_POLICY, message, { fixes });
  }
  for (const label in BROADCAST_JOB.podLabels) {
    if (!own(metadata.labels, label)) continue;
    const where = [...TEMPLATE_LABELS, label];
    const details = { onKey: true, fixes: [at.fixRemoving(where, false)] };
    at.as('template.metadata.labels').invalid(
      where,
      'Kruise sets this label itself. Remove it.',
      details,
    );
  }
};
