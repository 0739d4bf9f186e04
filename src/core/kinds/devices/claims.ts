import { dnsLabel, dnsSubdomain, labelValue, qualifiedName } from '../../base/formats.ts';
import { isEmpty } from '../../base/json.ts';
import { nameOf, repeats } from '../../base/repeats.ts';
import { byteLength } from '../../base/text.ts';
import { DEFAULT_NAMESPACE } from '../../base/well-known.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import { dropGatedFields, type GatedField } from '../../rules/gated-fields.ts';
import { validateAnnotations, validateLabels } from '../../rules/labels.ts';
import type { KubernetesObject, Strategy } from '../../rules/strategy.ts';
import type * as Api from '../../schema/generated/types.ts';
import { validateDriverName } from '../../pod/volumes/sources.ts';
import { atMost, MOST_ITEMS, validateConfiguration, validateSelectors } from './selectors.ts';

type Wish = Omit<Api.DeviceSubRequest, 'name'>;
type Names = ReadonlySet<string>;

const wishesOf = ({ exactly, firstAvailable = [] }: Api.DeviceRequest): Wish[] =>
  exactly ? [exactly, ...firstAvailable] : firstAvailable;

function defaultClaim(spec: Api.ResourceClaimSpec | undefined): void {
  for (const wish of spec?.devices?.requests?.flatMap(wishesOf) ?? []) {
    wish.allocationMode ??= 'ExactCount';
    if (wish.allocationMode === 'ExactCount') wish.count ??= 1;
    for (const toleration of wish.tolerations ?? []) toleration.operator ??= 'Equal';
  }
}

const validateToleration: Rule<Api.DeviceToleration> = ({ operator, value }, at) => {
  at.format('key', qualifiedName);
  at.oneOf('operator', ['Equal', 'Exists']);
  if (operator === 'Exists' && value)
    at.invalid('value', 'Exists takes no value. Remove it, or use Equal.');
  if (operator === 'Equal') at.format('value', labelValue);
  at.oneOf('effect', ['NoExecute', 'NoSchedule']);
};

const validateWish: Rule<Wish> = ({ allocationMode, count }, at) => {
  at.filled('deviceClassName', 'Name the DeviceClass.', dnsSubdomain);
  at.field('selectors', validateSelectors);
  at.oneOf('allocationMode', ['All', 'ExactCount']);
  if (allocationMode === 'All' && count) at.invalid('count', 'All takes no count. Remove it.');
  if (allocationMode === 'ExactCount') at.range('count', 1);
  at.each('tolerations', validateToleration);
};

function uniquelyNamed<T extends { name?: string }>(most: number, rule: Rule<T>): Rule<T[]> {
  const validateItems = atMost<T, void>(most, (item, at) => {
    at.check(['name'], nameOf(item), dnsLabel);
    rule(item, at);
  });
  return (list, at) => {
    validateItems(list, at);
    for (const index of repeats(list, nameOf))
      at.duplicate([index, 'name'], 'Another request has this name. Choose a new one.');
  };
}

const validateAlternatives = uniquelyNamed<Api.DeviceSubRequest>(8, validateWish);

const validateRequests = uniquelyNamed<Api.DeviceRequest>(
  MOST_ITEMS,
  ({ exactly, firstAvailable }, at) => {
    const message = 'Give either exactly or firstAvailable.';
    if (!exactly && !firstAvailable?.length) at.required(HERE, message);
    else if (exactly && firstAvailable?.length) at.invalid(HERE, message);
    at.field('exactly', validateWish);
    at.field('firstAvailable', validateAlternatives);
  },
);

const validateRequestName: Rule<string, Names> = (name, at, names) => {
  const fault = name.split('/').map(dnsLabel).find(Boolean);
  if (fault || !names.has(name))
    at.invalid(HERE, fault ?? 'Name one of this claim’s requests, or request/subrequest.');
};

const validateRequestNames: Rule<string[], Names> = (list, at, names) => {
  atMost<string, Names>(MOST_ITEMS, validateRequestName)(list, at, names);
  for (const index of repeats(list, String))
    at.duplicate(index, 'This is listed already. Remove it.');
};

// Matches validateFullyQualifiedName.
const validateAttribute: Rule<string> = (text, at) => {
  const message = 'Write the driver’s domain and a name, as in gpu.example.com/model.';
  const parts = text.split('/');
  const [domain = '', name = ''] = parts.length === 1 ? ['', text] : parts;
  if (parts.length > 2) return;
  if (!name) at.required(HERE, message);
  if (parts.length === 2) validateDriverName(domain, at);
  if (byteLength(name) > 32) at.tooLong(HERE, 'An attribute’s name has at most 32 characters.');
  if (text && (parts.length === 1 || (name && !/^[a-z_]\w*$/i.test(name))))
    at.invalid(HERE, message);
};

