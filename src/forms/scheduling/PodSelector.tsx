import type { LabelSelector } from '../../core/schema/generated/types.ts';
import type { FieldRef } from '../field-ref.ts';
import { SelectorEditor } from '../SelectorEditor.tsx';
import styles from './scheduling.module.css';
import { ANY_POD_LABELS } from './suggestions.ts';

export function PodSelector({ at }: { at: FieldRef<LabelSelector> }) {
  return (
    <div className={styles.selector}>
      <SelectorEditor at={at} label="Pods with labels" {...ANY_POD_LABELS} />
    </div>
  );
}
