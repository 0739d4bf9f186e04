import type { PersistentVolumeClaim } from '../../core/schema/generated/types.ts';
import { ClaimFields } from '../../forms/ClaimFields.tsx';
import { OwnFindings } from '../../forms/controls/Findings.tsx';
import type { PanelProps } from '../../forms/panel.ts';

export function ClaimPanel({ object }: PanelProps) {
  const spec = object.as<PersistentVolumeClaim>().at('spec');
  return (
    <>
      <OwnFindings at={spec} />
      <ClaimFields at={spec} />
    </>
  );
}
