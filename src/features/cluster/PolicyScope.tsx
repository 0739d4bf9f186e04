import { WEBHOOK_LABEL } from '../../core/base/well-known.ts';
import type { Settings } from '../../persist/workspace.ts';
import { changeSettings } from '../../state/store.ts';
import { Select } from '../../ui/Select.tsx';

const CHOICES = [
  { value: 'labelled', label: `Objects labelled ${WEBHOOK_LABEL.key}: ${WEBHOOK_LABEL.value}` },
  { value: 'all', label: 'Every object' },
];

export function PolicyScope({ policyScope = 'labelled' }: Settings) {
  return (
    <Select
      aria-label="Override policies reach"
      value={policyScope}
      choices={CHOICES}
      onChange={(value) => changeSettings({ policyScope: value === 'all' ? value : undefined })}
    />
  );
}
