import { Note } from '../../forms/controls/layout.tsx';
import { useQuery } from '../../state/query.ts';
import { useSelectedId } from '../../state/store.ts';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { Effects } from './Effects.tsx';

export function AdmissionMatchesPanel() {
  const id = useSelectedId();
  const { data, error } = useQuery('admissionMatches', id);
  if (error) return <Callout tone="error">The matches cannot be shown. {error}</Callout>;
  if (!data || data.id !== id) return null;
  if (!data.sample) return <Note>The cluster would refuse this policy, so it does nothing.</Note>;
  if (!data.isBound) return <Note>No binding names this policy, so it does nothing.</Note>;
  return <Effects sample={data.sample} noun="policy" />;
}
