import { childOf, type Json, keysOf } from '../../core/base/json.ts';
import type { ResourceRequirements } from '../../core/schema/generated/types.ts';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import { Field } from '../../forms/controls/Field.tsx';
import { TextField } from '../../forms/controls/fields.tsx';
import { Row } from '../../forms/controls/layout.tsx';
import { MapEditor } from '../../forms/controls/MapEditor.tsx';
import { Section } from '../../forms/controls/Section.tsx';
import { usePicked } from '../../forms/binding/use-field.ts';
import { textOf } from '../../forms/binding/values.ts';

const EVERYDAY_LABELS = { cpu: 'CPU', memory: 'Memory' };
const EVERYDAY = Object.keys(EVERYDAY_LABELS);
const OTHERS = ['ephemeral-storage', 'nvidia.com/gpu', 'amd.com/gpu', 'hugepages-2Mi'];
const SIDES = [
  ['requests', 'request'],
  ['limits', 'limit'],
] as const;

function describe(resources: Json | undefined): string {
  return SIDES.flatMap(([side]) => {
    const amounts = childOf(resources, side);
    const parts = keysOf(amounts).map((name) => `${textOf(childOf(amounts, name))} ${name}`);
    return parts.length > 0 ? `${side} ${parts.join(', ')}` : [];
  }).join('; ');
}

function Amounts({ at }: { at: FieldRef<ResourceRequirements> }) {
  const everyday = SIDES.flatMap(([side]) => EVERYDAY.map((name) => at.at(side).at(name).path));
  const others = usePicked(at, (written) =>
    SIDES.flatMap(([side]) => keysOf(childOf(written, side)))
      .filter((name) => !EVERYDAY.includes(name))
      .join(', '),
  );
  return (
    <>
      {Object.entries(EVERYDAY_LABELS).map(([name, label]) => (
        <Row key={name}>
          {SIDES.map(([side, noun]) => (
            <TextField
              key={side}
              at={at.at(side).at(name)}
              label={`${label} ${noun}`}
              placeholder="None"
            />
          ))}
        </Row>
      ))}
      <Section title="Other resources" summary={others} covers={[at.path]} except={everyday}>
        {SIDES.map(([side, noun]) => (
          <MapEditor
            key={side}
            at={at.at(side)}
            noun={noun}
            except={EVERYDAY}
            keySuggestions={OTHERS}
            blank={1}
          />
        ))}
        <Field at={at.at('claims')} />
      </Section>
    </>
  );
}

export function Resources({ at }: { at: FieldRef<ResourceRequirements> }) {
  return (
    <Section title="Resources" at={at} summary={usePicked(at, describe)}>
      <Amounts at={at} />
    </Section>
  );
}
