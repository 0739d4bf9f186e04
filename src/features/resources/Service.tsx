import { childOf, itemsOf, type Json, type JsonObject, own } from '../../core/base/json.ts';
import { freeName } from '../../core/compose/workloads.ts';
import type { Service } from '../../core/schema/generated/types.ts';
import { Companions } from '../../forms/Companions.tsx';
import { Field, StructFields } from '../../forms/Field.tsx';
import { TextField } from '../../forms/fields.tsx';
import { Note } from '../../forms/layout.tsx';
import { ListEditor } from '../../forms/ListEditor.tsx';
import { MapEditor } from '../../forms/MapEditor.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { useForm } from '../../forms/store.ts';
import { POD_LABELS, targetPorts } from '../../forms/suggestions.ts';
import { usePicked } from '../../forms/use-field.ts';
import { textOf } from '../../forms/values.ts';

function newPort(ports: readonly Json[]): JsonObject {
  const taken = new Set(ports.map((one) => childOf(one, 'port')));
  let port = taken.has(80) ? 8080 : 80;
  while (taken.has(port)) port++;
  return {
    name: freeName(
      `port-${port}`,
      ports.map((one) => childOf(one, 'name')),
    ),
    port,
  };
}

const REACH: Record<string, string> = {
  ClusterIP: 'Reachable inside the cluster.',
  NodePort: 'Also reachable on a port of every node.',
  LoadBalancer: 'Also reachable through a load balancer of the cloud.',
  ExternalName: 'A DNS alias for a name outside the cluster.',
};
const HEADLESS = [{ value: 'None', description: 'Headless: DNS gives the pods’ own addresses' }];

export function ServicePanel({ object }: PanelProps) {
  const spec = object.as<Service>().at('spec');
  const type = usePicked(spec.at('type'), textOf) || 'ClusterIP';
  const isExposed = type === 'NodePort' || type === 'LoadBalancer';
  const hasNodePorts = usePicked(spec.at('ports'), (ports) =>
    itemsOf(ports).some((port) => childOf(port, 'nodePort') !== undefined),
  );
  const byType =
    type === 'ExternalName'
      ? ['externalName']
      : ['sessionAffinity', ...(isExposed ? ['externalTrafficPolicy'] : [])];
  return (
    <>
      <Field at={spec.at('type')} />
      {type !== 'ExternalName' && (
        <TextField at={spec.at('clusterIP')} placeholder="Assigned" suggestions={HEADLESS} />
      )}
      {byType.map((key) => (
        <Field key={key} at={spec.as().at(key)} />
      ))}
      <Note>{own(REACH, type)}</Note>
      <MapEditor
        at={spec.at('selector')}
        label="Sends to pods labelled"
        noun="selector label"
        {...POD_LABELS}
      />
      <ListEditor at={spec.at('ports')} noun="port" add={[{ value: newPort }]} columns>
        {(port) => (
          <>
            <TextField at={port.at('name')} label="Port name" width="narrow" />
            <TextField at={port.at('port')} width="narrow" />
            <TextField
              at={port.at('targetPort')}
              width="narrow"
              suggestions={() => targetPorts(useForm.getState().written)}
            />
            {(isExposed || hasNodePorts) && (
              <TextField at={port.at('nodePort')} width="narrow" placeholder="Assigned" />
            )}
            <Field at={port.at('protocol')} width="normal" />
            <StructFields
              at={port}
              except={['name', 'port', 'targetPort', 'nodePort', 'protocol']}
              withoutMenu
            />
          </>
        )}
      </ListEditor>
      <StructFields
        at={spec}
        except={[
          'type',
          'selector',
          'ports',
          ...byType,
          ...(type === 'ExternalName' ? [] : ['clusterIP']),
        ]}
      />
      <Companions />
    </>
  );
}
