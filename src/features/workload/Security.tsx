import { ShieldCheck } from 'lucide-react';
import type { Intent } from '../../core/base/intent.ts';
import { childOf } from '../../core/base/json.ts';
import type { PodSecurityContext, SecurityContext } from '../../core/schema/generated/types.ts';
import { useEdit } from '../../forms/edit.ts';
import type { FieldRef } from '../../forms/field-ref.ts';
import { Field, Fields, StructFields, summarize } from '../../forms/Field.tsx';
import { Section } from '../../forms/Section.tsx';
import { removing, setting, usePicked } from '../../forms/use-field.ts';
import { Button } from '../../ui/Button.tsx';

const IDENTITY = ['runAsNonRoot', 'runAsUser', 'runAsGroup'] as const;
const OF_CONTAINER = [
  ...IDENTITY,
  'allowPrivilegeEscalation',
  'readOnlyRootFilesystem',
  'privileged',
] as const;
const OF_POD = [...IDENTITY, 'fsGroup'] as const;

function Seccomp({
  context,
}: {
  context: FieldRef<SecurityContext> | FieldRef<PodSecurityContext>;
}) {
  const profile = context.as<SecurityContext>().at('seccompProfile');
  const isLocal = usePicked(
    profile,
    (written) =>
      childOf(written, 'type') === 'Localhost' ||
      childOf(written, 'localhostProfile') !== undefined,
  );
  return (
    <>
      <Field at={profile.at('type')} label="Seccomp profile" required={false} />
      {isLocal && <Field at={profile.at('localhostProfile')} />}
    </>
  );
}

/** What the `restricted` Pod Security level asks of a container. */
function hardening(at: FieldRef<SecurityContext>): Intent[] {
  return [
    setting(at.at('runAsNonRoot'), true),
    setting(at.at('allowPrivilegeEscalation'), false),
    setting(at.at('capabilities').at('drop'), ['ALL']),
    setting(at.at('seccompProfile').at('type'), 'RuntimeDefault'),
    removing(at.at('seccompProfile').at('localhostProfile')),
    removing(at.at('privileged')),
  ];
}

export function ContainerSecurity({ at }: { at: FieldRef<SecurityContext> }) {
  const edit = useEdit();
  return (
    <Section title="Security" at={at} summary={usePicked(at, summarize)}>
      <Fields of={at} keys={OF_CONTAINER} />
      <Seccomp context={at} />
      <Fields of={at.at('capabilities')} keys={['drop', 'add']} />
      <StructFields at={at} except={[...OF_CONTAINER, 'seccompProfile', 'capabilities']}>
        <Button
          size="small"
          variant="ghost"
          icon={ShieldCheck}
          title="Run as non-root, with no privileges and no capabilities"
          onClick={() => edit(hardening(at))}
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
      <Seccomp context={at} />
      <StructFields at={at} except={[...OF_POD, 'seccompProfile']} />
    </Section>
  );
}
