import {
  DEFAULT_KRUISE_PROFILE,
  KRUISE_GATES,
  KRUISE_PROFILES,
} from '../../core/admission/kruise/profiles.ts';
import type { Settings } from '../../persist/workspace.ts';
import { changeSettings } from '../../state/store.ts';
import { Select } from '../../ui/Select.tsx';
import styles from './Cluster.module.css';
import { Gate } from './Gate.tsx';

const NOTES: Record<keyof typeof KRUISE_GATES, string> = {
  EnableSortSidecarContainerByName: 'Sidecars are injected in the order of their names.',
  SidecarSetPatchPodMetadataDefaultsAllowed: 'A SidecarSet may patch any annotation of a pod.',
  StatefulSetAutoDeletePVC: 'An Advanced StatefulSet may set persistentVolumeClaimRetentionPolicy.',
  StatefulSetAutoResizePVCGate: 'An Advanced StatefulSet may resize its claims.',
  TemplateNoDefaults: 'Pod templates are stored without defaults.',
};

const NAMES = Object.keys(KRUISE_GATES).filter((name): name is keyof typeof NOTES => name in NOTES);
const CHOICES = KRUISE_PROFILES.map((value) => ({ value, label: `Kruise ${value}` }));

function choose(value: string): void {
  const profile = KRUISE_PROFILES.find((one) => one === value);
  changeSettings({ kruise: profile === DEFAULT_KRUISE_PROFILE ? undefined : profile });
}

export function Kruise({ kruise = DEFAULT_KRUISE_PROFILE, kruiseGates }: Settings) {
  return (
    <>
      <Select aria-label="Kruise version" value={kruise} choices={CHOICES} onChange={choose} />
      {kruise === DEFAULT_KRUISE_PROFILE && (
        <div className={styles.gates}>
          {NAMES.map((name) => (
            <Gate
              key={name}
              gate={{ name, byDefault: KRUISE_GATES[name] }}
              note={NOTES[name]}
              overrides={kruiseGates}
              onChange={(gates) => changeSettings({ kruiseGates: gates })}
            />
          ))}
        </div>
      )}
    </>
  );
}
