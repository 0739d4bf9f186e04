import {
  dnsLabel,
  dnsLabelStartingWithLetter,
  dnsSubdomain,
  type Format,
  portName,
} from '../../base/formats.ts';
import { parseIP } from '../../base/ip.ts';
import { quoted } from '../../base/wording.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import { annotationPath } from '../../rules/labels.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type {
  HTTPIngressPath,
  HTTPIngressRuleValue,
  Ingress,
  IngressBackend,
  IngressRule,
  IngressServiceBackend,
  IngressSpec,
  IngressTLS,
  ServiceBackendPort,
} from '../../schema/generated/types.ts';
import { validateGroupReference } from '../references.ts';

const CLASS_ANNOTATION = 'kubernetes.io/ingress.class';
const PATH_TYPES = ['Prefix', 'Exact', 'ImplementationSpecific'];
const AMBIGUOUS_IN_PATH = /\/\/|\/\.\.?(?:\/|$)|%2[fF]/;
const MAX_HOST_LENGTH = 253;

const hostName: Format = (host) => {
  if (!host.includes('*')) return dnsSubdomain(host);
  if (!host.startsWith('*.') || host.includes('*', 1)) {
    return 'A wildcard stands for the whole first label and nothing else, as in *.example.com.';
  }
  if (host.length > MAX_HOST_LENGTH) return `Use at most ${MAX_HOST_LENGTH} characters.`;
  return dnsSubdomain(host.slice(2));
};

const validateHost: Rule<string> = (host, at) => {
  const fault = hostName(host);
  if (!fault) return;
  const bare = host.toLowerCase().replace(/^https?:\/\/|(?::\d+)?\.?\/?$/g, '');
  const fixes = hostName(bare) ? undefined : [at.fixTo(HERE, bare, bare === host.toLowerCase())];
  at.invalid(HERE, fault, { fixes });
};

const validateBackendPort: Rule<ServiceBackendPort> = (_port, at) => {
  at.format('name', portName);
  at.range('number', 1, 65_535);
};

const validateServiceBackend: Rule<IngressServiceBackend, Format> = (service, at, serviceName) => {
  at.filled('name', 'Name the Service that gets the traffic.', serviceName);
  if (!service.port.name || !service.port.number) at.field('port', validateBackendPort);
};

// Matches validateIngressBackend, which names the backend for most faults.
const validateBackend: Rule<IngressBackend, Format> = ({ resource, service }, at, serviceName) => {
  if (resource && service) {
    at.as('').invalid('resource', 'Keep either service or resource, not both.', { onKey: true });
  } else if (resource) {
    at.field('resource', validateGroupReference);
  } else if (!service) {
    at.invalid(HERE, 'Say where the traffic goes, with service.name and service.port.');
  } else {
    at.field('service', validateServiceBackend, serviceName);
    const { name, number } = service.port;
    if (name && number) {
      at.as('').invalid(['service', 'port'], 'Give the port’s name or its number, not both.');
    } else if (!name && !number) {
      at.as('').required(['service', 'port'], 'Give the number or name of the Service’s port.');
    }
  }
};

const validatePath: Rule<HTTPIngressPath, Format> = ({ path = '', pathType }, at, serviceName) => {
  if (pathType === undefined) {
    const fixes = PATH_TYPES.map((type) => at.fixTo('pathType', type, false));
    at.required('pathType', 'Say how the path matches. Prefix is the usual choice.', { fixes });
    return;
  }
  at.oneOf('pathType', PATH_TYPES);
  const isPlain = pathType === 'Prefix' || pathType === 'Exact';
  if (!path.startsWith('/') && (isPlain || (path && pathType === 'ImplementationSpecific'))) {
    const fixes = [at.fixTo('path', `/${path}`, isPlain)];
    at.invalid('path', 'Give a path that starts with a slash.', { fixes });
  }
  const ambiguous = isPlain && AMBIGUOUS_IN_PATH.exec(path)?.[0];
  if (ambiguous) at.invalid('path', `With ${pathType}, a path cannot have ${quoted(ambiguous)}.`);
  at.field('backend', validateBackend, serviceName);
};

