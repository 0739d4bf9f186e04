// The JSON in which autoscaling/v1 keeps the metrics and the behavior of autoscaling/v2.
import { childOf, isObject, type Json, type JsonObject } from '../../base/json.ts';
import { builtInSchema } from '../../schema/built-in.ts';
import { decode } from '../../schema/decode.ts';
import type * as api from '../../schema/generated/types.ts';
import { childShape, type Shape } from '../../schema/shape.ts';
import { createSchema } from '../../schema/table.ts';

const NAME = 'string always';
const SELECTOR = 'LabelSelector';
const USAGE = {
  name: NAME,
  targetAverageUtilization: 'int32 pointer',
  targetAverageValue: 'quantity pointer',
};

/** Fields are in the order in which the server writes them. */
const SETTINGS = createSchema(
  {
    kinds: { 'v1 Settings': 'Settings' },
    types: {
      Settings: { metrics: '[]Metric', behavior: 'Behavior' },
      Metric: {
        type: NAME,
        object: 'OfObject',
        pods: 'OfPods',
        resource: 'OfResource',
        containerResource: 'OfContainer',
        external: 'External',
      },
      OfObject: {
        target: 'Target always',
        metricName: NAME,
        targetValue: 'quantity always',
        selector: SELECTOR,
        averageValue: 'quantity pointer',
      },
      OfPods: { metricName: NAME, targetAverageValue: 'quantity always', selector: SELECTOR },
      OfResource: USAGE,
      OfContainer: { ...USAGE, container: NAME },
      External: {
        metricName: NAME,
        metricSelector: SELECTOR,
        targetValue: 'quantity pointer',
        targetAverageValue: 'quantity pointer',
      },
      Target: { kind: NAME, name: NAME, apiVersion: 'string' },
      LabelSelector: { matchLabels: '{}string', matchExpressions: '[]Requirement' },
      Requirement: { key: NAME, operator: NAME, values: '[]string' },
      Behavior: { scaleUp: 'Rules', scaleDown: 'Rules' },
      Rules: {
        stabilizationWindowSeconds: 'int32 pointer',
        selectPolicy: 'string pointer',
        policies: '[]Policy',
        tolerance: 'quantity pointer',
      },
      Policy: { type: NAME, value: 'int32 always', periodSeconds: 'int32 always' },
    },
  },
  builtInSchema,
).shape('Settings');

type MetricFields = {
  name?: string;
  container?: string;
  metricName?: string;
  target?: api.CrossVersionObjectReference;
  targetAverageUtilization?: number;
  targetValue?: string;
  targetAverageValue?: string;
  averageValue?: string;
};
const SOURCES = ['object', 'pods', 'resource', 'containerResource', 'external'] as const;
export type OldMetric = { type: string } & { [Key in (typeof SOURCES)[number]]?: MetricFields };
export type Settings = { metrics?: OldMetric[]; behavior?: api.HorizontalPodAutoscalerBehavior };

/** The server writes a behavior with Go's own field names, which start with a capital. */
const withInitial = (key: string, isUpper: boolean) =>
  key.replace(/^./, (first) => (isUpper ? first.toUpperCase() : first.toLowerCase()));

function lowerKeys(_key: string, value: Json): Json {
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, one]) => [withInitial(key, false), one]),
  );
}

/** Takes annotations that are JSON. Nothing if they have a field or a type that we do not know. */
export function readSettings(metrics = 'null', behavior = 'null'): Settings | undefined {
  const written: JsonObject = {
    metrics: JSON.parse(metrics),
    behavior: JSON.parse(behavior, lowerKeys),
  };
  const decoded = SETTINGS.type === 'struct' ? decode(written, SETTINGS) : undefined;
  return decoded?.faults.length === 0 ? decoded.object : undefined;
}

function inOrder(
  value: Json | undefined,
  shape: Shape | undefined,
  asGo: boolean,
): Json | undefined {
  if (Array.isArray(value))
    return value.map((item) => inOrder(item, childShape(shape, 0), asGo) ?? null);
  if (!isObject(value)) return asGo ? (value ?? null) : value;
  const keys = shape?.type === 'struct' ? [...shape.fields.keys()] : Object.keys(value).sort();
  return Object.fromEntries(
    keys.map((key) => [
      asGo ? withInitial(key, true) : key,
      inOrder(value[key], childShape(shape, key), asGo),
    ]),
  );
}

export const writeSetting = (settings: Settings, key: keyof Settings) =>
  JSON.stringify(inOrder(childOf(settings, key), childShape(SETTINGS, key), key === 'behavior'));

function converted(source: MetricFields) {
  const { name = '', container = '', metricName = '', target = { kind: '', name: '' } } = source;
  const {
    targetAverageUtilization: averageUtilization,
    targetValue: value,
    targetAverageValue,
  } = source;
  const averageValue = source.averageValue ?? targetAverageValue;
  const amounts = { type: 'Value', averageUtilization, averageValue, value };
  return {
    name,
    container,
    metric: { name: metricName },
    describedObject: target,
    target: amounts,
  };
}

/** As far as validation reads it. */
export function asVersion2(metric: OldMetric): api.MetricSpec {
  const spec: api.MetricSpec = { type: metric.type };
  for (const key of SOURCES) if (metric[key]) spec[key] = converted(metric[key]);
  return spec;
}
