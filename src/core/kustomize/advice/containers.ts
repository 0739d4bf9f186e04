import { childOf, itemsAt, stringAt } from '../../base/json.ts';
import { nearest, quoted } from '../../base/wording.ts';
import type { Layer } from '../build/layer.ts';
import type { Resource } from '../build/resource.ts';
import { child, descend, items, textIn, type Traced } from '../trace/traced.ts';
import { changeAt } from './fixes.ts';

const POD_SPECS = [
  ['spec'],
  ['spec', 'template', 'spec'],
  ['spec', 'jobTemplate', 'spec', 'template', 'spec'],
];
const LISTS = POD_SPECS.flatMap((spec) => [
  [...spec, 'containers'],
  [...spec, 'initContainers'],
]);

/** A patch finds a container by its name, so a slip in that adds another. */
export function adviseOnContainers(
  layer: Layer,
  { body }: Resource,
  patch: Traced,
  patched: Traced,
): void {
  for (const path of LISTS) {
    const names = itemsAt(body.value, path).flatMap(
      (container) => stringAt(container, ['name']) ?? [],
    );
    if (names.length === 0) continue;
    const now = items(descend(patched, path));
    const mentioned = itemsAt(patch.value, path).map((container) => stringAt(container, ['name']));
    const untouched = now
      .map((one) => textIn(one, 'name'))
      .filter((name) => !mentioned.includes(name));
    for (const container of now.filter((one) => !names.includes(textIn(one, 'name')))) {
      const name = textIn(container, 'name');
      const hasImage = childOf(container.value, 'image') !== undefined;
      const near = nearest(
        name,
        untouched.filter((other) => other.replace(/\d/g, '') !== name.replace(/\d/g, '')),
      );
      const meant = near ?? (hasImage || untouched.length > 1 ? undefined : untouched[0]);
      if (!meant) continue;
      const { by } = child(container, 'name');
      layer.advise(
        by,
        `There is no container ${quoted(name)}, so this patch adds one beside ${meant}. To change ${meant}, use its name.`,
        {
          reason: 'KustomizeAddedContainer',
          fixes: changeAt(by, meant, !hasImage && names.length === 1),
        },
      );
    }
  }
}
