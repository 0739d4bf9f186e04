import { childOf, itemsOf, stringAt, valueAt } from '../../core/base/json.ts';
import type { LabelSelector } from '../../core/schema/generated/types.ts';
import { droppingUnless, dropRollingUpdate, type Follower, Following } from '../../forms/edit.ts';
import { descend, type FieldRef } from '../../forms/field-ref.ts';
import { StructFields } from '../../forms/Field.tsx';
import { SelectField, TextField } from '../../forms/fields.tsx';
import { OwnFindings } from '../../forms/Findings.tsx';
import { Group, Grid, Note } from '../../forms/layout.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { Section } from '../../forms/Section.tsx';
import { SelectorEditor } from '../../forms/SelectorEditor.tsx';
import { useFormData } from '../../forms/store.ts';
import { POD_LABELS } from '../../forms/suggestions.ts';
import { usePicked } from '../../forms/use-field.ts';
import { GracePeriod, Labelled, ShareField, UpdatePolicy, useIsInPlace } from './parts.tsx';

const READY = { minReadySeconds: 'Ready for at least (s)' };
const HISTORY = { revisionHistoryLimit: 'Revisions kept' };
const PAUSED = { paused: 'Paused' };
const LIMITS = ['maxUnavailable', 'maxSurge', 'partition'];

/** The rest of the spec, after the given settings and apart from those `shown` above. */
function Rest({
  object,
  template,
  elsewhere,
  labels,
  shown = ['updateStrategy'],
}: PanelProps & { labels: Record<string, string>; shown?: string[] }) {
  const spec = object.at('spec').as();
  return (
    <>
      <Labelled of={spec} labels={labels} />
      <OwnFindings at={spec} />
      {template.path.length > 0 && <OwnFindings at={template} />}
      <StructFields
        at={spec}
        except={[...shown, ...Object.keys(labels), 'template', ...elsewhere(spec)]}
      />
    </>
  );
}

function Limits({ of, held }: { of: FieldRef; held: string }) {
  return (
    <>
      <OwnFindings at={of} />
      <ShareField at={of.at('maxUnavailable')} label="Max unavailable" />
      {of.at('maxSurge').shape && <ShareField at={of.at('maxSurge')} label="Max surge" />}
      <ShareField at={of.at('partition')} label={held} />
      <Labelled of={of} labels={PAUSED} />
    </>
  );
}

/** The strategy's other fields, such as the order in which pods are updated. */
function Order({ of, shown }: { of: FieldRef; shown: string[] }) {
  return (
    <StructFields
      at={of}
      noun="strategy field"
      except={[...shown, ...LIMITS, 'paused', 'inPlaceUpdateStrategy']}
    />
  );
}

export function CloneSetRollout(props: PanelProps) {
  const strategy = descend(props.object, ['spec', 'updateStrategy']);
  const isInPlace = useIsInPlace(strategy.at('type'));
  return (
    <>
      <UpdatePolicy at={strategy.at('type')} />
      <Limits of={strategy} held="Keep on the old version" />
      <GracePeriod of={strategy} isInPlace={isInPlace} />
      <Order of={strategy} shown={['type']} />
      <Rest
        {...props}
        labels={{ ...READY, progressDeadlineSeconds: 'Progress deadline (s)', ...HISTORY }}
      />
    </>
  );
}

function useRolling({ object }: PanelProps) {
  const strategy = descend(object, ['spec', 'updateStrategy']);
  const isRolling = usePicked(
    strategy,
    (written) =>
      childOf(written, 'type') !== 'OnDelete' || childOf(written, 'rollingUpdate') !== undefined,
  );
  const type = (
    <Following value={dropRollingUpdate}>
      <OwnFindings at={strategy} />
      <SelectField at={strategy.at('type')} label="Strategy" />
    </Following>
  );
  return { type, isRolling, rolling: strategy.at('rollingUpdate') };
}

const READINESS_GATES = ['spec', 'template', 'spec', 'readinessGates'];
const IN_PLACE_GATE = 'InPlaceUpdateReady';

/** Kruise refuses an in-place policy on a StatefulSet whose pods lack this gate. */
const addReadinessGate: Follower = (intent, written) => {
  const gates = itemsOf(valueAt(written, READINESS_GATES));
  const isNeeded = intent.op === 'set' && intent.value !== 'ReCreate';
  if (!isNeeded || gates.some((gate) => childOf(gate, 'conditionType') === IN_PLACE_GATE))
    return [];
  return [
    {
      op: 'insert',
      path: [...READINESS_GATES, gates.length],
      value: { conditionType: IN_PLACE_GATE },
    },
  ];
};

