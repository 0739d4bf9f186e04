// When a Job counts as failed, and when as done.
import { qualifiedName } from '../../base/formats.ts';
import { repeats } from '../../base/repeats.ts';
import { byteLength } from '../../base/text.ts';
import { quoted } from '../../base/wording.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import type * as api from '../../schema/generated/types.ts';

const ACTIONS = ['FailJob', 'FailIndex', 'Ignore', 'Count'];
const OPERATORS = ['In', 'NotIn'];
const STATUSES = ['True', 'False', 'Unknown'];
const MAX_ITEMS = 20;
const MAX_EXIT_CODES = 255;
const MAX_INDEX_BYTES = 64 * 1024;

interface FailureContext {
  spec: api.JobSpec;
  containerNames: ReadonlySet<string>;
}

export function defaultFailurePolicy({ podFailurePolicy }: api.JobSpec): void {
  if (!podFailurePolicy?.rules) return;
  for (const { onPodConditions = [] } of podFailurePolicy.rules) {
    for (const pattern of onPodConditions) pattern.status ||= 'True';
  }
}

const limitItems: Rule<readonly unknown[], number> = (list, at, most) => {
  if (list.length > most) at.tooMany(HERE, `List at most ${most} items.`, { onKey: true });
};

const validateCodeList: Rule<number[], string> = (codes, at, operator) => {
  limitItems(codes, at, MAX_EXIT_CODES);
  codes.forEach((code, index) => {
    if (code === 0 && operator === 'In') {
      at.invalid(index, '0 means success, so In cannot have it.');
    }
  });
  for (const index of repeats(codes, Number)) {
    at.duplicate(index, 'This code is already listed.', { fixes: [at.fixRemoving(index, true)] });
  }
  const value = codes.toSorted((a, b) => a - b);
  if (value.every((code, index) => code === codes[index])) return;
  const intents = [{ op: 'set', path: at.pathTo(), value }] as const;
  at.invalid(HERE, 'List the codes in ascending order.', {
    fixes: [{ title: 'Sort them', safe: true, intents }],
  });
};

const validateExitCodes: Rule<api.PodFailurePolicyOnExitCodesRequirement, FailureContext> = (
  { containerName, operator, values },
  at,
  { containerNames },
) => {
  at.requireOneOf('operator', OPERATORS);
  if (containerName !== undefined && !containerNames.has(containerName)) {
    at.invalid('containerName', `The pod has no container named ${quoted(containerName)}.`);
  }
  if (values?.length) at.field('values', validateCodeList, operator);
  else at.invalid('values', 'List at least one exit code.');
};

const validateCondition: Rule<api.PodFailurePolicyOnPodConditionsPattern> = (_pattern, at) => {
  at.format('type', qualifiedName);
  at.requireOneOf('status', STATUSES);
};

const validateFailureRule: Rule<api.PodFailurePolicyRule, FailureContext> = (rule, at, context) => {
  at.requireOneOf('action', ACTIONS);
  if (rule.action === 'FailIndex' && context.spec.backoffLimitPerIndex === undefined) {
    at.invalid('action', 'FailIndex needs the Job’s backoffLimitPerIndex. Set that.');
  }
  at.field('onExitCodes', validateExitCodes, context);
  at.field('onPodConditions', limitItems, MAX_ITEMS);
  at.each('onPodConditions', validateCondition);
  if (!rule.onExitCodes === !rule.onPodConditions?.length) {
    at.invalid(HERE, 'Give exactly one of onExitCodes or onPodConditions in each rule.');
  }
};

export const validateFailurePolicy: Rule<api.PodFailurePolicy, api.JobSpec> = (
  _policy,
  at,
  spec,
) => {
  const { containers = [], initContainers = [] } = spec.template.spec;
  const containerNames = new Set([...containers, ...initContainers].map(({ name }) => name));
  at.field('rules', limitItems, MAX_ITEMS);
  at.each('rules', validateFailureRule, { spec, containerNames });
};

/** How many indexes a text such as `0,2-4` names, if it is in order and in range. Matches validateIndexesFormat. */
function countIndexes(text: string, completions: number): number | undefined {
  let [total, previous] = [0, -1];
  for (const interval of text ? text.split(',') : []) {
    const [, from, to] = /^(\+?\d+)(?:-(\+?\d+))?$/.exec(interval) ?? [];
    const [first, last] = [Number(from), Number(to ?? from)];
    const isAscending = first > previous && (to === undefined || last > first);
    if (!isAscending || last >= completions) return undefined;
    total += last - first + 1;
    previous = last;
  }
  return total;
}

const validateSuccessRule: Rule<api.SuccessPolicyRule, number> = (rule, at, completions) => {
  const { succeededCount: count, succeededIndexes: indexes } = rule;
  if (indexes === undefined) {
    if (count === undefined) at.required(HERE, 'Give succeededIndexes, succeededCount or both.');
    return at.range('succeededCount', 0, completions);
  }
  if (byteLength(indexes) > MAX_INDEX_BYTES) at.tooLong('succeededIndexes', 'Use at most 64 KiB.');
  const total = countIndexes(indexes, completions);
  if (total === undefined) {
    const message = `List indexes below ${completions} in ascending order, with no spaces, as in 0,2-4.`;
    at.invalid('succeededIndexes', message);
  }
  at.range('succeededCount', 0, Math.min(total ?? 0, completions));
};

export const validateSuccessPolicy: Rule<api.SuccessPolicy, api.JobSpec> = (_policy, at, spec) => {
  at.filled('rules', 'Add at least one rule, or remove successPolicy.');
  at.field('rules', limitItems, MAX_ITEMS);
  at.each('rules', validateSuccessRule, spec.completions ?? Infinity);
};
