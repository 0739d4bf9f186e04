import { TextField } from '../controls/fields.tsx';
import type { WeightedRule } from './RuleList.tsx';

export function WeightField({ slot, strength }: WeightedRule) {
  if (strength.isRequired) return null;
  return (
    <TextField at={slot.at.as().at('weight')} label="Weight" width="narrow" placeholder="1–100" />
  );
}
