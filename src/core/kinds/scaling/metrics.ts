import { dnsLabel, pathSegment } from '../../base/formats.ts';
import { quantityOf } from '../../base/quantity.ts';
import { containerResourceName } from '../../pod/resources/names.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import type {
  ContainerResourceMetricSource,
  CrossVersionObjectReference,
  ExternalMetricSource,
  MetricIdentifier,
  MetricSpec,
  MetricTarget,
  ObjectMetricSource,
  PodsMetricSource,
  ResourceMetricSource,
} from '../../schema/generated/types.ts';
import { validateReference } from '../references.ts';

/** Each type of metric and the field that describes it, in the order in which the server looks. */
const SOURCES = [
  { type: 'Object', key: 'object' },
  { type: 'External', key: 'external' },
  { type: 'Pods', key: 'pods' },
  { type: 'Resource', key: 'resource' },
  { type: 'ContainerResource', key: 'containerResource' },
] as const;
const METRIC_TYPES = SOURCES.map(({ type }) => type);
const AMOUNTS = ['value', 'averageValue'] as const;
const TARGET_TYPES = ['Utilization', 'Value', 'AverageValue'];

export const hasBadApiVersion = (reference: CrossVersionObjectReference | undefined) =>
  /\/.*\//s.test(reference?.apiVersion ?? '');

const validateTarget: Rule<MetricTarget> = (target, at) => {
  if (!TARGET_TYPES.includes(target.type)) {
    at.noChoice('FieldValueInvalid', 'type', target.type, TARGET_TYPES);
    if (!target.type) at.required('type', 'Give the target a type.', { echoOf: at.pathTo('type') });
  }
  for (const key of AMOUNTS) {
    if (target[key] && quantityOf(target[key]).nanos <= 0n) at.invalid(key, 'Use more than zero.');
  }
  at.range('averageUtilization', 1);
};

const validateIdentifier: Rule<MetricIdentifier> = (_metric, at) => {
  at.filled('name', 'Name the metric.', pathSegment);
};

const validateDescribed: Rule<CrossVersionObjectReference, boolean> = (
  object,
  at,
  checksVersion,
) => {
  validateReference(object, at);
  if (checksVersion && hasBadApiVersion(object)) {
    at.invalid('apiVersion', 'Use a version or a group and version, such as v1 or apps/v1.');
  }
};

const validateCustomMetric: Rule<ExternalMetricSource> = ({ target }, at) => {
  at.field('metric', validateIdentifier);
  at.field('target', validateTarget);
  if (!target.value && !target.averageValue) {
    at.required(['target', 'averageValue'], 'Give the target a value or an averageValue.');
  }
};

const validateObject: Rule<ObjectMetricSource, boolean> = (source, at, checksVersion) => {
  at.field('describedObject', validateDescribed, checksVersion);
  validateCustomMetric(source, at);
};

const validateExternal: Rule<ExternalMetricSource> = (source, at) => {
  validateCustomMetric(source, at);
  if (source.target.value && source.target.averageValue) {
    at.forbidden(['target', 'value'], 'Keep either value or averageValue, not both.');
  }
};

const validatePods: Rule<PodsMetricSource> = ({ target }, at) => {
  at.field('metric', validateIdentifier);
  at.field('target', validateTarget);
  if (!target.averageValue) at.required(['target', 'averageValue'], 'Give an averageValue.');
};

const validateResource: Rule<ResourceMetricSource> = ({ name, target }, at) => {
  if (!name) at.required('name', 'Name the resource, such as cpu or memory.');
  at.field('target', validateTarget);
  if (target.averageUtilization === undefined && !target.averageValue) {
    const message = 'Give the target an averageUtilization or an averageValue.';
    at.required(['target', 'averageUtilization'], message);
  } else if (target.averageUtilization !== undefined && target.averageValue) {
    const message = 'Keep either averageUtilization or averageValue, not both.';
    at.forbidden(['target', 'averageValue'], message);
  }
};

const validateContainerResource: Rule<ContainerResourceMetricSource> = (source, at) => {
  validateResource(source, at);
  if (source.name) at.format('name', containerResourceName);
  at.filled('container', 'Name the container to measure.', dnsLabel);
};

function validateFirstSource(metric: MetricSpec, at: Cursor<MetricSpec>, checksVersion: boolean) {
  if (metric.object) at.field('object', validateObject, checksVersion);
  else if (metric.external) at.field('external', validateExternal);
  else if (metric.pods) at.field('pods', validatePods);
  else if (metric.resource) at.field('resource', validateResource);
  else at.field('containerResource', validateContainerResource);
}

const sourcesIn = (metric: MetricSpec) => SOURCES.filter(({ key }) => metric[key]);

/** Matches validateMetricSpec. */
export const validateMetric: Rule<MetricSpec, boolean> = (metric, at, checksVersion) => {
  at.oneOf('type', METRIC_TYPES);
  if (!metric.type) at.required('type', 'Give the metric a type.', { echoOf: at.pathTo('type') });
  validateFirstSource(metric, at, checksVersion);

  for (const { type, key } of SOURCES) {
    if (type === metric.type && !metric[key]) {
      const fixes = sourcesIn(metric).map((source) => at.fixTo('type', source.type, false));
      at.as(key).required('type', `A metric of type ${type} is described in ${key}.`, { fixes });
    } else if (type !== metric.type && metric[key] && sourcesIn(metric).length > 1) {
      const message = `This is for type ${type}. Remove it, or give it a metric of its own.`;
      at.forbidden(key, message, { onKey: true, fixes: [at.fixRemoving(key, false)] });
    }
  }
};
