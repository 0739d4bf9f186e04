import { ShieldCheck } from 'lucide-react';
import type { Intent } from '../../core/base/intent.ts';
import { childOf, itemsAt, type Json, type JsonObject, valueAt } from '../../core/base/json.ts';
import {
  type PodSecurityContext,
  type SeccompProfile,
  type SecurityContext,
} from '../../core/schema/generated/types.ts';
import { Following, useEdit } from '../../forms/binding/edit.ts';
import { type AnyField, type FieldRef } from '../../forms/binding/field-ref.ts';
import { Field, Fields, StructFields } from '../../forms/controls/Field.tsx';
import { droppingUnless } from '../../forms/binding/followers.ts';
import { removing, setting } from '../../forms/binding/intents.ts';
import { Section } from '../../forms/controls/Section.tsx';
import { summarize } from '../../forms/summary.ts';
import { useIsLocked, usePicked } from '../../forms/binding/use-field.ts';
import { Button } from '../../ui/controls/Button.tsx';

const IDENTITY = ['runAsNonRoot', 'runAsUser', 'runAsGroup'] as const;
const OF_CONTAINER = [
  ...IDENTITY,
  'allowPrivilegeEscalation',
  'readOnlyRootFilesystem',
  'privileged',
] as const;
const OF_POD = [...IDENTITY, 'fsGroup'] as const;

const dropLocalProfile = droppingUnless(['localhostProfile'], (type) => type === 'Localhost');

function Seccomp({ profile }: { profile: FieldRef<SeccompProfile> }) {
  const isLocal = usePicked(
    profile,
    (written) =>
      childOf(written, 'type') === 'Localhost' ||
      childOf(written, 'localhostProfile') !== undefined,
  );
  return (
    <>
      <Following value={dropLocalProfile}>
        <Field at={profile.at('type')} label="Seccomp profile" required={false} />
      </Following>
      {isLocal && <Field at={profile.at('localhostProfile')} />}
    </>
  );
}

/** What the `restricted` Pod Security level asks of a container. */
function hardening(at: FieldRef<SecurityContext>, written: JsonObject): Intent[] {
  const [seccomp, added] = [at.at('seccompProfile').at('type'), at.at('capabilities').at('add')];
  const has = ({ path }: AnyField, value: Json) => valueAt(written, path) === value;
  const forbidden = itemsAt(written, added.path)
    .map((_, index) => added.at(index))
    .filter((capability) => !has(capability, 'NET_BIND_SERVICE'));
  return [
    setting(at.at('runAsNonRoot'), true),
    setting(at.at('allowPrivilegeEscalation'), false),
    setting(at.at('capabilities').at('drop'), ['ALL']),
    ...(has(seccomp, 'Localhost') ? [] : [setting(seccomp, 'RuntimeDefault')]),
    ...(has(at.at('runAsUser'), 0) ? [removing(at.at('runAsUser'))] : []),
    ...forbidden.toReversed().map(removing),
    removing(at.at('privileged')),
  ];
}

export function ContainerSecurity({ at }: { at: FieldRef<SecurityContext> }) {
  const edit = useEdit();
  const locked = useIsLocked(at, 'a map');
  return (
    <Section title="Security" at={at} summary={usePicked(at, summarize)}>
      <Fields of={at} keys={OF_CONTAINER} />
      <Seccomp profile={at.at('seccompProfile')} />
      <Fields of={at.at('capabilities')} keys={['drop', 'add']} />
      <StructFields at={at} except={[...OF_CONTAINER, 'seccompProfile', 'capabilities']}>
        <Button
          size="small"
          variant="ghost"
          icon={ShieldCheck}
          title="Run as non-root, with no privileges and no capabilities"
          disabled={locked}
          onClick={() => edit((written) => hardening(at, written))}
        >
          Harden
        </Button>
      </StructFields>
    </Section>
  );
}

export function PodSecurity({ at }: { at: FieldRef<PodSecurityContext> }) {
  return (
    <Section title="Pod security" at={at} summary={usePicked(at, summarize)}>
      <Fields of={at} keys={OF_POD} />
      <Seccomp profile={at.at('seccompProfile')} />
      <StructFields at={at} except={[...OF_POD, 'seccompProfile']} />
    </Section>
  );
}