export function StatefulSetRollout(props: PanelProps) {
  const { type, isRolling, rolling } = useRolling(props);
  const isInPlace = useIsInPlace(rolling.at('podUpdatePolicy'));
  return (
    <>
      {type}
      {isRolling && (
        <>
          <Following value={addReadinessGate}>
            <UpdatePolicy at={rolling.at('podUpdatePolicy')} />
          </Following>
          <Limits of={rolling} held="Keep on the old version" />
          <GracePeriod of={rolling} isInPlace={isInPlace} />
          <Labelled of={rolling} labels={READY} />
          <Order of={rolling} shown={['podUpdatePolicy', 'minReadySeconds']} />
        </>
      )}
      <Rest
        {...props}
        labels={{ podManagementPolicy: 'Start pods', serviceName: 'Service name', ...HISTORY }}
      />
    </>
  );
}

function Only({ at, title }: { at: FieldRef; title: string }) {
  return (
    <Section title={title} at={at}>
      <SelectorEditor at={at.as<LabelSelector>()} hideLabel {...POD_LABELS} />
    </Section>
  );
}

export function DaemonSetRollout(props: PanelProps) {
  const { type, isRolling, rolling } = useRolling(props);
  return (
    <>
      {type}
      {isRolling && (
        <>
          <UpdatePolicy at={rolling.at('rollingUpdateType')} />
          <Limits of={rolling} held="Keep on the old version" />
          <Only at={rolling.at('selector')} title="Update only some nodes" />
        </>
      )}
      <Rest {...props} labels={{ ...READY, burstReplicas: 'Pods started at once', ...HISTORY }} />
    </>
  );
}

export function SidecarSetRollout(props: PanelProps) {
  const strategy = descend(props.object, ['spec', 'updateStrategy']);
  if (!strategy.shape) return <Rest {...props} labels={PAUSED} shown={[]} />;
  const choices = [
    { value: 'RollingUpdate', label: 'Update running pods in place' },
    { value: 'NotUpdate', label: 'Leave running pods as they are' },
  ];
  return (
    <>
      <SelectField
        at={strategy.at('type')}
        label="On a new image"
        width="full"
        choices={choices}
        hint="Any other change reaches only pods created from then on."
      />
      <Limits of={strategy} held="Keep on the old version" />
      <Only at={strategy.at('selector')} title="Update only some pods" />
      <Order of={strategy} shown={['type', 'selector']} />
      <Rest {...props} labels={HISTORY} />
    </>
  );
}

export function UnitedRollout(props: PanelProps) {
  const { object, template } = props;
  const partitions = descend(object, ['spec', 'updateStrategy', 'manualUpdate', 'partitions']);
  const inner = descend(object, template.path.slice(0, -1));
  const names = useFormData((form) => {
    const subsets = itemsOf(valueAt(form.written, ['spec', 'topology', 'subsets']));
    const held = Object.keys(valueAt(form.written, partitions.path) ?? {});
    return [
      ...new Set([...subsets.flatMap((subset) => stringAt(subset, ['name']) || []), ...held]),
    ];
  });
  return (
    <>
      <Group label="Keep on the old version" at={partitions}>
        {names.length === 0 && <Note>Add a subset first.</Note>}
        <Grid>
          {names.map((name) => (
            <TextField key={name} at={partitions.at(name)} label={name} placeholder="0" />
          ))}
        </Grid>
      </Group>
      {template.path.length > 0 && (
        <Section title="Each subset’s workload" at={inner} except={[template.path]}>
          <StructFields at={inner} except={['template']} />
        </Section>
      )}
      <Rest {...props} labels={HISTORY} />
    </>
  );
}

const dropFinishSettings: Follower = (intent, written) =>
  ['activeDeadlineSeconds', 'ttlSecondsAfterFinished'].flatMap((key) =>
    droppingUnless(key, (type) => type !== 'Never')(intent, written),
  );

export function BroadcastJobSettings(props: PanelProps) {
  const spec = props.object.at('spec').as();
  const [completion, failure] = [spec.at('completionPolicy'), spec.at('failurePolicy')];
  const runs = [
    { value: 'Always', label: 'Once on the present nodes' },
    { value: 'Never', label: 'Also on each node that joins' },
  ];
  return (
    <>
      <SelectField
        at={props.template.at('spec').at('restartPolicy')}
        choices={['Never', 'OnFailure']}
        required
      />
      <Following value={dropFinishSettings}>
        <SelectField at={completion.at('type')} label="Runs" width="wide" choices={runs} />
      </Following>
      <TextField
        at={completion.at('activeDeadlineSeconds')}
        label="Time limit (s)"
        placeholder="No limit"
      />
      <TextField
        at={completion.at('ttlSecondsAfterFinished')}
        label="Delete after (s)"
        placeholder="Never"
      />
      <SelectField at={failure.at('type')} label="When a pod fails" />
      <TextField at={failure.at('restartLimit')} label="Restarts allowed" placeholder="0" />
      <Rest
        {...props}
        labels={{ parallelism: 'Pods at a time', ...PAUSED }}
        shown={['completionPolicy', 'failurePolicy']}
      />
    </>
  );
}
