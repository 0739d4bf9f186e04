// A workload's selector must pick the pods that its template makes.
import type { Fix } from '../base/finding.ts';
import { isEmpty, own } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { isEmptySelector, selects } from '../base/selectors.ts';
import type { Cursor } from '../rules/cursor.ts';
import { type SelectorLeniency, validateLabelSelector } from '../rules/labels.ts';
import type { LabelSelector, PodTemplateSpec } from '../schema/generated/types.ts';
import { TEMPLATE_LABELS, type TemplatedSpec } from './workload.ts';

type SelectingSpec = { selector?: LabelSelector; template: PodTemplateSpec };

const MATCH_LABELS: Path = ['selector', 'matchLabels'];
/** The server blames the labels for any mismatch. The mark goes on the selector. */
const LABELS_FIELD = 'template.metadata.labels';
const NEEDS_SELECTOR =
  'Say which pods belong to this object: put the template’s labels in selector.matchLabels.';

function fixCopyingLabels({ template }: SelectingSpec, at: Cursor<unknown>): Fix[] | undefined {
  const value = template.metadata.labels;
  if (!value || isEmpty(value)) return undefined;
  const intents = [{ op: 'set', path: at.pathTo(MATCH_LABELS), value }] as const;
  return [{ title: 'Select the template’s labels', safe: true, intents }];
}

/** `matchLabels` is where the selector's labels are written. */
export function requireSelectedLabels(
  { selector, template }: SelectingSpec,
  at: Cursor<TemplatedSpec>,
  matchLabels: Path = MATCH_LABELS,
): void {
  const { labels } = template.metadata;
  if (selects(selector, labels)) return;
  if (!selector) {
    const details = { echoOf: at.pathTo(['selector']), fixes: fixCopyingLabels({ template }, at) };
    return at.as(LABELS_FIELD).invalid(['selector'], NEEDS_SELECTOR, details);
  }
  const lacking = Object.entries(selector.matchLabels ?? {}).filter(
    ([key, value]) => own(labels, key) !== value,
  );
  const [key, value] = lacking[0] ?? [];
  if (key === undefined) {
    const message = 'The template’s labels do not meet these expressions. Change one side.';
    return at.as(LABELS_FIELD).invalid(['selector', 'matchExpressions'], message, { onKey: true });
  }
  const actual = own(labels, key);
  const fixes: Fix[] = [
    {
      title:
        actual === undefined ? 'Add the label to the template' : 'Use this value in the template',
      safe: lacking.every(([name]) => own(labels, name) === undefined),
      intents: lacking.map(([name, wanted]) => ({
        op: 'set',
        path: at.pathTo([...TEMPLATE_LABELS, name]),
        value: wanted,
      })),
    },
  ];
  if (actual !== undefined) fixes.unshift(at.fixTo([...matchLabels, key], actual, false));
  const has = actual === undefined ? 'no such label' : `${key}: ${actual}`;
  const message = `The selector asks for ${key}: ${value}, but the template has ${has}. Make them agree.`;
  at.as(LABELS_FIELD).invalid([...matchLabels, key], message, { fixes });
}

/** Says whether the server can use the selector. If not, it does not compare it with the template. */
export function validateSelector(
  spec: SelectingSpec,
  at: Cursor<SelectingSpec>,
  leniency?: SelectorLeniency,
): boolean {
  const mark = at.findings.length;
  at.field('selector', validateLabelSelector, leniency);
  return leniency ? !at.refuses(spec.selector, validateLabelSelector) : !at.hasErrorsSince(mark);
}

export function refuseEmptySelector(spec: SelectingSpec, at: Cursor<SelectingSpec>): void {
  if (spec.selector && isEmptySelector(spec.selector)) {
    at.invalid('selector', NEEDS_SELECTOR, { fixes: fixCopyingLabels(spec, at) });
  }
}

/** For ReplicaSets and their like. Says whether the server goes on to look at the template. */
export function validateOwnSelector(spec: SelectingSpec, at: Cursor<SelectingSpec>): boolean {
  if (!spec.selector) {
    at.required('selector', NEEDS_SELECTOR, { fixes: fixCopyingLabels(spec, at) });
  }
  refuseEmptySelector(spec, at);
  const isUsable = validateSelector(spec, at);
  if (isUsable) requireSelectedLabels(spec, at);
  else at.invalid('selector', 'This selector cannot be used.', { echoOf: at.pathTo('selector') });
  return isUsable;
}
