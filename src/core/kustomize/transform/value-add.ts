import { baseNameOf, joinPath } from '../../render/paths.ts';
import { fail } from '../build/fault.ts';
import type { Layer } from '../build/layer.ts';
import { withBody } from '../build/resource.ts';
import { select } from '../build/select.ts';
import { splitPath } from '../fields/field-spec.ts';
import { textOf, unquoted } from '../trace/spelling.ts';
import { child, listIn, made, textIn, type Traced } from '../trace/traced.ts';
import { changeMatches } from './field-path.ts';
import { withNamespace } from './namespace.ts';
import { setScalar } from './scalars.ts';

/** `position` counts the folders of a path from 1. */
function inserted(path: string, position: number, part: string): string {
  const parts = path
    .split('/')
    .filter(Boolean)
    .toSpliced(position - 1, 0, part);
  return joinPath(path.startsWith('/') ? '/' : '', parts.join('/'));
}

/** Matches `ValueAddTransformer`. With no value, it writes the name of the kustomization's folder. */
export function addValue(layer: Layer, settings: Traced): void {
  const { by } = child(settings, 'value');
  const text = textIn(settings, 'value').trim() || baseNameOf(layer.folder);
  const more = textIn(settings, 'targetFilePath')
    ? [layer.load(child(settings, 'targetFilePath'), 'ValueAddTransformer')]
    : [];
  const targets = [settings, ...more].flatMap((one) => listIn(one, 'targets'));
  if (targets.length === 0) fail(settings.by, 'This needs at least one target.');
  for (const target of targets) {
    const path = textIn(target, 'fieldPath');
    const position = Number(child(target, 'filePathPosition').value ?? 0);
    if (!path || position < 0)
      fail(target.by, 'A target needs a fieldPath, and no negative filePathPosition.');
    const chosen = new Set(select(layer.stock.resources, child(target, 'selector')));
    const change = (field: Traced) =>
      setScalar(field, unquoted(position ? inserted(textOf(field), position, text) : text, by));
    const changeInside = () => fail(target.by, `${path} leads through a single value.`);
    layer.change((resource) => {
      if (!chosen.has(resource)) return resource;
      if (path === 'metadata/namespace') return withNamespace(resource, made(text, by), []);
      return withBody(
        resource,
        changeMatches(resource.body, splitPath(path, '/'), {
          by: target.by,
          creates: true,
          change,
          changeInside,
        }),
      );
    });
  }
}
