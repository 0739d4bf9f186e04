import { X } from 'lucide-react';
import { useShallow } from 'zustand/react/shallow';
import type { OverrideRule } from '../../core/admission/override-policies/types.ts';
import { itemsOf, type Json, keysOf, mapOf, stringAt, valueAt } from '../../core/base/json.ts';
import { addObjects, workspaceObjects } from '../../forms/add-objects.ts';
import { AddButton } from '../../forms/controls/AddButton.tsx';
import { useEdit } from '../../forms/binding/edit.ts';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import { ChipsField, TextField } from '../../forms/controls/fields.tsx';
import { OwnFindings } from '../../forms/controls/Findings.tsx';
import { removing, setting } from '../../forms/binding/intents.ts';
import { Actions, Grid, Group, Note } from '../../forms/controls/layout.tsx';
import { ListEditor } from '../../forms/controls/ListEditor.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { useIsLocked, usePicked } from '../../forms/binding/use-field.ts';
import { useQuery } from '../../state/query.ts';
import { useSelectedId } from '../../state/store.ts';
import { Button, IconButton } from '../../ui/controls/Button.tsx';
import { Effects, Reach } from './Effects.tsx';
import { OriginFields, PatchFields, TemplateFields } from './Overriders.tsx';
import { policyForPods, presetsFor, selectsWorkloads } from './presets.ts';
import { selectorsOf, specOf } from './spec.ts';

const NEW_ORIGIN = { type: 'labels', operation: 'add' };
const NEW_PATCH = { op: 'add', path: '' };

/** In the order in which they run. */
const OVERRIDERS = [
  { key: 'template', label: 'Template', value: { type: 'labels', operation: 'add' } },
  { key: 'cue', label: 'CUE', value: 'patches: []' },
  {
    key: 'origin',
    label: 'Origin',
    description: 'In no release of the webhook',
    value: [NEW_ORIGIN],
  },
  { key: 'plaintext', label: 'Patch', value: [NEW_PATCH] },
];

function describe(overrider: Json | undefined): string {
  const keys = ['operation', 'op', 'type', 'path'];
  return keys.flatMap((key) => stringAt(overrider, [key]) ?? []).join(' ');
}

function summarize(rule: Json | undefined): string {
  const part = (key: string) => valueAt(rule, ['overriders', key]);
  const parts = [part('template'), ...itemsOf(part('origin')), ...itemsOf(part('plaintext'))];
  return [...parts.map(describe), part('cue') ? 'CUE' : ''].filter(Boolean).join(', ');
}

function RuleFields({ at }: { at: FieldRef<OverrideRule> }) {
  const overriders = at.at('overriders').kept();
  const written = usePicked(overriders, useShallow(keysOf));
  const locked = useIsLocked(overriders, 'a map');
  const edit = useEdit();
  const template = overriders.at('template');
  const missing = OVERRIDERS.filter(({ key }) => !written.includes(key));
  const removeTemplate = (
    <IconButton
      size="small"
      icon={X}
      label="Remove template"
      disabled={locked}
      onClick={() => edit([removing(template)])}
    />
  );
  return (
    <>
      <ChipsField
        at={at.at('targetOperations')}
        label="On"
        width="full"
        placeholder="Every operation"
        suggestions={['CREATE', 'UPDATE']}
      />
      <OwnFindings at={overriders} />
      {written.includes('template') && (
        <Group at={template} label="Template" actions={removeTemplate}>
          <Grid>
            <TemplateFields at={template.kept()} />
          </Grid>
        </Group>
      )}
      {written.includes('cue') && (
        <TextField at={overriders.at('cue')} label="CUE" width="full" lines code />
      )}
      {written.includes('origin') && (
        <ListEditor
          at={overriders.at('origin')}
          noun="origin entry"
          add={[{ value: NEW_ORIGIN }]}
          card={{ summary: describe }}
          ordered
        >
          {(origin) => <OriginFields at={origin} />}
        </ListEditor>
      )}
      {written.includes('plaintext') && (
        <ListEditor
          at={overriders.at('plaintext')}
          label="Patches"
          noun="patch"
          add={[{ value: NEW_PATCH }]}
          card={{ summary: describe }}
          ordered
        >
          {(patch) => <PatchFields at={patch} />}
        </ListEditor>
      )}
      {missing.length > 0 && (
        <Actions>
          <AddButton
            noun="overrider"
            options={missing}
            disabled={locked}
            onAdd={({ key, value }) => edit([setting(overriders.as().at(key), value)])}
          />
        </Actions>
      )}
    </>
  );
}

export function RulesPanel({ object }: PanelProps) {
  const id = useSelectedId();
  const { data, error } = useQuery('policyEffects', id);
  const effects = data?.id === id ? data : undefined;
  const policy = usePicked(object, mapOf);
  const selectors = selectorsOf(policy);
  const addPolicyForPods = () => addObjects([policyForPods(policy, selectors, workspaceObjects())]);
  return (
    <>
      <Reach effects={effects} error={error} />
      <ListEditor
        at={specOf(object).at('overrideRules')}
        label="In this order"
        noun="rule"
        add={presetsFor(selectors, workspaceObjects())}
        card={{ summary: summarize }}
        ordered
      >
        {(rule, index) => (
          <>
            <RuleFields at={rule} />
            <Effects sample={effects?.rules?.[index]} />
          </>
        )}
      </ListEditor>
      {selectsWorkloads(selectors) && (
        <Actions>
          <Note>Tolerations and affinity can be added only to Pods.</Note>
          <Button size="small" variant="ghost" onClick={addPolicyForPods}>
            Add a policy for the pods
          </Button>
        </Actions>
      )}
    </>
  );
}
