import type { Finding } from '../../base/finding.ts';
import { byteLength } from '../../base/text.ts';
import { quoted } from '../../base/wording.ts';
import type { ValidationRule } from '../../schema/generated/types.ts';
import { isObjectOverBudget, startCheck, Undecided } from '../../base/go/budget.ts';
import { followFieldPath } from '../field-path.ts';
import { childrenOf, fieldOf, isUnchanged, joinFields, type Site } from '../site.ts';
import { refusal, unchecked } from '../site.ts';
import { anywhere, hasRules } from '../../schema/openapi/schema.ts';
import { compilerFor, type Program } from '../../cel/compile.ts';
import { truthOf } from '../../cel/macros.ts';
import { Typer } from '../../cel/typed.ts';
import { Mismatch, optional, RuleError, type Value } from '../../cel/value.ts';

const compile = compilerFor('self', 'oldSelf');

const MAX_MESSAGE_BYTES = 5 * 1024;

/** Only here can a rule that passed the server's type check meet a value of the wrong type. */
const hasDynamicValues = anywhere(
  (schema) => !schema.type || Boolean(schema.nullable || schema['x-kubernetes-int-or-string']),
);

function isRatcheted(place: Site | undefined): boolean {
  if (!place) return false;
  return place.old === undefined ? isRatcheted(place.parent) : isUnchanged(place);
}

/** The server falls back on `message` when the expression fails, or gives no one short line. */
function computedMessage(source: string, self: Value, oldSelf: Value): string | undefined {
  const program = compile(source);
  if (program instanceof Undecided) return undefined;
  try {
    const text = program.run(self, oldSelf);
    const isLine = typeof text === 'string' && !text.trim().includes('\n');
    return isLine && byteLength(text) <= MAX_MESSAGE_BYTES ? text.trim() : undefined;
  } catch (error) {
    if (error instanceof RuleError || error instanceof Undecided) return undefined;
    throw error;
  }
}

const nameOf = ({ message, rule }: ValidationRule) => quoted((message ?? rule).trim());

function breach(place: Site, rule: ValidationRule, computed: string | undefined): Finding {
  const message =
    computed || rule.message?.trim() || `This breaks the definition’s rule: ${rule.rule.trim()}`;
  const finding = refusal(place, 'bracketed', rule.reason ?? 'FieldValueInvalid', message);
  const target = rule.fieldPath && followFieldPath(rule.fieldPath, place.schema);
  if (!target) return finding;
  const field = joinFields(fieldOf(place, 'bracketed'), target.field);
  return { ...finding, field, path: [...finding.path, ...target.keys] };
}

function run(place: Site, rule: ValidationRule, program: Program, typer: Typer) {
  const { value, old = null, schema } = place;
  if (program.uses.has('oldSelf') && old === null && !rule.optionalOldSelf) return undefined;
  const self = typer.valueOf(value, schema);
  const oldSelf = old === null ? null : typer.valueOf(old, schema);
  startCheck();
  if (truthOf(program.run(self, rule.optionalOldSelf ? optional(oldSelf ?? undefined) : oldSelf)))
    return undefined;

  const computed = rule.messageExpression && computedMessage(rule.messageExpression, self, oldSelf);
  const finding = breach(place, rule, computed);
  if (program.uses.has('oldSelf') || !isRatcheted(place)) return finding;
  const message = `${finding.message} (Allowed only because the stored object has this value.)`;
  return { ...finding, source: 'warning', reason: 'Warning', message } as const;
}

function notChecked(place: Site, rule: ValidationRule, { message }: Error): Finding {
  return unchecked(
    place,
    'RuleNotChecked',
    `The rule ${nameOf(rule)} is not checked, because ${message}.`,
  );
}

function checkRule(place: Site, rule: ValidationRule, typer: Typer): Finding | undefined {
  const program = compile(rule.rule);
  if (program instanceof Undecided) return notChecked(place, rule, program);
  try {
    return run(place, rule, program, typer);
  } catch (error) {
    const isIllTyped =
      error instanceof Mismatch && !program.isDynamic && !hasDynamicValues(place.schema);
    if (error instanceof Undecided || isIllTyped) return notChecked(place, rule, error);
    if (!(error instanceof RuleError)) throw error;
    const message = `The rule ${nameOf(rule)} fails here, because ${error.message}.`;
    return refusal(place, 'bracketed', 'FieldValueInvalid', message);
  }
}

/** Runs `x-kubernetes-validations` on a value and on all inside it. */
export function checkRules(root: Site): Finding[] {
  const [findings, typer] = [new Array<Finding>(), new Typer()];
  let isCutOff = false;
  const visit = (place: Site) => {
    if (place.value === null || !hasRules(place.schema)) return;
    for (const rule of place.schema['x-kubernetes-validations'] ?? []) {
      if (isCutOff) return;
      const finding = checkRule(place, rule, typer);
      if (finding) findings.push(finding);
      isCutOff = finding?.source === 'unchecked' && isObjectOverBudget();
    }
    childrenOf(place).forEach(visit);
  };
  visit(root);
  return findings;
}
