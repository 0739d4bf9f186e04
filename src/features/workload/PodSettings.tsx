import { Field, Fields, StructFields } from '../../forms/controls/Field.tsx';
import { OwnFindings } from '../../forms/controls/Findings.tsx';
import { ListEditor } from '../../forms/controls/ListEditor.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { PodSecurity } from './Security.tsx';

const OF_POD = [
  'serviceAccountName',
  'automountServiceAccountToken',
  'terminationGracePeriodSeconds',
] as const;

export function PodSettings({ template, elsewhere }: PanelProps) {
  const spec = template.at('spec');
  const isPod = template.path.length === 0;
  const shown = [
    ...OF_POD,
    'imagePullSecrets',
    'securityContext',
    ...(isPod ? ['restartPolicy'] : []),
  ];
  return (
    <>
      <OwnFindings at={spec} />
      <Fields of={spec} keys={OF_POD} />
      {isPod && <Field at={spec.at('restartPolicy')} />}
      <ListEditor at={spec.at('imagePullSecrets')} label="Registry credentials" noun="pull secret">
        {(secret) => <Field at={secret.at('name')} hideLabel placeholder="Secret name" />}
      </ListEditor>
      <PodSecurity at={spec.at('securityContext')} />
      <StructFields at={spec} except={[...shown, ...elsewhere(spec)]} />
    </>
  );
}
