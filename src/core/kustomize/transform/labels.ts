import { append } from '../../base/collections.ts';
import type { Path } from '../../base/path.ts';
import { checkKey } from '../build/metadata.ts';
import { spellingOf } from '../trace/spelling.ts';
import { isObject, stringOf } from '../../base/json.ts';
import { fail } from '../build/fault.ts';
import type { Layer } from '../build/layer.ts';
import { mergeSpecs } from '../fields/config.ts';
import { changeFields, fieldSpec, type FieldSpec, readFieldSpec } from '../fields/field-spec.ts';
import { textPairs } from '../generate/data.ts';
import { child, flagIn, listIn, type Traced, withFields } from '../trace/traced.ts';

const OWN_LABELS = fieldSpec({}, 'metadata/labels', true);

/** Adds labels or annotations to each map that the specs name. */
export function addPairs(layer: Layer, pairs: Traced, specs: readonly FieldSpec[]): void {
  const entries = textPairs(pairs);
  if (entries.length === 0) return;
  layer.change((resource) => {
    const added = new Map<string, Path[]>();
    const change = (map: Traced, path: Path) => {
      if (map.value === null) return map;
      if (!isObject(map.value))
        fail(map.by, `kustomize adds ${pairs.by.role} here, so this must be a map.`);
      layer.session.spend(entries.length);
      return withFields(
        map,
        entries.map(([key, text]) => {
          const old = child(map, key);
          if (old.value !== undefined) {
            const spelling = { text: stringOf(text.value), quoted: spellingOf(old).quoted };
            return [key, { ...text, over: old, spelling }];
          }
          checkKey(key, text.by);
          append(added, key, [...path, key]);
          return [key, text];
        }),
      );
    };
    const next = changeFields(resource, specs, { by: pairs.by, blank: {}, change });
    const twins = entries
      .map(([key, text]) => ({ text, paths: added.get(key) ?? [] }))
      .filter(({ paths }) => paths.length > 1);
    return twins.length > 0 ? { ...next, twins: [...next.twins, ...twins] } : next;
  });
}

/** The maps that an entry of `labels` reaches. */
export function labelSpecs({ stock: { config } }: Layer, entry: Traced): FieldSpec[] {
  const own = mergeSpecs(listIn(entry, 'fields').map(readFieldSpec), config.labels);
  if (flagIn(entry, 'includeSelectors')) return mergeSpecs(own, config.commonLabels);
  return mergeSpecs(own, [
    ...(flagIn(entry, 'includeTemplates') ? config.templateLabels : []),
    OWN_LABELS,
  ]);
}
