import { BrushCleaning, ClipboardPaste, List, Pin } from 'lucide-react';
import { openDialog } from '../../state/dialogs.ts';
import { bringToFront } from '../../state/layout.ts';
import { readObjects, selectedObject, type KnownObject } from '../../state/objects.ts';
import type { Action } from '../../ui/controls/action.ts';
import { addBaselines, canBeBaseline } from './baselines.ts';
import { cleanUpSelected } from './clean-up.ts';

function keep(objects: readonly KnownObject[]): void {
  const values = objects.map(({ value }) => value).filter(canBeBaseline);
  if (values.length === 0) {
    throw new Error('A baseline needs an apiVersion, a kind and a metadata.name.');
  }
  addBaselines(values);
  bringToFront('changes');
}

function keepSelected(): void {
  const object = selectedObject();
  keep(object && !object.readOnlyReason ? [object] : []);
}

export const KEEP_BASELINE: Action = {
  label: 'Keep this as the baseline',
  icon: Pin,
  run: keepSelected,
};

export const PASTE_BASELINE: Action = {
  label: 'Paste a baseline…',
  icon: ClipboardPaste,
  run: () => openDialog('pasteBaseline'),
};

export const BASELINE_ACTIONS: readonly Action[] = [
  KEEP_BASELINE,
  { label: 'Keep every object as its baseline', icon: Pin, run: () => keep(readObjects()) },
  PASTE_BASELINE,
  { label: 'Show baselines…', icon: List, run: () => openDialog('baselines') },
];

export const CLEAN_UP: Action = {
  label: 'Clean up',
  icon: BrushCleaning,
  description: 'Remove status, values that the cluster assigned, and spelled-out defaults',
  run: cleanUpSelected,
};
