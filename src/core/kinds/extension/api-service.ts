import { dnsLabelStartingWithLetter, dnsSubdomain, pathSegment } from '../../base/formats.ts';
import type { Rule } from '../../rules/cursor.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type * as Api from '../../schema/generated/types.ts';

const validateService: Rule<Api.ApiregistrationV1ServiceReference> = (_service, at) => {
  at.filled('namespace', 'Give the namespace of the Service.');
  at.filled('name', 'Name the Service that serves this API.');
  at.range('port', 1, 65535);
};

// Matches ValidateAPIService.
const validateSpec: Rule<Api.APIServiceSpec> = (spec, at) => {
  const { group, version = '' } = spec;
  if (group || version !== 'v1')
    at.filled('group', 'Name the API group. Only v1 has none.', dnsSubdomain);
  at.check('version', version, dnsLabelStartingWithLetter);
  at.range('groupPriorityMinimum', 1, 20_000);
  at.range('versionPriority', 1, 1000);
  at.field('service', validateService);
  const local = 'With no service the API is the server’s own, and this has no use. Remove it.';
  if (!spec.service && spec.caBundle) at.invalid('caBundle', local);
  if (spec.insecureSkipTLSVerify && (!spec.service || spec.caBundle))
    at.invalid('insecureSkipTLSVerify', spec.service ? 'Give either this or a caBundle.' : local);
};

export const apiService: Strategy<Api.APIService> = {
  apiVersion: 'apiregistration.k8s.io/v1',
  kind: 'APIService',
  nameFormat: pathSegment,
  freeFinalizers: true,
  defaults({ spec }) {
    if (spec?.service) spec.service.port ??= 443;
  },
  validate({ metadata: { name, generateName }, spec }, at) {
    const wanted = `${spec.version ?? ''}.${spec.group ?? ''}`;
    const message = `An APIService is named after its version and group: ${wanted}.`;
    if (generateName && generateName !== wanted) at.invalid(['metadata', 'generateName'], message);
    if (name && name !== wanted)
      at.invalid(['metadata', 'name'], message, {
        fixes: [at.fixTo(['metadata', 'name'], wanted, false)],
      });
    at.field('spec', validateSpec);
  },
};
