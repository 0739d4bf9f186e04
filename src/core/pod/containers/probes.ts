// Probes and lifecycle hooks, which share their handlers.
import { nameFormat } from '../../base/formats.ts';
import { listOf, quoted } from '../../base/wording.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import { validatePortNumberOrName } from '../../rules/ports.ts';
import { inField } from '../../rules/within.ts';
import type * as api from '../../schema/generated/types.ts';
import type { PodContext } from '../context.ts';
import { THE_LIST } from '../spelling.ts';

type Handler = api.LifecycleHandler & Pick<api.Probe, 'grpc'>;

const PROBE_ACTIONS = ['exec', 'httpGet', 'tcpSocket', 'grpc'] as const;
const HOOK_ACTIONS = ['exec', 'httpGet', 'tcpSocket', 'sleep'] as const;
const SCHEMES = ['HTTP', 'HTTPS'];
const PROTOCOLS = ['HTTP1', 'HTTP2'];
const GRPC_MODES = ['Plaintext', 'TLS'];
const PROBE_NUMBERS = [
  'initialDelaySeconds',
  'timeoutSeconds',
  'periodSeconds',
  'successThreshold',
  'failureThreshold',
] as const;

const WINDOWS_SIGNALS = ['SIGKILL', 'SIGTERM'];
const LINUX_SIGNAL = new RegExp(
  '^SIG(?:ABRT|ALRM|BUS|CHLD|CLD|CONT|FPE|HUP|ILL|INT|IO|IOT|KILL|PIPE|POLL|PROF|PWR|QUIT|SEGV|' +
    'STKFLT|STOP|SYS|TERM|TRAP|TSTP|TTIN|TTOU|URG|USR1|USR2|VTALRM|WINCH|XCPU|XFSZ|' +
    'RTMIN(?:\\+(?:[1-9]|1[0-5]))?|RTMAX(?:-(?:[1-9]|1[0-4]))?)$',
);

const headerName = nameFormat({
  subject: 'A header’s name',
  syntax: /^[-A-Za-z0-9]+$/,
  maxLength: Infinity,
  stray: /[^-A-Za-z0-9]/u,
  alphabet: 'letters, digits and hyphens',
  arrangement: 'be one word',
});

const validateExec: Rule<api.ExecAction> = (_action, at) => {
  at.filled('command', 'Give the command to run.');
};

const validateHeader: Rule<api.HTTPHeader> = (_header, at) => {
  at.as(THE_LIST).format('name', headerName);
};

const validatePort = inField('port', validatePortNumberOrName);

const validateHttpGet: Rule<api.HTTPGetAction> = (action, at) => {
  validatePort(action, at);
  // Both have defaults, but for a few places that a webhook's defaults miss.
  at.filled('path', 'Give the path to request, such as /.');
  if (action.scheme) at.oneOf('scheme', SCHEMES);
  else at.unsupported('scheme', '', SCHEMES);
  at.each('httpHeaders', validateHeader);
  at.oneOf('protocol', PROTOCOLS);
  if (action.protocol !== 'HTTP2') return;
  if (action.scheme !== 'HTTP') at.invalid('protocol', 'HTTP2 works only with the scheme HTTP.');
  else if (action.host) at.invalid('host', 'An HTTP2 probe cannot name a host. Remove it.');
};

const validateGrpc: Rule<api.GRPCAction> = (action, at) => {
  validatePort(action, at);
  at.oneOf('mode', GRPC_MODES);
};

const validateSleep: Rule<api.SleepAction, PodContext> = ({ seconds }, at, { spec, allow }) => {
  const least = at.gates.PodLifecycleSleepActionAllowZero || allow.zeroSleep ? 0 : 1;
  const most = spec.terminationGracePeriodSeconds ?? Infinity;
  if (seconds >= least && seconds <= most) return;
  const message = `Sleep from ${least} to ${most} seconds, which is the pod’s terminationGracePeriodSeconds.`;
  at.as('').invalid('seconds', message);
};

// Matches validateHandler, which looks only into the first action.
function validateHandler(
  handler: Handler,
  at: Cursor<Handler>,
  actions: readonly (keyof Handler)[],
  context: PodContext,
): void {
  let first: keyof Handler | undefined;
  for (const action of actions) {
    if (!handler[action]) continue;
    if (first) {
      at.absent(action, `Only one action is allowed, and ${first} is set too. Remove one.`);
    } else first = action;
  }
  if (first === 'exec') at.field(first, validateExec);
  else if (first === 'httpGet') at.field(first, validateHttpGet);
  else if (first === 'grpc') at.field(first, validateGrpc);
  else if (first === 'sleep') at.field(first, validateSleep, context);
  else if (first) at.field(first, validatePort);
  else at.required(HERE, `Say what to do, with ${listOf(actions)}.`, { onKey: true });
}

const requireOneSuccess: Rule<api.Probe> = ({ successThreshold }, at) => {
  if (successThreshold === 1) return;
  if (successThreshold) {
    const message = 'Only a readiness probe can have a value other than 1.';
    at.invalid('successThreshold', message, { fixes: [at.fixRemoving('successThreshold', true)] });
  } else {
    // It is absent only where nothing fills it in, as in a SidecarSet's startup probe.
    const message = 'This probe needs successThreshold: 1, which is not filled in here.';
    at.invalid('successThreshold', message, { fixes: [at.fixTo('successThreshold', 1, true)] });
  }
};

const validateProbe: Rule<api.Probe, PodContext> = (probe, at, context) => {
  validateHandler(probe, at, PROBE_ACTIONS, context);
  for (const key of PROBE_NUMBERS) at.range(key, 0);
  if (at.key !== 'readinessProbe') {
    at.range('terminationGracePeriodSeconds', 1);
    requireOneSuccess(probe, at);
  } else if (probe.terminationGracePeriodSeconds !== undefined) {
    const fixes = [at.fixRemoving('terminationGracePeriodSeconds', true)];
    const message = 'A readiness probe never stops the container. Remove this.';
    at.invalid('terminationGracePeriodSeconds', message, { fixes });
  }
};

const validateHook: Rule<api.LifecycleHandler, PodContext> = (hook, at, context) => {
  validateHandler(hook, at, HOOK_ACTIONS, context);
};

const validateStopSignal: Rule<string, PodContext> = (signal, at, { spec: { os } }) => {
  if (!os) {
    at.forbidden(HERE, 'A stop signal needs the pod’s os.name. Set that to linux or windows.');
  } else if (os.name === 'windows' && !WINDOWS_SIGNALS.includes(signal)) {
    at.unsupported(HERE, signal, WINDOWS_SIGNALS);
  } else if (os.name === 'linux' && !LINUX_SIGNAL.test(signal)) {
    const message = `${quoted(signal)} is not a signal. Use a name such as SIGTERM or SIGUSR1.`;
    at.report('error', 'FieldValueNotSupported', HERE, message);
  }
};

const validateLifecycle: Rule<api.Lifecycle, PodContext> = (_lifecycle, at, context) => {
  at.field('postStart', validateHook, context);
  at.field('preStop', validateHook, context);
  at.field('stopSignal', validateStopSignal, context);
};

export const PROBES = ['livenessProbe', 'readinessProbe', 'startupProbe'] as const;

export const validateProbesAndHooks: Rule<api.Container, PodContext> = (
  _container,
  at,
  context,
) => {
  at.field('lifecycle', validateLifecycle, context);
  for (const probe of PROBES) at.field(probe, validateProbe, context);
};