const validateConstraints = atMost<Api.DeviceConstraint, Names>(
  MOST_ITEMS,
  (constraint, at, names) => {
    at.field('requests', validateRequestNames, names);
    if (constraint.matchAttribute !== undefined) at.field('matchAttribute', validateAttribute);
    else if (constraint.distinctAttribute !== undefined)
      at.field('distinctAttribute', validateAttribute);
    else at.required('matchAttribute', 'Name the attribute that the devices must share.');
  },
);

const validateConfigurations = atMost<Api.DeviceClaimConfiguration, Names>(
  MOST_ITEMS,
  (config, at, names) => {
    at.field('requests', validateRequestNames, names);
    validateConfiguration(config, at);
  },
);

const validateDevices: Rule<Api.DeviceClaim> = ({ requests = [] }, at) => {
  const lastOfEachName = new Map(requests.map((request) => [request.name, request]));
  const names = new Set(
    [...lastOfEachName.values()].flatMap(({ name, firstAvailable = [] }) => [
      name,
      ...firstAvailable.map((one) => `${name}/${nameOf(one)}`),
    ]),
  );
  at.field('requests', validateRequests);
  at.field('constraints', validateConstraints, names);
  at.field('config', validateConfigurations, names);
};

const validateClaim: Rule<Api.ResourceClaimSpec> = (_spec, at) =>
  at.field('devices', validateDevices);

/** The server asks the namespace for a label, which `default` is taken to lack. */
function validateAdminAccess(
  { metadata }: KubernetesObject,
  spec: Api.ResourceClaimSpec | undefined,
  path: string[],
  at: Cursor<KubernetesObject>,
): void {
  const index = spec?.devices?.requests?.findIndex(({ exactly }) => exactly?.adminAccess) ?? -1;
  if (index < 0) return;
  const where = [...path, 'devices', 'requests', index, 'exactly', 'adminAccess'];
  const message =
    'This needs a namespace with the label resource.kubernetes.io/admin-access: "true".';
  if (metadata.namespace !== DEFAULT_NAMESPACE)
    at.report('unchecked', 'NamespaceLabel', where, message);
  else at.as(`spec.devices.requests[${index}].adminAccess`).forbidden(where, message);
}

const gatedUnder = (...path: string[]): GatedField[] => {
  const requests = [...path, 'devices', 'requests', '*'];
  const patterns = [
    [...requests, 'exactly', 'capacity'],
    [...requests, 'firstAvailable', '*', 'capacity'],
  ];
  return [{ gate: 'DRAConsumableCapacity', patterns }];
};

const [CLAIM_GATED, TEMPLATE_GATED] = [gatedUnder('spec'), gatedUnder('spec', 'spec')];

export const resourceClaim: Strategy<Api.ResourceV1ResourceClaim> = {
  apiVersion: 'resource.k8s.io/v1',
  kind: 'ResourceClaim',
  nameFormat: dnsSubdomain,
  defaults: ({ spec }) => defaultClaim(spec),
  prepare: (next, old, _gates, at) => dropGatedFields(CLAIM_GATED, next, old, at),
  validate(next, at, old) {
    if (old) at.immutable('spec', old.spec);
    else validateAdminAccess(next, next.spec, ['spec'], at);
    at.field('spec', validateClaim);
  },
};

const validateTemplateMetadata: Rule<Api.ObjectMeta> = (metadata, at) => {
  at.field('labels', validateLabels);
  at.field('annotations', validateAnnotations);
  for (const [key, value] of Object.entries(metadata)) {
    if (key !== 'labels' && key !== 'annotations' && !isEmpty(value))
      at.as(key === 'uid' ? 'uID' : key).forbidden(
        [key],
        'A claim’s template takes only labels and annotations. Remove this.',
        {
          onKey: true,
        },
      );
  }
};

export const resourceClaimTemplate: Strategy<Api.ResourceClaimTemplate> = {
  apiVersion: 'resource.k8s.io/v1',
  kind: 'ResourceClaimTemplate',
  nameFormat: dnsSubdomain,
  defaults: ({ spec }) => defaultClaim(spec?.spec),
  prepare: (next, old, _gates, at) => dropGatedFields(TEMPLATE_GATED, next, old, at),
  validate(next, at, old) {
    if (old) at.immutable('spec', old.spec);
    else validateAdminAccess(next, next.spec?.spec, ['spec', 'spec'], at);
    at.field('spec', (_spec, inSpec) => {
      inSpec.field('metadata', validateTemplateMetadata);
      inSpec.field('spec', validateClaim);
    });
  },
};
