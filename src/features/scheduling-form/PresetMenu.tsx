import { ChevronDown, WandSparkles } from 'lucide-react';
import type { PodTemplateSpec } from '../../core/schema/generated/types.ts';
import { editSelected } from '../../forms/binding/edit.ts';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import { useIsLocked } from '../../forms/binding/use-field.ts';
import { useSelectedObject } from '../../state/objects.ts';
import { reveal } from '../../state/reveal.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Menu, MenuGroup, MenuItem } from '../../ui/menus/Menu.tsx';
import { isApplied, presetsFor, type Preset } from './presets.ts';

interface PresetProps {
  template: FieldRef<PodTemplateSpec>;
}

/** Reads the whole workspace, so it is rendered only while the menu is open. */
function Presets({ template }: PresetProps) {
  const object = useSelectedObject();
  if (!object) return null;
  const apply = ({ intents }: Preset) => {
    editSelected(intents);
    reveal({ id: object.id, path: intents.at(-1)?.path });
  };
  return Object.entries(presetsFor(template, object))
    .filter(([, presets]) => presets.length > 0)
    .map(([heading, presets]) => (
      <MenuGroup key={heading} label={heading}>
        {presets.map((preset) => (
          <MenuItem
            key={preset.label}
            description={preset.description}
            disabled={isApplied(preset, object.value)}
            onClick={() => apply(preset)}
          >
            {preset.label}
          </MenuItem>
        ))}
      </MenuGroup>
    ));
}

export function PresetMenu({ template }: PresetProps) {
  const locked = useIsLocked(template.at('spec'), 'a map');
  const button = (
    <Button size="small" icon={WandSparkles} disabled={locked}>
      Presets
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Menu trigger={button}>
      <Presets template={template} />
    </Menu>
  );
}
