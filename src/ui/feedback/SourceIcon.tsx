import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleX,
  Lightbulb,
  TriangleAlert,
} from 'lucide-react';
import { memo } from 'react';
import type { Source } from '../../core/base/finding.ts';
import type { ObjectReport } from '../../worker/report.ts';

export type Tone = Source | 'success';

const ICONS = {
  error: CircleX,
  warning: TriangleAlert,
  advice: Lightbulb,
  unchecked: CircleHelp,
  success: CircleCheck,
};

export const TONE_LABELS: Record<Tone, string> = {
  error: 'Rejected',
  warning: 'Warning',
  advice: 'Advice',
  unchecked: 'Unchecked',
  success: 'Accepted',
};

export function toneOf({ verdict, podsRefused, problems }: ObjectReport): Tone {
  if (verdict === 'rejected' || podsRefused) return 'error';
  if (problems.some(({ source }) => source === 'warning')) return 'warning';
  return verdict === 'unchecked' ? 'unchecked' : 'success';
}

interface SourceIconProps {
  source: Tone;
  /** It is accepted, but fails all the same. */
  refusesPods?: boolean;
  /** It is unchecked, but for its schema. */
  isSchemaOnly?: boolean;
}

/** Each source has its own shape, so colour is never the only signal. */
export const SourceIcon = memo(function SourceIcon({
  source,
  refusesPods,
  isSchemaOnly,
}: SourceIconProps) {
  const Icon = ICONS[source];
  if (refusesPods) return <Ban aria-label="Pods refused" color="var(--error)" />;
  if (isSchemaOnly && source === 'unchecked')
    return <CircleDashed aria-label="Schema only" color="var(--unchecked)" />;
  return <Icon aria-label={TONE_LABELS[source]} color={`var(--${source})`} />;
});
