import {
  childOf,
  itemsAt,
  type Json,
  type JsonObject,
  stringAt,
  valueAt,
} from '../../core/base/json.ts';
import { count } from '../../core/base/wording.ts';
import { ingressPath } from '../../core/compose/companions.ts';
import { nameOf } from '../../core/compose/names.ts';
import { placesAt } from '../../core/compose/pod-places.ts';
import type { Ingress, IngressServiceBackend } from '../../core/schema/generated/types.ts';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import { Field, StructFields } from '../../forms/controls/Field.tsx';
import { ChipsField, TextField, type Notation } from '../../forms/controls/fields.tsx';
import { OwnFindings } from '../../forms/controls/Findings.tsx';
import { ListEditor } from '../../forms/controls/ListEditor.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { useForm } from '../../forms/binding/store.ts';
import { choicesAt, objectsOfKind } from '../../forms/controls/suggestions.ts';
import { parseText, textOf } from '../../forms/binding/values.ts';

/** A backend's port is `{number: 80}` or `{name: http}`. */
const NAME_OR_NUMBER: Notation = {
  form: 'a map',
  format: (port) => textOf(childOf(port, 'number') ?? childOf(port, 'name')),
  parse(text) {
    const value = parseText(text, { type: 'intOrString' });
    return typeof value === 'string' ? { name: value } : { number: value };
  },
};

const portsOf = (service: JsonObject | undefined) => itemsAt(service, ['spec', 'ports']);

/** A new path leads where the last one does, or else to the first Service. */
function newPath(_paths: readonly Json[], ingress: JsonObject): Json {
  const last = placesAt(ingress, ['spec'], ['rules.*.http.paths.*.backend']).at(-1);
  const [service] = objectsOfKind('Service');
  const path = ingressPath(service ? nameOf(service) : '', childOf(portsOf(service)[0], 'port'));
  return last ? { ...path, backend: valueAt(ingress, last) } : path;
}

function hostsOf(ingress: JsonObject): string[] {
  return itemsAt(ingress, ['spec', 'rules']).flatMap((rule) => stringAt(rule, ['host']) ?? []);
}

function Backend({ at }: { at: FieldRef<IngressServiceBackend> }) {
  const ports = () => ['name', 'number'].flatMap((key) => choicesAt([...at.path, 'port', key])());
  return (
    <>
      <Field at={at.at('name')} width="normal" />
      <TextField at={at.at('port')} width="narrow" notation={NAME_OR_NUMBER} suggestions={ports} />
    </>
  );
}

export function IngressPanel({ object }: PanelProps) {
  const spec = object.as<Ingress>().at('spec');
  return (
    <>
      <Field at={spec.at('ingressClassName')} placeholder="The cluster’s default" width="wide" />
      <OwnFindings at={spec} />
      <ListEditor
        at={spec.at('rules')}
        noun="rule"
        add={[{ value: (_rules, written) => ({ http: { paths: [newPath([], written)] } }) }]}
        card={{
          title: (rule) => stringAt(rule, ['host']) || 'Any host',
          summary: (rule) => count(itemsAt(rule, ['http', 'paths']).length, 'path'),
        }}
      >
        {(rule) => (
          <>
            <TextField at={rule.at('host')} width="full" placeholder="Any host" />
            <ListEditor
              at={rule.at('http').at('paths')}
              noun="path"
              add={[{ value: newPath }]}
              columns
            >
              {(path) => (
                <>
                  <TextField at={path.at('path')} width="normal" />
                  <Field at={path.at('pathType')} label="Match" width="wide" />
                  <Backend at={path.at('backend').at('service')} />
                </>
              )}
            </ListEditor>
          </>
        )}
      </ListEditor>
      <ListEditor
        at={spec.at('tls')}
        noun="certificate"
        add={[
          {
            value: (_items, written) => ({
              hosts: hostsOf(written),
              secretName: `${nameOf(written)}-tls`,
            }),
          },
        ]}
        columns
      >
        {(tls) => (
          <>
            <ChipsField
              at={tls.at('hosts')}
              width="wide"
              suggestions={() => hostsOf(useForm.getState().written)}
            />
            <Field at={tls.at('secretName')} width="normal" />
          </>
        )}
      </ListEditor>
      <StructFields at={spec} except={['ingressClassName', 'rules', 'tls']} />
    </>
  );
}
