import { childOf, type Json, type JsonObject, keysOf, stringAt } from '../../core/base/json.ts';
import { SCALABLE_KINDS } from '../../core/schema/kinds.ts';
import type {
  HorizontalPodAutoscaler,
  MetricSpec,
  MetricTarget,
} from '../../core/schema/generated/types.ts';
import { Following } from '../../forms/binding/edit.ts';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import { Field, StructFields } from '../../forms/controls/Field.tsx';
import { SelectField, TextField } from '../../forms/controls/fields.tsx';
import { droppingUnless, together, withApiVersion } from '../../forms/binding/followers.ts';
import { capitalize } from '../../forms/labels.ts';
import { Row } from '../../forms/controls/layout.tsx';
import { ListEditor, type NewItem } from '../../forms/controls/ListEditor.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { namesOf } from '../../forms/controls/suggestions.ts';
import { usePicked } from '../../forms/binding/use-field.ts';
import { textOf } from '../../forms/binding/values.ts';

const TARGETS = [
  {
    value: 'Utilization',
    label: 'Share of requests',
    key: 'averageUtilization',
    amount: 'Percent',
  },
  { value: 'AverageValue', label: 'Average per pod', key: 'averageValue', amount: 'Amount' },
  { value: 'Value', label: 'Total', key: 'value', amount: 'Amount' },
] as const;

/** Each type of target has its own key for the amount, and allows no other. */
const dropOtherAmounts = together(
  ...TARGETS.map(({ value, key }) => droppingUnless([key], (type) => type === value)),
);

const followKind = withApiVersion(() => SCALABLE_KINDS);

function metric(label: string, key: string, source: JsonObject): NewItem {
  return { label, value: { type: capitalize(key), [key]: source } };
}

const share = { type: 'Utilization', averageUtilization: 80 };
const custom = { metric: { name: '' }, target: { type: 'AverageValue', averageValue: 100 } };
const NEW_METRICS = [
  metric('CPU', 'resource', { name: 'cpu', target: share }),
  metric('Memory', 'resource', { name: 'memory', target: share }),
  metric('One container’s resource', 'containerResource', {
    name: 'cpu',
    container: '',
    target: share,
  }),
  metric('A metric of the pods', 'pods', custom),
  metric('A metric of another object', 'object', {
    describedObject: { kind: '', name: '' },
    ...custom,
  }),
  metric('An external metric', 'external', custom),
];

const sourceKey = (spec: Json | undefined) => keysOf(spec).find((key) => key !== 'type');
const sourceOf = (spec: Json | undefined) => childOf(spec, sourceKey(spec) ?? '');

function describeTarget(spec: Json | undefined): string {
  const target = childOf(sourceOf(spec), 'target');
  const type = TARGETS.find(({ value }) => value === childOf(target, 'type'));
  if (!type) return '';
  return `${type.label}: ${textOf(childOf(target, type.key))}${type.amount === 'Percent' ? '%' : ''}`;
}

function Metric({ at }: { at: FieldRef<MetricSpec> }) {
  const key = usePicked(at, sourceKey);
  const source = at.as().at(key ?? 'resource');
  const target = source.at('target').as<MetricTarget>();
  const type = usePicked(target.at('type'), (written) =>
    TARGETS.find(({ value }) => value === written),
  );
  if (!source.shape) return <StructFields at={at} />;
  const isResource = source.at('name').shape !== undefined;
  return (
    <>
      {isResource ? (
        <TextField at={source.at('name')} label="Resource" suggestions={['cpu', 'memory']} />
      ) : (
        <TextField at={source.at('metric').at('name')} label="Metric" />
      )}
      <Following value={dropOtherAmounts}>
        <SelectField at={target.at('type')} label="Target" choices={TARGETS} width="normal" />
      </Following>
      {type && <TextField at={target.at(type.key)} label={type.amount} />}
      <StructFields at={source} except={['name', 'metric', 'target']} />
      {!isResource && (
        <StructFields at={source.at('metric')} except={['name']} noun="metric field" />
      )}
    </>
  );
}

export function AutoscalerPanel({ object }: PanelProps) {
  const spec = object.as<HorizontalPodAutoscaler>().at('spec');
  const target = spec.at('scaleTargetRef');
  const kind = usePicked(target.at('kind'), textOf);
  return (
    <>
      <Row>
        <Following value={followKind}>
          <TextField
            at={target.at('kind')}
            label="Scales a"
            suggestions={[...new Set(SCALABLE_KINDS.map((one) => one.kind))]}
          />
        </Following>
        <TextField at={target.at('name')} label="Named" suggestions={namesOf(kind)} />
        <TextField at={target.at('apiVersion')} />
      </Row>
      <Row>
        <Field at={spec.at('minReplicas')} />
        <Field at={spec.at('maxReplicas')} />
      </Row>
      {spec.at('metrics').shape ? (
        <ListEditor
          at={spec.at('metrics')}
          noun="metric"
          add={NEW_METRICS}
          card={{
            title: (one) =>
              stringAt(sourceOf(one), ['name']) ?? stringAt(sourceOf(one), ['metric', 'name']),
            summary: describeTarget,
          }}
        >
          {(one) => <Metric at={one} />}
        </ListEditor>
      ) : (
        <Field at={spec.as().at('targetCPUUtilizationPercentage')} label="CPU target (%)" />
      )}
      <StructFields
        at={spec}
        except={[
          'scaleTargetRef',
          'minReplicas',
          'maxReplicas',
          'metrics',
          'targetCPUUtilizationPercentage',
        ]}
      />
    </>
  );
}
