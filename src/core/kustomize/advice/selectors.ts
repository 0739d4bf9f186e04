import { type Json, keysOf, valueAt } from '../../base/json.ts';
import { someOf } from '../../base/wording.ts';
import type { Layer } from '../build/layer.ts';
import { child, fields, flagIn, listIn } from '../trace/traced.ts';

const HAS_FIXED_SELECTOR = new Set(['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet']);

/** Labels whose value is meant to change from one release to the next. */
const CHANGING = /version|release|revision|commit|sha|build|chart|date/i;

/** A selector cannot change once it is applied, so neither can a label that reaches it. */
export function adviseOnSelectors(layer: Layer): void {
  const { settings, stock } = layer;
  const reaching = listIn(settings, 'labels').filter((entry) => flagIn(entry, 'includeSelectors'));
  for (const pairs of [
    child(settings, 'commonLabels'),
    ...reaching.map((entry) => child(entry, 'pairs')),
  ]) {
    const isCommon = pairs.by.role === 'commonLabels';
    const changing = fields(pairs).filter(([key]) => CHANGING.test(key));
    // includeSelectors is asked for by name, so only a label that is likely to change is worth a word.
    const [first] = changing.length > 0 || !isCommon ? changing : fields(pairs);
    if (!first) continue;
    const [key, label] = first;
    const selectorOf = (value: Json | undefined) =>
      keysOf(valueAt(value, ['spec', 'selector', 'matchLabels']));
    const reached = stock.resources.filter(
      ({ id, body }) =>
        HAS_FIXED_SELECTOR.has(id.kind) && selectorOf(body.value).some((other) => other !== key),
    );
    if (reached.length === 0) continue;
    const names = someOf(reached.map(({ id }) => `${id.kind} ${id.name}`));
    layer.advise(
      label.by,
      `${key} also goes into the selector of ${names}, which cannot change once applied. For a label that may change, use labels with includeTemplates.`,
      { reason: 'KustomizeSelectorLabel', onKey: true, hint: changing.length === 0 },
    );
  }
}
