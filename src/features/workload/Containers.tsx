import { memo } from 'react';
import { childOf, itemsOf, type Json, type JsonObject, stringAt } from '../../core/base/json.ts';
import { followOwnNames } from '../../core/compose/linked.ts';
import { freeName, freePort, nameIn } from '../../core/compose/names.ts';
import { containerNames } from '../../core/compose/pod-places.ts';
import type { Container } from '../../core/schema/generated/types.ts';
import { Following } from '../../forms/binding/edit.ts';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import { Field, Fields, StructFields } from '../../forms/controls/Field.tsx';
import { SelectField, TextField } from '../../forms/controls/fields.tsx';
import { Row } from '../../forms/controls/layout.tsx';
import { ListEditor, type Card, type NewItem } from '../../forms/controls/ListEditor.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { Section } from '../../forms/controls/Section.tsx';
import { usePicked } from '../../forms/binding/use-field.ts';
import { textOf } from '../../forms/binding/values.ts';
import { Imports, Variables } from './Env.tsx';
import { Injection, INJECTION_KEYS } from './Injection.tsx';
import { Mounts } from './Mounts.tsx';
import { Lifecycle, PROBE_KEYS, Probes } from './Probes.tsx';
import { Resources } from './Resources.tsx';
import { ContainerSecurity } from './Security.tsx';

const COMMAND_KEYS = ['command', 'args', 'workingDir'] as const;
const SHOWN = [
  ...COMMAND_KEYS,
  ...PROBE_KEYS,
  'name',
  'image',
  'imagePullPolicy',
  'ports',
  'env',
  'envFrom',
  'resources',
  'volumeMounts',
  'lifecycle',
  'securityContext',
];

const commandLine = (container: Json | undefined) =>
  ['command', 'args']
    .flatMap((key) => itemsOf(childOf(container, key)).map(textOf))
    .join(' ')
    .slice(0, 120);

const newPort = (ports: readonly Json[]) => ({
  containerPort: freePort(
    8080,
    ports.map((port) => childOf(port, 'containerPort')),
  ),
});

function Ports({ container }: { container: FieldRef<Container> }) {
  return (
    <Following value={followOwnNames}>
      <ListEditor at={container.at('ports')} noun="port" add={[{ value: newPort }]} columns>
        {(port) => (
          <>
            <TextField at={port.at('containerPort')} label="Port" width="narrow" />
            <TextField at={port.at('name')} label="Port name" width="normal" />
            <Field at={port.at('protocol')} width="narrow" />
            <TextField at={port.at('hostPort')} width="narrow" />
            <StructFields
              at={port}
              except={['containerPort', 'name', 'protocol', 'hostPort']}
              withoutMenu
            />
          </>
        )}
      </ListEditor>
    </Following>
  );
}

const ContainerFields = memo(function ContainerFields({ at }: { at: FieldRef<Container> }) {
  const isInit = at.path.at(-2) === 'initContainers';
  const isInjected = at.as().at('podInjectPolicy').shape !== undefined;
  const shown = [
    ...SHOWN,
    ...(isInit ? ['restartPolicy'] : []),
    ...(isInjected ? INJECTION_KEYS : []),
  ];
  return (
    <>
      <Row>
        <TextField at={at.at('name')} label="Container name" width="wide" />
        <TextField at={at.at('image')} label="Container image" width="widest" />
        <Field at={at.at('imagePullPolicy')} width="wide" />
      </Row>
      {isInit && (
        <SelectField
          at={at.at('restartPolicy')}
          label="Runs"
          width="wide"
          placeholder="Once, before the others start"
          choices={[{ value: 'Always', label: 'Alongside the others, as a sidecar' }]}
        />
      )}
      {isInjected && <Injection container={at.as()} />}
      <Ports container={at} />
      <Variables container={at} />
      <Imports container={at} />
      <Mounts container={at} />
      <Section
        title="Command and arguments"
        summary={usePicked(at, commandLine)}
        covers={COMMAND_KEYS.map((key) => at.at(key).path)}
      >
        <Fields of={at} keys={COMMAND_KEYS} />
      </Section>
      <Resources at={at.at('resources')} />
      <Probes container={at} />
      <Lifecycle container={at} />
      <ContainerSecurity at={at.at('securityContext')} />
      <StructFields at={at} except={shown} />
    </>
  );
});

function blank(name: string, more?: JsonObject): NewItem['value'] {
  return (_items, written) => ({
    name: freeName(name, containerNames(written)),
    image: '',
    ...more,
  });
}

const imageOf = (container: Json | undefined) => stringAt(container, ['image']) ?? '';
const roleOf = (container: Json | undefined) =>
  childOf(container, 'restartPolicy') === 'Always' ? 'sidecar' : 'init';

const CARD: Card = { title: nameIn, summary: imageOf };
const INIT_CARD: Card = {
  title: (container) => `${nameIn(container) ?? ''} (${roleOf(container)})`,
  summary: imageOf,
};

const NEW_INIT_CONTAINERS: readonly NewItem[] = [
  {
    label: 'Sidecar',
    description: 'Starts first, and runs for as long as the pod',
    value: blank('sidecar', { restartPolicy: 'Always' }),
  },
  {
    label: 'Init container',
    description: 'Runs to its end before the others start',
    value: blank('init'),
  },
];

export function Containers({ template }: PanelProps) {
  const spec = template.at('spec');
  return (
    <>
      <ListEditor
        at={spec.at('containers')}
        hideLabel
        noun="container"
        add={[{ value: blank('app') }]}
        card={CARD}
        ordered
      >
        {(container) => <ContainerFields at={container} />}
      </ListEditor>
      <ListEditor
        at={spec.at('initContainers')}
        label="Sidecars and init containers"
        hideLabel
        noun="sidecar or init container"
        add={NEW_INIT_CONTAINERS}
        card={INIT_CARD}
        ordered
      >
        {(container) => <ContainerFields at={container} />}
      </ListEditor>
    </>
  );
}
