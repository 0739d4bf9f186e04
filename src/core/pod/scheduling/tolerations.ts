import { type Format, labelValue, qualifiedName } from '../../base/formats.ts';
import { TAINT_EFFECTS } from '../../base/well-known.ts';
import type { Rule } from '../../rules/cursor.ts';
import type { Toleration } from '../../schema/generated/types.ts';
import type { PodContext } from '../context.ts';

const OPERATORS = ['Equal', 'Exists'];
const OPERATORS_WITH_NUMBERS = [...OPERATORS, 'Gt', 'Lt'];

export const comparesNumbers = ({ operator }: Toleration) => operator === 'Gt' || operator === 'Lt';

export const wholeNumber: Format = (text) =>
  /^(?:0|-?[1-9]\d{0,18})$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text)
    ? undefined
    : 'Gt and Lt compare with a whole number of at most 64 bits, with no plus sign or leading zero.';

/** Matches ValidateTolerations, which blames the operator for a bad value. */
export const validateToleration: Rule<Toleration, PodContext | void> = (
  toleration,
  at,
  context,
) => {
  const { key, operator = 'Equal', value = '', effect, tolerationSeconds } = toleration;
  at.format('key', qualifiedName);
  const mayCompare =
    at.gates.TaintTolerationComparisonOperators || context?.allow.comparingTolerations;
  at.oneOf('operator', mayCompare ? OPERATORS_WITH_NUMBERS : OPERATORS);
  if (mayCompare && comparesNumbers(toleration)) at.check('value', value, wholeNumber);
  at.oneOf('effect', TAINT_EFFECTS);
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
