import { useShallow } from 'zustand/react/shallow';
import { childOf, isObject, type Json, keysOf, valueAt } from '../../core/base/json.ts';
import type { Container, LifecycleHandler, Probe } from '../../core/schema/generated/types.ts';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import {
  Field,
  type FieldLabels,
  LabelledFields,
  StructFields,
} from '../../forms/controls/Field.tsx';
import { TextField } from '../../forms/controls/fields.tsx';
import { Grid, Group } from '../../forms/controls/layout.tsx';
import { OneOf, useChosen, type Alternative } from '../../forms/controls/OneOf.tsx';
import { Section } from '../../forms/controls/Section.tsx';
import { choicesAt, portsOf } from '../../forms/controls/suggestions.ts';
import { usePicked } from '../../forms/binding/use-field.ts';
import { textOf } from '../../forms/binding/values.ts';

const COMMAND: Alternative = {
  path: ['exec'],
  label: 'Command',
  value: { command: [''] },
  fields: (exec) => <Field at={exec.at('command')} />,
};

const SLEEP: Alternative = {
  path: ['sleep'],
  label: 'Sleep',
  value: { seconds: 5 },
  fields: (sleep) => <Field at={sleep.at('seconds')} />,
};

/** The ways to reach a container over the network, starting on its first port. */
function requestsTo({ path }: FieldRef<Container>): Record<'http' | 'tcp' | 'grpc', Alternative> {
  const firstPort = (written: Json) => portsOf(valueAt(written, path))[0] ?? 80;
  const port = (action: FieldRef) => (
    <TextField at={action.at('port')} suggestions={choicesAt(action.at('port').path)} />
  );
  return {
    http: {
      path: ['httpGet'],
      label: 'HTTP request',
      value: (written) => ({ path: '/', port: firstPort(written) }),
      fields: (get) => (
        <>
          <Field at={get.at('path')} />
          {port(get)}
        </>
      ),
    },
    tcp: {
      path: ['tcpSocket'],
      label: 'TCP connection',
      value: (written) => ({ port: firstPort(written) }),
      fields: port,
    },
    grpc: {
      path: ['grpc'],
      label: 'gRPC call',
      value: (written) => ({
        port: valueAt(written, [...path, 'ports', 0, 'containerPort']) ?? 80,
      }),
      fields: (grpc) => <Field at={grpc.at('port')} />,
    },
  };
}

const TIMING: FieldLabels = {
  initialDelaySeconds: ['Initial delay (s)', '0'],
  periodSeconds: 'Every (s)',
  timeoutSeconds: 'Timeout (s)',
  failureThreshold: 'Failures to act',
  successThreshold: 'Successes to pass',
};
const SHOWN_OF_ACTION = ['path', 'port', 'command', 'seconds'];

function describeTiming(probe: Json | undefined): string {
  const period = textOf(childOf(probe, 'periodSeconds')) || 10;
  const failures = textOf(childOf(probe, 'failureThreshold')) || 3;
  return `every ${period} s, acts after ${failures} ${failures === '1' ? 'failure' : 'failures'}`;
}

interface HandlerProps {
  at: FieldRef<Probe> | FieldRef<LifecycleHandler>;
  label: string;
  actions: readonly Alternative[];
  /** Shown until one is chosen. */
  purpose: string;
  timed?: boolean;
}

function Handler({ at, label, actions, purpose, timed }: HandlerProps) {
  const key = useChosen(at, actions)?.path[0];
  const isWritten = usePicked(at, isObject);
  const timing = usePicked(at, describeTiming);
  const handler = at.as();
  // The select stands for every action, unless a second one is written, which needs a way to go.
  const written = usePicked(at, useShallow(keysOf));
  const settled = actions
    .map(({ path }) => String(path[0]))
    .filter((one) => one === key || !written.includes(one));
  const action = key === undefined ? undefined : handler.at(key);
  const shownFirst = SHOWN_OF_ACTION.map((shown) => [...(action ?? handler).path, shown]);
  return (
    <Group at={at} label={label} hideLabel>
      <Grid>
        <OneOf
          at={at}
          label={label}
          alternatives={actions}
          none="None"
          hint={!isWritten && purpose}
          width={isWritten ? undefined : 'wide'}
        />
        {isWritten && (
          <Section
            title={timed ? 'Timing and options' : 'Options'}
            summary={timed && timing}
            covers={[at.path]}
            except={shownFirst}
          >
            {timed && <LabelledFields of={handler} labels={TIMING} />}
            <StructFields at={at} except={[...Object.keys(TIMING), ...settled]} />
            {action && <StructFields at={action} except={SHOWN_OF_ACTION} noun="request field" />}
          </Section>
        )}
      </Grid>
    </Group>
  );
}

const PROBES = [
  ['readinessProbe', 'Readiness probe', 'While it fails, the pod gets no traffic.'],
  ['livenessProbe', 'Liveness probe', 'When it fails, the container is restarted.'],
  ['startupProbe', 'Startup probe', 'Until it passes, the other two wait.'],
] as const;

export const PROBE_KEYS = PROBES.map(([key]) => key);

export function Probes({ container }: { container: FieldRef<Container> }) {
  const { http, tcp, grpc } = requestsTo(container);
  const summary = usePicked(container, (written) =>
    PROBE_KEYS.filter((key) => childOf(written, key))
      .join(', ')
      .replaceAll('Probe', ''),
  );
  return (
    <Section
      title="Health checks"
      summary={summary}
      covers={PROBE_KEYS.map((key) => container.at(key).path)}
    >
      {PROBES.map(([key, label, purpose]) => (
        <Handler
          key={key}
          at={container.at(key)}
          label={label}
          actions={[http, tcp, grpc, COMMAND]}
          purpose={purpose}
          timed
        />
      ))}
    </Section>
  );
}

export function Lifecycle({ container }: { container: FieldRef<Container> }) {
  const at = container.at('lifecycle');
  const actions = [COMMAND, requestsTo(container).http, SLEEP];
  return (
    <Section
      title="Lifecycle hooks"
      at={at}
      summary={usePicked(at, (hooks) => keysOf(hooks).join(', '))}
    >
      <Handler
        at={at.at('postStart')}
        label="After start"
        actions={actions}
        purpose="Runs as the container starts."
      />
      <Handler
        at={at.at('preStop')}
        label="Before stop"
        actions={actions}
        purpose="A short sleep lets traffic drain before the stop signal."
      />
      <StructFields at={at} except={['postStart', 'preStop']} />
    </Section>
  );
}
