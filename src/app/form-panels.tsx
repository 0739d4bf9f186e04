import { Plus } from 'lucide-react';
import AddObject from '../features/add/AddObject.tsx';
import { FormPane } from '../features/form/FormPane.tsx';
import { identityPanel, metadataPanel } from '../features/form/Metadata.tsx';
import { KRUISE_ROLLOUT_PANELS, KRUISE_TARGET_PANELS } from '../features/kruise/panels.ts';
import { usesPanel } from '../features/map/panel.ts';
import { permissionsPanel } from '../features/permissions/panel.ts';
import { RESOURCE_PANELS } from '../features/resources/panels.ts';
import { POLICY_PANELS } from '../features/rule-builder/panels.ts';
import * as workload from '../features/workload/panels.ts';
import { schedulingPanel } from '../features/scheduling-form/panel.ts';
import type { FormPanel } from '../forms/panel.ts';
import { Button } from '../ui/controls/Button.tsx';
import { lazy } from '../ui/lazy.tsx';

const KustomizationForm = lazy(() => import('../features/kustomization/KustomizationForm.tsx'));

/** In the order in which they show. Each says which objects it is for. "All fields" follows them. */
const FORM_PANELS: readonly FormPanel[] = [
  identityPanel,
  workload.basicsPanel,
  ...RESOURCE_PANELS,
  permissionsPanel,
  ...POLICY_PANELS,
  ...KRUISE_TARGET_PANELS,
  workload.containersPanel,
  workload.volumesPanel,
  schedulingPanel,
  workload.rolloutPanel,
  workload.jobPanel,
  ...KRUISE_ROLLOUT_PANELS,
  workload.podPanel,
  metadataPanel,
  usesPanel,
];

export default function Form() {
  const adder = <AddObject trigger={<Button icon={Plus}>Choose a kind</Button>} />;
  return <FormPane panels={FORM_PANELS} FileForm={KustomizationForm} adder={adder} />;
}
