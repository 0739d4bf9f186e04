import { dnsLabel, dnsLabelStartingWithLetter } from '../../base/formats.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import { dropGatedFields, type GatedField } from '../../rules/gated-fields.ts';
import { annotationPath, validateLabels } from '../../rules/labels.ts';
import type { Strategy } from '../../rules/strategy.ts';
import { inField } from '../../rules/within.ts';
import type { ClientIPConfig, Service, ServiceSpec } from '../../schema/generated/types.ts';
import { adviseDiscarded } from '../dropped.ts';
import { allocateIPs, type Allocation } from './allocate-ips.ts';
import { refuseClusterIP, validateClusterIPsKept } from './cluster-ips.ts';
import {
  carryOverAssignedValues,
  defaultServiceSpec,
  dropFieldsOfFormerType,
  syncClusterIPs,
} from './defaults.ts';
import {
  TRAFFIC_POLICIES,
  validateExternalAccess,
  validateExternalName,
  validateSourceRangeAnnotation,
} from './external.ts';
import { allocateNodePorts } from './node-ports.ts';
import { validatePorts } from './ports.ts';
import { allowsNodePorts, hasClusterIP, isHeadless } from './traits.ts';
import { warnAboutServiceSpec } from './warnings.ts';

const TYPES = ['ClusterIP', 'NodePort', 'LoadBalancer', 'ExternalName'];
const SESSION_AFFINITIES = ['None', 'ClientIP'];
const FIRST_DISTRIBUTIONS = ['PreferClose'];
const DISTRIBUTIONS = ['PreferClose', 'PreferSameZone', 'PreferSameNode'];
const TOPOLOGY_HINTS = 'service.kubernetes.io/topology-aware-hints';
const TOPOLOGY_MODE = 'service.kubernetes.io/topology-mode';
const SECONDS_PER_DAY = 86_400;

const GATED_FIELDS: GatedField[] = [
  { gate: 'ServiceTrafficDistribution', patterns: [['trafficDistribution']] },
];

const dropUnusedFields: Rule<ServiceSpec, ServiceSpec | undefined> = (spec, at, old) => {
  if (spec.sessionAffinity === 'None' && spec.sessionAffinityConfig) {
    if (old?.sessionAffinity !== 'ClientIP') {
      adviseDiscarded(at, ['sessionAffinityConfig'], 'unless sessionAffinity is ClientIP');
    }
    delete spec.sessionAffinityConfig;
  }
  dropGatedFields(GATED_FIELDS, spec, old, at);
  if (old) dropFieldsOfFormerType(spec, old);
};

const allocate: Rule<ServiceSpec, Allocation> = (spec, at, allocation) => {
  if (allocation.old) carryOverAssignedValues(spec, allocation.old);
  syncClusterIPs(spec, allocation.old);
  allocateIPs(spec, at, allocation);
  if (!at.hasErrorsSince(0)) allocateNodePorts(spec, at, allocation.old);
};

const validateTimeout: Rule<ClientIPConfig> = (_config, at) => {
  at.range('timeoutSeconds', 1, SECONDS_PER_DAY);
};

const validateAffinityConfig = inField('clientIP', validateTimeout);

const validateSpec: Rule<ServiceSpec, ServiceSpec | undefined> = (spec, at, old) => {
  at.oneOf('type', TYPES);
  if (allowsNodePorts(spec) && isHeadless(spec)) {
    const message = `A ${spec.type} Service cannot be headless. Remove this, or use type ClusterIP.`;
    refuseClusterIP(spec, at, 0, message);
  }
  if (!hasClusterIP(spec)) validateExternalName(spec, at);
  validatePorts(spec, at, old);
  at.field('selector', validateLabels);
  at.oneOf('sessionAffinity', SESSION_AFFINITIES);
  if (spec.sessionAffinity === 'ClientIP') {
    at.field('sessionAffinityConfig', validateAffinityConfig);
  }
  validateExternalAccess(spec, at, old);
  at.oneOf('internalTrafficPolicy', TRAFFIC_POLICIES);
  const distributions = at.gates.PreferSameTrafficDistribution
    ? DISTRIBUTIONS
    : FIRST_DISTRIBUTIONS;
  at.oneOf('trafficDistribution', distributions);
  if (old) validateClusterIPsKept(spec, at, old);
};

// Matches ValidateService and ValidateServiceUpdate.
function validateService(next: Service, at: Cursor<Service>, old?: Service): void {
  const hints = next.metadata.annotations?.[TOPOLOGY_HINTS];
  const mode = next.metadata.annotations?.[TOPOLOGY_MODE];
  if (hints !== undefined && mode !== undefined && hints !== mode) {
    at.as(`metadata.annotations[${TOPOLOGY_MODE}]`).invalid(
      annotationPath(TOPOLOGY_MODE),
      `This disagrees with ${TOPOLOGY_HINTS}. Remove that older annotation.`,
      { fixes: [at.fixRemoving(annotationPath(TOPOLOGY_HINTS), false)] },
    );
  }
  validateSourceRangeAnnotation(next, at, old);
  at.field('spec', validateSpec, old?.spec);
}

export const service: Strategy<Service> = {
  apiVersion: 'v1',
  kind: 'Service',
  nameFormat: dnsLabelStartingWithLetter,
  gatedNameFormat: { gate: 'RelaxedServiceNameValidation', format: dnsLabel },
  defaults: ({ spec }) => defaultServiceSpec(spec),
  allocate(_next, old, ranges, at) {
    at.field('spec', allocate, { old: old?.spec, ranges });
  },
  prepare(_next, old, _gates, at) {
    at.field('spec', dropUnusedFields, old?.spec);
  },
  validate: validateService,
  warnings({ metadata }, at) {
    if (metadata.annotations?.[TOPOLOGY_HINTS] !== undefined) {
      const path = annotationPath(TOPOLOGY_HINTS);
      const fix =
        TOPOLOGY_MODE in metadata.annotations
          ? at.fixRemoving(path, true)
          : at.fixRenaming(path, TOPOLOGY_MODE, true);
      const message = `This annotation is deprecated. Use ${TOPOLOGY_MODE}.`;
      at.warn(path, message, { onKey: true, fixes: [fix] });
    }
    at.field('spec', warnAboutServiceSpec);
  },
  canonicalize({ spec }) {
    if (!hasClusterIP(spec)) delete spec.internalTrafficPolicy;
  },
};
