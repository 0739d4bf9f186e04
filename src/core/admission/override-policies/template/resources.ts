import { isObject, stringAt, valueAt } from '../../../base/json.ts';
import { type Path, pointerOf } from '../../../base/path.ts';
import { wholeValue } from '../../../base/quantity.ts';
import { patch } from '../patch.ts';
import { aKind, Denial, type Run, TEMPLATE } from '../run.ts';
import { SIDES, type Template } from '../types.ts';

export const resourcesPath = (kind: unknown): Path => [
  ...(kind === 'Pod' ? [] : ['spec', 'template']),
  'spec',
  'containers',
  0,
  'resources',
];

export const noContainers = (kind: string) =>
  `Resource templates look for containers under spec.template.spec, where ${aKind(kind)} has none.`;

export const slashInName = (name: string) =>
  `The slash in ${name} is read as a step of a path, so setting it fails.`;

/** Creates the first container's requests and limits, as even a skipped rule does. */
export function prepareResources({ object }: Run): Path {
  const root = resourcesPath(object.kind);
  const container = valueAt(object, root.slice(0, -1));
  if (!isObject(container)) {
    throw new Denial(
      [...TEMPLATE, 'type'],
      noContainers(stringAt(object, ['kind']) ?? ''),
      'PolicyWrongKind',
    );
  }
  const resources = (container.resources ??= {});
  if (isObject(resources)) for (const side of SIDES) resources[side] ??= {};
  return root;
}

export function applyResources(
  { operation, resources }: Template,
  root: Path,
  { object }: Run,
): void {
  for (const side of SIDES) {
    for (const [name, amount] of Object.entries(resources?.[side] ?? {})) {
      const source = [...TEMPLATE, 'resources', side, name];
      const target = [...root, side, name];
      if (operation === 'remove' && valueAt(object, target) === undefined) continue;
      if (name.includes('/')) throw new Denial(source, slashInName(name));
      const op = operation === 'remove' ? operation : 'replace';
      const value = String(wholeValue(String(amount)));
      patch(object, { op, path: pointerOf(target), value }, source);
    }
  }
}
