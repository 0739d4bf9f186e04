// When a single container restarts: on exit, and on a change of its resources.
import { repeats } from '../base/repeats.ts';
import type { Rule } from '../rules/cursor.ts';
import type * as api from '../schema/generated/types.ts';
import { inList, isSidecar, type PodContext } from './context.ts';

export const RESTART_POLICIES = ['Always', 'OnFailure', 'Never'];
const RESIZED_RESOURCES = ['cpu', 'memory'];
const RESIZE_POLICIES = ['NotRequired', 'RestartContainer'];
const MAX_RULES = 20;
const MAX_EXIT_CODES = 255;
const THE_LIST = inList('');

const validateResizeEntry: Rule<api.ContainerResizePolicy, PodContext> = (entry, at, { spec }) => {
  at.as(THE_LIST).requireOneOf('resourceName', RESIZED_RESOURCES);
  at.as(THE_LIST).requireOneOf('restartPolicy', RESIZE_POLICIES);
  if (spec.restartPolicy === 'Never' && entry.restartPolicy !== 'NotRequired') {
    const message = 'The pod’s restartPolicy is Never, so this must be NotRequired.';
    const fixes = [at.fixTo('restartPolicy', 'NotRequired', false)];
    at.as(THE_LIST).invalid('restartPolicy', message, { fixes });
  }
};

const resourceOf = (entry: api.ContainerResizePolicy) => entry.resourceName;

export const validateResizePolicy: Rule<api.Container, PodContext> = (container, at, context) => {
  at.each('resizePolicy', validateResizeEntry, context);
  for (const index of repeats(container.resizePolicy, resourceOf)) {
    at.duplicate(['resizePolicy', index], 'This resource already has a policy. Remove one.');
  }
};

const validateExitCodes: Rule<api.ContainerRestartRuleOnExitCodes> = (codes, at) => {
  const { operator = '', values = [] } = codes;
  if (operator !== 'In' && operator !== 'NotIn')
    at.unsupported('operator', operator, ['In', 'NotIn']);
  if (values.length > MAX_EXIT_CODES)
    at.tooLong('values', `List at most ${MAX_EXIT_CODES} exit codes.`);
};

const validateRestartRule: Rule<api.ContainerRestartRule> = ({ action = '', exitCodes }, at) => {
  if (action !== 'Restart') at.unsupported('action', action, ['Restart']);
  if (exitCodes) at.field('exitCodes', validateExitCodes);
  else at.required('exitCodes', 'Say to which exit codes this rule applies.');
};

// Matches validateContainerRestartPolicy.
const validateRestartRules: Rule<api.Container> = (container, at) => {
  if (container.restartPolicy === undefined && container.restartPolicyRules?.length) {
    at.required('restartPolicy', 'Rules need the container’s own restartPolicy to fall back on.');
  }
  at.oneOf('restartPolicy', RESTART_POLICIES);
  if ((container.restartPolicyRules?.length ?? 0) > MAX_RULES) {
    at.tooLong('restartPolicyRules', `Use at most ${MAX_RULES} rules.`);
  }
  at.each('restartPolicyRules', validateRestartRule);
};

export const validateRestart: Rule<api.Container, PodContext> = (container, at, { allow }) => {
  if (at.gates.ContainerRestartRules || allow.restartRules) validateRestartRules(container, at);
  else
    at.absent(
      'restartPolicy',
      'Only an init container has its own restartPolicy. Set it on the pod.',
    );
};

/** Matches validateInitContainerRestartPolicy. */
export const validateInitRestart: Rule<api.Container, PodContext> = (container, at, { allow }) => {
  if (
    container.restartPolicy === undefined ||
    (!at.gates.ContainerRestartRules && !allow.restartRules)
  ) {
    at.oneOf('restartPolicy', ['Always']);
  } else if (!isSidecar(container)) {
    validateRestartRules(container, at);
  } else if (container.restartPolicyRules?.length) {
    at.absent(
      'restartPolicyRules',
      'A sidecar always restarts, so it takes no rules. Remove them.',
    );
  }
  const mayResize =
    (at.gates.SidecarResizePolicy && at.gates.InPlacePodVerticalScaling) ||
    allow.sidecarResizePolicy;
  if (container.resizePolicy?.length && !mayResize) {
    const details = { onKey: true, fixes: [at.fixRemoving('resizePolicy', false)] };
    at.invalid('resizePolicy', 'An init container cannot have a resizePolicy. Remove it.', details);
  }
};