const validateHttp: Rule<HTTPIngressRuleValue, Format> = ({ paths }, at, serviceName) => {
  if (!paths?.length) at.required('paths', 'Give at least one path, with its backend.');
  at.each('paths', validatePath, serviceName);
};

const validateRule: Rule<IngressRule, Format> = ({ host }, at, serviceName) => {
  if (host && parseIP(host)) {
    const message = 'Use a DNS name, not an IP address. Without a host, the rule matches any.';
    at.invalid('host', message, { fixes: [at.fixRemoving('host', false)] });
  } else {
    at.field('host', validateHost);
  }
  at.field('http', validateHttp, serviceName);
};

const validateTls: Rule<IngressTLS, boolean> = (_tls, at, allowsAnySecretName) => {
  at.each('hosts', validateHost);
  if (!allowsAnySecretName) at.format('secretName', dnsSubdomain);
};

function hasServiceStartingWithDigit({ defaultBackend, rules = [] }: IngressSpec): boolean {
  const backends = rules.flatMap(({ http }) => http?.paths?.map((path) => path.backend) ?? []);
  return [defaultBackend, ...backends].some((backend) => /^\d/.test(backend?.service?.name ?? ''));
}

const validateSpec: Rule<IngressSpec, IngressSpec | undefined> = (spec, at, old) => {
  const isRelaxed =
    at.gates.RelaxedServiceNameValidation || (old && hasServiceStartingWithDigit(old));
  const serviceName = isRelaxed ? dnsLabel : dnsLabelStartingWithLetter;
  const hadBadSecret = old?.tls?.some(({ secretName }) => secretName && dnsSubdomain(secretName));

  if (!spec.defaultBackend && !spec.rules?.length) {
    at.invalid(HERE, 'An Ingress needs rules or a defaultBackend.');
  }
  at.field('defaultBackend', validateBackend, serviceName);
  at.each('rules', validateRule, serviceName);
  at.each('tls', validateTls, hadBadSecret ?? false);
  at.format('ingressClassName', dnsSubdomain);
};

function warnAboutClassAnnotation(name: string, at: Cursor<Ingress>): void {
  const path = annotationPath(CLASS_ANNOTATION);
  const intents = [
    { op: 'set', path: ['spec', 'ingressClassName'], value: name },
    { op: 'remove', path, keep: 1 },
  ] as const;
  // Not safe: some controllers read only the annotation.
  const fixes = [{ title: 'Move it to ingressClassName', safe: false, intents }];
  at.warn(path, 'This annotation is deprecated. Use spec.ingressClassName.', {
    onKey: true,
    fixes,
  });
}

export const ingress: Strategy<Ingress> = {
  apiVersion: 'networking.k8s.io/v1',
  kind: 'Ingress',
  nameFormat: dnsSubdomain,
  generationFollows: [['spec']],
  validate({ metadata, spec: { ingressClassName } }, at, old) {
    at.field('spec', validateSpec, old?.spec);
    const annotated = metadata.annotations?.[CLASS_ANNOTATION];
    if (old || annotated === undefined || (ingressClassName ?? annotated) === annotated) return;
    const path = annotationPath(CLASS_ANNOTATION);
    at.as(`annotations.${CLASS_ANNOTATION}`).invalid(
      path,
      'This disagrees with spec.ingressClassName. Remove the annotation, or make them equal.',
      { fixes: [at.fixRemoving(path, false)] },
    );
  },
  warnings({ metadata, spec }, at, old) {
    const annotated = metadata.annotations?.[CLASS_ANNOTATION];
    if (!old && annotated !== undefined && spec.ingressClassName === undefined) {
      warnAboutClassAnnotation(annotated, at);
    }
  },
};
