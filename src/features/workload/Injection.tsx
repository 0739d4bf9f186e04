import { childOf, stringAt } from '../../core/base/json.ts';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import { Field, StructFields } from '../../forms/controls/Field.tsx';
import { SelectField, TextField } from '../../forms/controls/fields.tsx';
import { ListEditor } from '../../forms/controls/ListEditor.tsx';
import { Section } from '../../forms/controls/Section.tsx';
import { usePicked } from '../../forms/binding/use-field.ts';

export const INJECTION_KEYS = [
  'podInjectPolicy',
  'shareVolumePolicy',
  'upgradeStrategy',
  'transferEnv',
];

const POSITIONS = [
  { value: 'BeforeAppContainer', label: 'First' },
  { value: 'AfterAppContainer', label: 'Last' },
];
const SHARING = [
  { value: 'enabled', label: 'Yes' },
  { value: 'disabled', label: 'No' },
];
const UPGRADES = [
  { value: 'ColdUpgrade', label: 'Restart' },
  { value: 'HotUpgrade', label: 'Hand over to a twin' },
];

/** How a SidecarSet's container joins a pod. */
export function Injection({ container }: { container: FieldRef }) {
  const upgrade = container.at('upgradeStrategy');
  const isHot = usePicked(
    upgrade,
    (written) =>
      stringAt(written, ['upgradeType']) === 'HotUpgrade' ||
      childOf(written, 'hotUpgradeEmptyImage') !== undefined,
  );
  return (
    <Section
      title="Injection"
      covers={INJECTION_KEYS.map((key) => container.at(key).path)}
      defaultOpen
    >
      <SelectField at={container.at('podInjectPolicy')} label="Position" choices={POSITIONS} />
      <SelectField
        at={container.at('shareVolumePolicy').at('type')}
        label="Share the pod’s mounts"
        choices={SHARING}
      />
      <SelectField at={upgrade.at('upgradeType')} label="On upgrade" choices={UPGRADES} />
      {isHot && <TextField at={upgrade.at('hotUpgradeEmptyImage')} label="Idle twin’s image" />}
      <ListEditor
        at={container.at('transferEnv').as<unknown[]>()}
        label="From the pod"
        noun="copied variable"
        columns
      >
        {(transfer) => (
          <>
            <Field at={transfer.at('sourceContainerName')} label="From container" width="normal" />
            <Field at={transfer.at('envName')} label="Variable" width="normal" />
            <StructFields at={transfer} except={['sourceContainerName', 'envName']} withoutMenu />
          </>
        )}
      </ListEditor>
    </Section>
  );
}
