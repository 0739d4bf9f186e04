import { dnsLabel, dnsSubdomain } from '../../base/formats.ts';
import { byteLength } from '../../base/text.ts';
import type { Rule } from '../../rules/cursor.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type {
  IngressClass,
  IngressClassParametersReference,
  IngressClassSpec,
} from '../../schema/generated/types.ts';
import { controllerName, validateGroupReference } from '../references.ts';

const SCOPES = ['Cluster', 'Namespace'];
const MAX_CONTROLLER_BYTES = 250;

const validateParameters: Rule<IngressClassParametersReference> = (parameters, at) => {
  const { scope, namespace } = parameters;
  validateGroupReference(parameters, at);
  at.oneOf('scope', SCOPES);
  if (scope === 'Namespace') {
    if (namespace === undefined) at.required('namespace', 'Scope Namespace needs a namespace.');
    at.format('namespace', dnsLabel);
  } else if (scope === 'Cluster' && namespace !== undefined) {
    const fixes = [at.fixTo('scope', 'Namespace', false), at.fixRemoving('namespace', false)];
    at.forbidden('namespace', 'Set scope to Namespace, or remove this.', { fixes });
  }
};

const validateSpec: Rule<IngressClassSpec> = ({ controller = '' }, at) => {
  at.filled('controller', 'Name the controller, such as k8s.io/ingress-nginx.', controllerName);
  if (byteLength(controller) > MAX_CONTROLLER_BYTES) {
    at.tooLong('controller', `Use at most ${MAX_CONTROLLER_BYTES} characters.`);
  }
  at.field('parameters', validateParameters);
};

export const ingressClass: Strategy<IngressClass> = {
  apiVersion: 'networking.k8s.io/v1',
  kind: 'IngressClass',
  nameFormat: dnsSubdomain,
  generationFollows: [['spec']],
  defaults({ spec }) {
    if (spec.parameters) spec.parameters.scope ??= 'Cluster';
  },
  validate(_next, at, old) {
    at.field('spec', validateSpec);
    if (old) at.immutable(['spec', 'controller'], old.spec.controller);
  },
};
