// Matches the server's mutating dispatcher.
import { Undecided } from '../../base/go/budget.ts';
import { deepEqual, type JsonObject, keysOf, mapOf } from '../../base/json.ts';
import { formatPath, type Path } from '../../base/path.ts';
import { fail, RuleError, type Value } from '../../cel/value.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import { decode } from '../../schema/decode.ts';
import type { MutatingAdmissionPolicySpec } from '../../schema/generated/types.ts';
import { layoutOf } from '../../update/server-side/layout.ts';
import { merge } from '../../update/server-side/merge.ts';
import { serialized } from '../serialized.ts';
import { Evaluator, type Outcome } from './evaluate.ts';
import { inputsOf } from './inputs.ts';
import type { Invocation } from './invocations.ts';
import { policyAt } from './known.ts';
import type { Attributes } from './match.ts';
import { applyJsonPatch, jsonOf, requireMergeable } from './patches.ts';
import { doubting, noteMatch, type Objection, report } from './report.ts';

/** The server cannot read a JSON patch's result, and refuses whatever the failure policy. */
class Unreadable extends RuleError {}

/** One object on its way through the mutating policies, which see it at most twice. */
export class Mutator {
  /** Those that run again after any change to the object, even their own. */
  repeatable: readonly Invocation[] = [];
  private readonly asked: Attributes;
  private readonly at: Cursor<KubernetesObject>;
  private object: JsonObject = {};
  private isDenied = false;

  constructor(asked: Attributes, at: Cursor<KubernetesObject>) {
    this.asked = asked;
    this.at = at;
  }

  /** Gives the changed object, if it is changed. */
  run(invocations: readonly Invocation[]): JsonObject | undefined {
    const { object, kind } = this.asked.request;
    const start = (this.object = serialized(object, kind));
    this.repeatable = invocations.filter((invocation) => {
      const spec: MutatingAdmissionPolicySpec = invocation.policy.spec;
      return this.invoke(invocation) && spec.reinvocationPolicy === 'IfNeeded';
    });
    return this.isDenied || this.object === start ? undefined : this.object;
  }

  private objectWith({ doubt }: Invocation, objection: Objection): void {
    const settled = doubt ? doubting(doubt, objection.by) : objection;
    this.isDenied ||= settled.action === 'Deny';
    report(settled, this.asked, this.at);
  }

  private unsettled(invocation: Invocation, outcome: Outcome, path: Path, isFatal = false): void {
    const by = policyAt(invocation.policy, ...path);
    if ('doubt' in outcome) this.objectWith(invocation, doubting(outcome.doubt, by));
    if ('error' in outcome && (isFatal || invocation.policy.spec.failurePolicy !== 'Ignore')) {
      const message = `denies this, as it fails: ${outcome.error}.`;
      this.objectWith(invocation, { action: 'Deny', message, by, read: outcome.read });
    }
  }

  private evaluator(invocation: Invocation): Evaluator {
    return new Evaluator(invocation, inputsOf(this.object, this.asked, false));
  }

  /** Says whether it came as far as its mutations. */
  private invoke(invocation: Invocation): boolean {
    const { policy, fault, doubt, lacksInput } = invocation;
    if (lacksInput || fault) noteMatch(invocation, this.asked, this.object);
    if (doubt && lacksInput) this.objectWith(invocation, doubting(doubt, policyAt(policy)));
    if (fault) this.unsettled(invocation, { error: fault.message }, ['paramKind']);
    if (lacksInput || fault) return false;
    const condition = this.evaluator(invocation).conditions();
    if (condition !== false) noteMatch(invocation, this.asked, this.object);
    if (typeof condition === 'object') this.unsettled(invocation, condition, condition.path);
    if (condition !== true) return false;
    const { mutations = [] }: MutatingAdmissionPolicySpec = policy.spec;
    mutations.forEach(({ jsonPatch, applyConfiguration }, index) => {
      const path = [
        'mutations',
        index,
        jsonPatch ? 'jsonPatch' : 'applyConfiguration',
        'expression',
      ];
      const source = (jsonPatch ?? applyConfiguration)?.expression ?? '';
      const outcome = this.evaluator(invocation).evaluate(source);
      if (!('value' in outcome)) return this.unsettled(invocation, outcome, path);
      try {
        const next = this.patched(outcome.value, jsonPatch !== undefined);
        if (deepEqual(next, this.object)) return;
        if (doubt) throw new Undecided(doubt);
        this.object = next;
        this.asked.request.credit?.(policyAt(policy, ...path), next);
      } catch (error) {
        if (error instanceof Undecided) this.unsettled(invocation, { doubt: error.message }, path);
        else if (error instanceof RuleError)
          this.unsettled(invocation, { error: error.message }, path, error instanceof Unreadable);
        else throw error;
      }
    });
    return true;
  }

  /** Decoded and defaulted, as the next mutation sees it. */
  private patched(value: Value, isJsonPatch: boolean): JsonObject {
    const { kind, gates, old } = this.asked.request;
    const given = jsonOf(value);
    let next = serialized(this.object, kind);
    if (isJsonPatch) {
      if (!applyJsonPatch(next, given)) return this.object;
    } else if (kind.decode && keysOf(given).some((key) => key !== 'metadata')) {
      throw new Undecided('it merges into a custom resource');
    } else next = mapOf(merge(next, given, layoutOf(kind)));
    const { object, faults } = kind.decode?.(next) ?? decode(next, kind.shape);
    const [fault] = faults;
    if (fault) {
      const message = `it writes ${fault.type === 'wrongType' ? 'a value of the wrong type to' : 'the unknown field'} ${formatPath(fault.path)}`;
      if (kind.decode) throw new Undecided(message);
      if (isJsonPatch) throw new Unreadable(message);
      fail(message);
    }
    if (!isJsonPatch) requireMergeable(given, layoutOf(kind));
    kind.strategy?.defaults?.(object as KubernetesObject, gates, old);
    return serialized(object, kind);
  }
}
