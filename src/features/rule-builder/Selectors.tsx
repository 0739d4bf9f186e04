import type { ResourceSelector } from '../../core/admission/override-policies/types.ts';
import { itemsOf, type Json, type JsonObject, stringAt } from '../../core/base/json.ts';
import { workspaceObjects } from '../../forms/add-objects.ts';
import { Following } from '../../forms/binding/edit.ts';
import { StructFields } from '../../forms/controls/Field.tsx';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import { TextField } from '../../forms/controls/fields.tsx';
import { withApiVersion } from '../../forms/binding/followers.ts';
import { Note } from '../../forms/controls/layout.tsx';
import { ListEditor } from '../../forms/controls/ListEditor.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { namesOf, namespaces } from '../../forms/controls/suggestions.ts';
import { usePicked } from '../../forms/binding/use-field.ts';
import { textOf } from '../../forms/binding/values.ts';
import { specOf } from './spec.ts';

const POD = { apiVersion: 'v1', kind: 'Pod' };
const DEPLOYMENT = { apiVersion: 'apps/v1', kind: 'Deployment' };

const candidates = (): JsonObject[] => [...workspaceObjects(), POD, DEPLOYMENT];
const valuesOf = (key: string) => () => candidates().flatMap((one) => stringAt(one, [key]) ?? []);

export function SelectorFields({ at }: { at: FieldRef<ResourceSelector> }) {
  const kind = usePicked(at.at('kind'), textOf);
  return (
    <>
      <Following value={withApiVersion(candidates)}>
        <TextField at={at.at('kind')} suggestions={valuesOf('kind')} />
      </Following>
      <TextField at={at.at('apiVersion')} suggestions={valuesOf('apiVersion')} />
      <TextField at={at.at('namespace')} placeholder="Any" suggestions={namespaces} />
      <TextField at={at.at('name')} placeholder="Any" suggestions={namesOf(kind)} />
      <StructFields at={at} except={['kind', 'apiVersion', 'namespace', 'name']} noun="condition" />
    </>
  );
}

function describe(selector: Json | undefined): string {
  const [name, namespace] = ['name', 'namespace'].map((key) => stringAt(selector, [key]));
  return [name, `in ${namespace ?? 'any namespace'}`].filter(Boolean).join(' ');
}

export function SelectorsPanel({ object }: PanelProps) {
  const at = specOf(object).at('resourceSelectors');
  const isEverything = usePicked(at, (selectors) => itemsOf(selectors).length === 0);
  return (
    <>
      {isEverything && <Note>With no selector, the policy applies to every object.</Note>}
      <ListEditor
        at={at}
        label="Objects that match any of"
        noun="selector"
        add={[{ value: POD }]}
        card={{ title: (selector) => stringAt(selector, ['kind']), summary: describe }}
      >
        {(selector) => <SelectorFields at={selector} />}
      </ListEditor>
    </>
  );
}
