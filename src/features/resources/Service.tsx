import {
  childOf,
  itemsAt,
  itemsOf,
  type Json,
  type JsonObject,
  own,
} from '../../core/base/json.ts';
import { followNewServicePort } from '../../core/compose/linked.ts';
import { freeName, freePort } from '../../core/compose/names.ts';
import { placesAt } from '../../core/compose/pod-places.ts';
import type { Service } from '../../core/schema/generated/types.ts';
import { Companions } from '../../forms/Companions.tsx';
import { Following, type Follower } from '../../forms/binding/edit.ts';
import { Field, StructFields } from '../../forms/controls/Field.tsx';
import { TextField } from '../../forms/controls/fields.tsx';
import { droppingUnless, together } from '../../forms/binding/followers.ts';
import { ListEditor } from '../../forms/controls/ListEditor.tsx';
import { MapEditor } from '../../forms/controls/MapEditor.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { choicesAt, POD_LABELS } from '../../forms/controls/suggestions.ts';
import { usePicked } from '../../forms/binding/use-field.ts';
import { textOf } from '../../forms/binding/values.ts';

function newPort(ports: readonly Json[]): JsonObject {
  const taken = (key: string) => ports.map((one) => childOf(one, key));
  const port = freePort(taken('port').includes(80) ? 8080 : 80, taken('port'));
  return { name: freeName(`port-${port}`, taken('name')), port };
}

const isReachable = (type: unknown) => type === 'NodePort' || type === 'LoadBalancer';

const dropNodePorts: Follower = (intent, written) =>
  intent.op === 'set' && isReachable(intent.value)
    ? []
    : placesAt(written, ['spec'], ['ports.*.nodePort']).map((path) => ({ op: 'remove', path }));

const dropTrafficPolicy: Follower = (intent, written) =>
  itemsAt(written, ['spec', 'externalIPs']).length > 0
    ? []
    : droppingUnless(['externalTrafficPolicy'], isReachable)(intent, written);

/** The server refuses or ignores each of these beside a type that has no use for it. */
const followType = together(
  dropNodePorts,
  dropTrafficPolicy,
  droppingUnless(
    [
      'loadBalancerClass',
      'loadBalancerSourceRanges',
      'allocateLoadBalancerNodePorts',
      'healthCheckNodePort',
    ],
    (type) => type === 'LoadBalancer',
  ),
  droppingUnless(['externalName'], (type) => type === 'ExternalName'),
  droppingUnless(
    ['clusterIP', 'clusterIPs', 'ipFamilies', 'ipFamilyPolicy'],
    (type) => type !== 'ExternalName',
  ),
);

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
  const isExposed = isReachable(type);
  const hasNodePorts = usePicked(spec.at('ports'), (ports) =>
    itemsOf(ports).some((port) => childOf(port, 'nodePort') !== undefined),
  );
  const byType =
    type === 'ExternalName'
      ? ['externalName']
      : ['sessionAffinity', ...(isExposed ? ['externalTrafficPolicy'] : [])];
  return (
    <>
      <Following value={followType}>
        <Field at={spec.at('type')} width="wide" hint={own(REACH, type)} />
      </Following>
      {type !== 'ExternalName' && (
        <TextField at={spec.at('clusterIP')} placeholder="Assigned" suggestions={HEADLESS} />
      )}
      {byType.map((key) => (
        <Field key={key} at={spec.as().at(key)} />
      ))}
      <MapEditor
        at={spec.at('selector')}
        label="Sends to pods labelled"
        noun="selector label"
        {...POD_LABELS}
      />
      <Following value={followNewServicePort}>
        <ListEditor at={spec.at('ports')} noun="port" add={[{ value: newPort }]} columns>
          {(port) => (
            <>
              <TextField at={port.at('name')} label="Port name" width="narrow" />
              <TextField at={port.at('port')} width="narrow" />
              <TextField
                at={port.at('targetPort')}
                width="narrow"
                suggestions={choicesAt(port.at('targetPort').path)}
              />
              {(isExposed || hasNodePorts) && (
                <TextField at={port.at('nodePort')} width="narrow" placeholder="Assigned" />
              )}
              <Field at={port.at('protocol')} width="narrow" />
              <StructFields
                at={port}
                except={['name', 'port', 'targetPort', 'nodePort', 'protocol']}
                withoutMenu
              />
            </>
          )}
        </ListEditor>
      </Following>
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
