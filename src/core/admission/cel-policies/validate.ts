// Matches the server's validating dispatcher.
import { byteLength } from '../../base/text.ts';
import type { Path } from '../../base/path.ts';
import type * as api from '../../schema/generated/types.ts';
import { Evaluator, type Outcome } from './evaluate.ts';
import type { Inputs } from './inputs.ts';
import type { Invocation } from './invocations.ts';
import { policyAt } from './known.ts';
import { doubting, type Objection } from './report.ts';

const LONGEST_MESSAGE = 5 * 1024;
const VERBS = { Deny: 'denies this', Warn: 'warns', Audit: 'notes this in the audit log' };

const asSentence = (text: string) => (/[.!?]$/.test(text) ? text : `${text}.`);

function messageOf(validation: api.Validation, evaluator: Evaluator): string {
  const { expression, message, messageExpression } = validation;
  const outcome = messageExpression ? evaluator.evaluate(messageExpression) : {};
  const text = 'value' in outcome && typeof outcome.value === 'string' ? outcome.value.trim() : '';
  if (text && !text.includes('\n') && byteLength(text) <= LONGEST_MESSAGE) return text;
  return message?.trim() || `${expression.trim().replace(/\s+/g, ' ')} must be true`;
}

/** What one invocation has against the object. Absent if a match condition passes it over. */
export function objectionsOf(invocation: Invocation, inputs: Inputs): Objection[] | undefined {
  const { policy, binding, fault } = invocation;
  const spec: api.ValidatingAdmissionPolicySpec = policy.spec;
  const { validationActions = [] }: api.ValidatingAdmissionPolicyBindingSpec = binding.spec;
  const action =
    (['Deny', 'Warn'] as const).find((one) => validationActions.includes(one)) ?? 'Audit';
  const isStrict = spec.failurePolicy !== 'Ignore';
  let { doubt } = invocation;
  if (doubt && invocation.lacksInput) return [doubting(doubt, policyAt(policy))];

  const objections: Objection[] = [];
  function object(objection: Objection): void {
    if (!doubt) objections.push(objection);
    // The audit log is no part of the answer.
    else if (objection.action !== 'Audit') objections.push(doubting(doubt, objection.by));
  }
  function unsettled(outcome: Outcome, path: Path, does: keyof typeof VERBS): void {
    if ('doubt' in outcome && does !== 'Audit')
      objections.push(doubting(outcome.doubt, policyAt(policy, ...path)));
    if (!('error' in outcome) || !isStrict) return;
    const message = `${VERBS[does]}, as its expression fails: ${outcome.error}.`;
    object({ action: does, message, by: policyAt(policy, ...path), read: outcome.read });
  }

  if (fault) {
    if (isStrict)
      object({ action: 'Deny', message: `denies this, as ${fault.message}.`, by: fault.by });
    return objections;
  }
  const evaluator = new Evaluator(invocation, inputs);
  const condition = evaluator.conditions();
  if (condition === false) return undefined;
  if (condition !== true && !('doubt' in condition)) {
    unsettled(condition, condition.path, action);
    return objections;
  }
  // Whoever asks, an object that passes every validation is accepted.
  if (condition !== true) doubt ??= condition.doubt;
  spec.validations?.forEach((validation, index) => {
    const outcome = evaluator.evaluate(validation.expression);
    const path = ['validations', index, 'expression'];
    if (!('value' in outcome)) return unsettled(outcome, path, action);
    if (outcome.value === true) return;
    const message = `${VERBS[action]}: ${asSentence(messageOf(validation, evaluator))}`;
    object({ action, message, by: policyAt(policy, ...path), read: outcome.read });
  });
  spec.auditAnnotations?.forEach(({ valueExpression }, index) => {
    const outcome = evaluator.evaluate(valueExpression);
    // One that fails denies, whatever the binding's actions. One that names the user does not fail.
    if ('error' in outcome)
      unsettled(outcome, ['auditAnnotations', index, 'valueExpression'], 'Deny');
  });
  return objections;
}
