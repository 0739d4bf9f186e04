import { itemsAt, stringAt, valueAt } from '../../core/base/json.ts';
import { count } from '../../core/base/wording.ts';
import { freeName, nameIn } from '../../core/compose/names.ts';
import { replicasBySubset } from '../../core/scheduling/replicas.ts';
import type { LabelSelectorRequirement } from '../../core/schema/generated/types.ts';
import { SUBSETS } from '../../core/admission/kruise/extension.ts';
import { descend, type FieldRef } from '../../forms/binding/field-ref.ts';
import { LabelledFields, StructFields } from '../../forms/controls/Field.tsx';
import { SelectField, TextField } from '../../forms/controls/fields.tsx';
import { OwnFindings } from '../../forms/controls/Findings.tsx';
import { Note, Row } from '../../forms/controls/layout.tsx';
import { ListEditor, type Card, type NewItem } from '../../forms/controls/ListEditor.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { NODE_CONDITION_FIELDS } from '../../forms/scheduling/NodeAffinityEditor.tsx';
import { TolerationsEditor } from '../../forms/scheduling/TolerationsEditor.tsx';
import { RequirementFields } from '../../forms/controls/SelectorEditor.tsx';
import { useForm } from '../../forms/binding/store.ts';
import { usePicked } from '../../forms/binding/use-field.ts';
import { textOf } from '../../forms/binding/values.ts';

const CONDITIONS = ['nodeSelectorTerm', 'matchExpressions'];
const SHOWN = ['name', 'replicas', 'minReplicas', 'maxReplicas', 'nodeSelectorTerm', 'tolerations'];

const CARD: Card = {
  title: nameIn,
  summary: (subset) =>
    itemsAt(subset, CONDITIONS)
      .flatMap((condition) => itemsAt(condition, ['values']).map(textOf))
      .join(', '),
};

const NEW_SUBSET: NewItem[] = [
  { value: (subsets) => ({ name: freeName('subset', subsets.map(nameIn)) }) },
];

const SCHEDULING = [
  { value: 'Fixed', label: 'Wait in their subset' },
  { value: 'Adaptive', label: 'Move to the next subset' },
];

const ADAPTIVE = {
  rescheduleCriticalSeconds: 'Move after (s)',
  unschedulableDuration: 'Skip the subset for (s)',
  reserveUnschedulablePods: 'Move back later',
};

function Subset({ at }: { at: FieldRef }) {
  const term = at.at('nodeSelectorTerm');
  return (
    <>
      <Row>
        <TextField at={at.at('name')} label="Subset name" />
        <TextField at={at.at('replicas')} label="Pods" width="narrow" placeholder="Share" />
        {at.at('minReplicas').shape && (
          <>
            <TextField at={at.at('minReplicas')} label="At least" width="narrow" />
            <TextField at={at.at('maxReplicas')} label="At most" width="narrow" />
          </>
        )}
      </Row>
      <ListEditor
        at={term.at('matchExpressions').as<LabelSelectorRequirement[]>()}
        label="Runs on nodes where"
        noun="condition"
        add={[{ value: { key: '', operator: 'In' } }]}
      >
        {(condition) => <RequirementFields at={condition} {...NODE_CONDITION_FIELDS} />}
      </ListEditor>
      <StructFields at={term} except={['matchExpressions']} withoutMenu />
      <TolerationsEditor at={at.at('tolerations')} />
      <StructFields at={at} except={SHOWN} />
    </>
  );
}

function Distribution() {
  const sentence = useForm(({ written: { spec } }) => {
    const subsets = itemsAt(spec, SUBSETS.slice(1));
    const shares = replicasBySubset(spec, subsets).map(
      (pods, index) => `${nameIn(subsets[index]) ?? 'A subset'} gets ${count(pods, 'pod')}`,
    );
    return shares.length > 0
      ? `${shares.slice(0, 12).join(', ')}${shares.length > 12 ? '…' : '.'}`
      : 'Each subset is a group of nodes, such as a zone, that gets a share of the pods.';
  });
  return <Note>{sentence}</Note>;
}

export function Subsets({ object }: PanelProps) {
  const schedule = descend(object, ['spec', 'topology', 'scheduleStrategy']);
  const isAdaptive = usePicked(
    schedule,
    (written) =>
      stringAt(written, ['type']) === 'Adaptive' || valueAt(written, ['adaptive']) !== undefined,
  );
  return (
    <>
      <Distribution />
      <ListEditor
        at={descend<unknown[]>(object, SUBSETS)}
        hideLabel
        noun="subset"
        add={NEW_SUBSET}
        card={CARD}
        ordered
      >
        {(subset) => <Subset at={subset} />}
      </ListEditor>
      <OwnFindings at={schedule} />
      {schedule.shape && (
        <SelectField
          at={schedule.at('type')}
          label="Pods that fit no node"
          width="wide"
          choices={SCHEDULING}
          placeholder="Wait in their subset"
        />
      )}
      {isAdaptive && <LabelledFields of={schedule.at('adaptive')} labels={ADAPTIVE} />}
    </>
  );
}
