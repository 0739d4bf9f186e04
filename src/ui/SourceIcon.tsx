import { CircleCheck, CircleHelp, CircleX, Lightbulb, TriangleAlert } from 'lucide-react';
import { memo } from 'react';
import type { Source } from '../core/base/finding.ts';
import type { ObjectReport } from '../worker/report.ts';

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

export function toneOf({ verdict, problems }: ObjectReport): Tone {
  if (verdict === 'rejected') return 'error';
  if (problems.some(({ source }) => source === 'warning')) return 'warning';
  return verdict === 'unchecked' ? 'unchecked' : 'success';
}

/** Each source has its own shape, so colour is never the only signal. */
export const SourceIcon = memo(function SourceIcon({ source }: { source: Tone }) {
  const Icon = ICONS[source];
  return <Icon aria-label={TONE_LABELS[source]} color={`var(--${source})`} />;
});
