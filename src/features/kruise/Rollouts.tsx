import { childOf, itemsAt, keysOf, stringAt, valueAt } from '../../core/base/json.ts';
import type { LabelSelector } from '../../core/schema/generated/types.ts';
import { SUBSETS } from '../../core/admission/kruise/extension.ts';
import { type Follower, Following } from '../../forms/binding/edit.ts';
import { descend, type FieldRef } from '../../forms/binding/field-ref.ts';
import { type FieldLabels, LabelledFields, StructFields } from '../../forms/controls/Field.tsx';
import { SelectField, TextField } from '../../forms/controls/fields.tsx';
import { OwnFindings } from '../../forms/controls/Findings.tsx';
import { droppingUnless } from '../../forms/binding/followers.ts';
import { appending } from '../../forms/binding/intents.ts';
import { Group, Grid, Note } from '../../forms/controls/layout.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { READY, RestOfSpec } from '../../forms/RestOfSpec.tsx';
import { Section } from '../../forms/controls/Section.tsx';
import { SelectorEditor } from '../../forms/controls/SelectorEditor.tsx';
import { useFormData } from '../../forms/binding/store.ts';
import { POD_LABELS } from '../../forms/controls/suggestions.ts';
import { UpdateStrategy } from '../../forms/UpdateStrategy.tsx';
import { GracePeriod, ShareField, UpdatePolicy, useIsInPlace } from './parts.tsx';

const PAUSED = { paused: 'Paused' };
const LIMITS = ['maxUnavailable', 'maxSurge', 'partition'];

const strategyOf = ({ object }: PanelProps) => descend(object, ['spec', 'updateStrategy']);

function Limits({ of }: { of: FieldRef }) {
  return (
    <>
      <OwnFindings at={of} />
      <ShareField of={of} limit="maxUnavailable" label="Max unavailable" />
      <ShareField of={of} limit="maxSurge" label="Max surge" />
      <ShareField of={of} limit="partition" label="Keep on the old version" />
      <LabelledFields of={of} labels={PAUSED} />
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
  const strategy = strategyOf(props);
  const isInPlace = useIsInPlace(strategy.at('type'));
  return (
    <>
      <UpdatePolicy at={strategy.at('type')} />
      <Limits of={strategy} />
      <GracePeriod of={strategy} isInPlace={isInPlace} />
      <Order of={strategy} shown={['type']} />
      <RestOfSpec {...props} />
    </>
  );
}

const READINESS_GATES = ['spec', 'template', 'spec', 'readinessGates'];
const IN_PLACE_GATE = 'InPlaceUpdateReady';

/** Kruise refuses an in-place policy on a StatefulSet whose pods lack this gate. */
const addReadinessGate: Follower = (intent, written) => {
  const gates = itemsAt(written, READINESS_GATES);
  const isNeeded = intent.op === 'set' && intent.value !== 'ReCreate';
  const hasGate = gates.some((gate) => childOf(gate, 'conditionType') === IN_PLACE_GATE);
  if (!isNeeded || hasGate) return [];
  return [appending({ path: READINESS_GATES }, written, { conditionType: IN_PLACE_GATE })];
};

export function StatefulSetRollout(props: PanelProps) {
  const strategy = strategyOf(props);
  const rolling = strategy.at('rollingUpdate');
  const isInPlace = useIsInPlace(rolling.at('podUpdatePolicy'));
  return (
    <>
      <UpdateStrategy at={strategy}>
        <Following value={addReadinessGate}>
          <UpdatePolicy at={rolling.at('podUpdatePolicy')} />
        </Following>
        <Limits of={rolling} />
        <GracePeriod of={rolling} isInPlace={isInPlace} />
        <LabelledFields of={rolling} labels={READY} />
        <Order of={rolling} shown={['podUpdatePolicy', 'minReadySeconds']} />
      </UpdateStrategy>
      <RestOfSpec {...props} />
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
  const strategy = strategyOf(props);
  const rolling = strategy.at('rollingUpdate');
  return (
    <>
      <UpdateStrategy at={strategy}>
        <UpdatePolicy at={rolling.at('rollingUpdateType')} />
        <Limits of={rolling} />
        <Only at={rolling.at('selector')} title="Update only some nodes" />
      </UpdateStrategy>
      <RestOfSpec {...props} />
    </>
  );
}

export function SidecarSetRollout(props: PanelProps) {
  const strategy = strategyOf(props);
  if (!strategy.shape) return <RestOfSpec {...props} shown={[]} />;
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
      <Limits of={strategy} />
      <Only at={strategy.at('selector')} title="Update only some pods" />
      <Order of={strategy} shown={['type', 'selector']} />
      <RestOfSpec {...props} />
    </>
  );
}

export function UnitedRollout(props: PanelProps) {
  const { object, template } = props;
  const partitions = descend(object, ['spec', 'updateStrategy', 'manualUpdate', 'partitions']);
  const inner = descend(object, template.path.slice(0, -1));
  const names = useFormData((form) => {
    const subsets = itemsAt(form.written, SUBSETS);
    const held = keysOf(valueAt(form.written, partitions.path));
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
      <RestOfSpec {...props} />
    </>
  );
}

const ON_FINISH: FieldLabels = {
  activeDeadlineSeconds: 'Time limit (s)',
  ttlSecondsAfterFinished: ['Delete after (s)', 'Never'],
};

const dropFinishSettings = droppingUnless(Object.keys(ON_FINISH), (type) => type !== 'Never');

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
      <LabelledFields of={completion} labels={ON_FINISH} />
      <SelectField at={failure.at('type')} label="When a pod fails" />
      <TextField at={failure.at('restartLimit')} label="Restarts allowed" placeholder="0" />
      <RestOfSpec {...props} shown={['completionPolicy', 'failurePolicy']} />
    </>
  );
}
