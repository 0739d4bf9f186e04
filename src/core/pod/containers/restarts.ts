// When a single container restarts: on exit, and on a change of its resources.
import { repeats } from '../../base/repeats.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import type * as api from '../../schema/generated/types.ts';
import { isSidecar, type PodContext } from '../context.ts';
import { RESIZABLE } from '../resources/resizing.ts';
import { THE_LIST } from '../spelling.ts';

export const RESTART_POLICIES = ['Always', 'OnFailure', 'Never'];
const RESIZE_POLICIES = ['NotRequired', 'RestartContainer'];
const ONLY_ALWAYS = ['Always'];
const OPERATORS = ['In', 'NotIn'];
const ACTIONS = ['Restart'];
const RESTART_ALL = 'RestartAllContainers';
const ACTIONS_WITH_RESTART_ALL = [...ACTIONS, RESTART_ALL];
const MAX_RULES = 20;
const MAX_EXIT_CODES = 255;

const validateResizeEntry: Rule<api.ContainerResizePolicy, PodContext> = (entry, at, { spec }) => {
  at.as(THE_LIST).requireOneOf('resourceName', RESIZABLE);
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

export const restartsOnResize = ({ restartPolicy }: api.ContainerResizePolicy) =>
  restartPolicy === 'RestartContainer';

export const restartsAll = ({ restartPolicyRules }: api.Container) =>
  restartPolicyRules?.some(({ action }) => action === RESTART_ALL);

const mayRestartAll = (at: Cursor<unknown>, { allow }: PodContext) =>
  at.gates.RestartAllContainersOnContainerExits || allow.restartAll;

function refuseLongList(at: Cursor<unknown>, key: string, message: string): void {
  if (at.gates.RestartRulesCounted) at.tooMany([key], message);
  else at.tooLong([key], message);
}

const validateExitCodes: Rule<api.ContainerRestartRuleOnExitCodes> = (codes, at) => {
  const { operator = '', values = [] } = codes;
  if (!OPERATORS.includes(operator)) at.unsupported('operator', operator, OPERATORS);
  if (values.length > MAX_EXIT_CODES) {
    refuseLongList(at, 'values', `List at most ${MAX_EXIT_CODES} exit codes.`);
  }
};

const validateRestartRule: Rule<api.ContainerRestartRule, PodContext> = (
  { action = '', exitCodes },
  at,
  context,
) => {
  const actions = mayRestartAll(at, context) ? ACTIONS_WITH_RESTART_ALL : ACTIONS;
  if (!actions.includes(action)) at.unsupported('action', action, actions);
  if (exitCodes) at.field('exitCodes', validateExitCodes);
  else at.required('exitCodes', 'Say to which exit codes this rule applies.');
};

const requireFallback: Rule<api.Container> = (container, at) => {
  if (container.restartPolicy === undefined && container.restartPolicyRules?.length) {
    at.required('restartPolicy', 'Rules need the container’s own restartPolicy to fall back on.');
  }
};

// Matches validateContainerRestartPolicy.
const validateRestartRules: Rule<api.Container, PodContext> = (container, at, context) => {
  requireFallback(container, at);
  at.oneOf('restartPolicy', RESTART_POLICIES);
  if ((container.restartPolicyRules?.length ?? 0) > MAX_RULES) {
    refuseLongList(at, 'restartPolicyRules', `Use at most ${MAX_RULES} rules.`);
  }
  at.each('restartPolicyRules', validateRestartRule, context);
};

export const validateRestart: Rule<api.Container, PodContext> = (container, at, context) => {
  if (at.gates.ContainerRestartRules || context.allow.restartRules) {
    validateRestartRules(container, at, context);
  } else {
    at.absent(
      'restartPolicy',
      'Only an init container has its own restartPolicy. Set it on the pod.',
    );
  }
};

const refuseRestartOnResize: Rule<api.ContainerResizePolicy> = (entry, at) => {
  if (!restartsOnResize(entry)) return;
  const fixes = [at.fixTo('restartPolicy', 'NotRequired', false)];
  at.invalid('restartPolicy', 'Of the init containers, only a sidecar can restart on a resize.', {
    fixes,
  });
};

/** Matches validateInitContainerRestartPolicy. */
export const validateInitRestart: Rule<api.Container, PodContext> = (container, at, context) => {
  const { allow } = context;
  if (at.gates.InitRestartRulesNeedPolicy) requireFallback(container, at);
  if (
    container.restartPolicy === undefined ||
    (!at.gates.ContainerRestartRules && !allow.restartRules)
  ) {
    at.oneOf('restartPolicy', ONLY_ALWAYS);
  } else if (!isSidecar(container) || mayRestartAll(at, context)) {
    validateRestartRules(container, at, context);
  } else if (container.restartPolicyRules?.length) {
    at.absent(
      'restartPolicyRules',
      'A sidecar always restarts, so it takes no rules. Remove them.',
    );
  }
  if (at.gates.InitResizeRestartRefused && !isSidecar(container) && !allow.initResizeRestart) {
    at.each('resizePolicy', refuseRestartOnResize);
  }
  const mayResize =
    (at.gates.SidecarResizePolicy && at.gates.InPlacePodVerticalScaling) ||
    allow.sidecarResizePolicy;
  if (container.resizePolicy?.length && !mayResize) {
    const details = { onKey: true, fixes: [at.fixRemoving('resizePolicy', false)] };
    at.invalid('resizePolicy', 'An init container cannot have a resizePolicy. Remove it.', details);
  }
};
