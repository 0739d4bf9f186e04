import { labelValue, qualifiedName } from '../base/formats.ts';
import type { Rule } from '../rules/cursor.ts';
import type { Toleration } from '../schema/generated/types.ts';

const OPERATORS = ['Equal', 'Exists'];
const EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];

/** Matches ValidateTolerations, which blames the operator for a bad value. */
export const validateToleration: Rule<Toleration> = (toleration, at) => {
  const { key, operator = 'Equal', value = '', effect, tolerationSeconds } = toleration;
  at.format('key', qualifiedName);
  at.oneOf('operator', OPERATORS);
  at.oneOf('effect', EFFECTS);
  if (!key && operator !== 'Exists') {
    at.invalid(
      'operator',
      'Give the taint’s key, or use the operator Exists to tolerate every taint.',
    );
  }
  if (operator === 'Equal') at.as('operator').format('value', labelValue);
  if (operator === 'Exists' && value) {
    const fixes = [at.fixRemoving('value', false), at.fixTo('operator', 'Equal', false)];
    at.as('operator').invalid('value', 'Exists takes no value. Remove it, or use Equal.', {
      fixes,
    });
  }
  if (tolerationSeconds !== undefined && effect !== 'NoExecute') {
    const fixes = [at.fixRemoving('tolerationSeconds', false)];
    const message = 'tolerationSeconds works only with the effect NoExecute.';
    at.as('effect').invalid(effect ? 'effect' : 'tolerationSeconds', message, { fixes });
  }
};
