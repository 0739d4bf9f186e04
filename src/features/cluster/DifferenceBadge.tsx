import { useSettings } from '../../state/settings.ts';
import { Badge } from '../../ui/feedback/Badge.tsx';
import { differencesIn } from './differences.ts';

export default function DifferenceBadge() {
  const differences = differencesIn(useSettings());
  const [first, ...others] = differences;
  if (!first) return null;
  return (
    <span title={`Differs from the defaults: ${differences.join(', ')}`}>
      <Badge tone="accent">{others.length > 0 ? `${first} +${others.length}` : first}</Badge>
    </span>
  );
}
