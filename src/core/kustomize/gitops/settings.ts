import { decode } from '../read/decode.ts';
import type { Spot } from '../trace/spot.ts';
import {
  child,
  isAbsent,
  items,
  listIn,
  made,
  textIn,
  type Traced,
  withFields,
  withItems,
} from '../trace/traced.ts';

/** How a Flux or Argo CD object has a folder built. */
export interface Delivery {
  /** Where its patches are listed. */
  overlay: Traced;
  /** The field that names the folder. */
  path: Spot;
  isRestricted: boolean;
  /** What to apply from a folder with no kustomization. */
  listFolder(): string[];
  /** Fields of a kustomization, which take the place of its own or, as lists, follow them. */
  fields: Record<string, Traced>;
}

/** Of two entries for one image or workload, both tools keep only their own. */
const BY_NAME = ['images', 'replicas'];

function joined(key: string, own: Traced, more: Traced): Traced {
  if (!Array.isArray(more.value)) return more;
  const names = new Set(
    BY_NAME.includes(key) ? items(more).map((entry) => textIn(entry, 'name')) : [],
  );
  return withItems(more, [
    ...items(own).filter((entry) => !names.has(textIn(entry, 'name'))),
    ...items(more),
  ]);
}

/** The kustomization that is built in the end: the folder's own, as the tool edits it. */
export function deliveredSettings(
  { path, fields, ...delivery }: Delivery,
  written: Traced | undefined,
): Traced {
  const start =
    written ??
    withFields(made({}, path), [
      [
        'resources',
        withItems(
          made([], path),
          delivery.listFolder().map((name) => made(name, path)),
        ),
      ],
    ]);
  const given = Object.entries(fields).filter(
    ([, field]) => !isAbsent(field) && field.value !== '',
  );
  const checked = decode(withFields(made({}, path), given), 'Kustomization');
  return withFields(
    start,
    given.map(([key]) => [
      key,
      joined(key, withItems(start, listIn(start, key)), child(checked, key)),
    ]),
  );
}
