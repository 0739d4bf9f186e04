import {
  childOf,
  clone,
  isEmpty,
  isObject,
  itemsOf,
  type Json,
  valueAt,
} from '../../../base/json.ts';
import { type Path, pointerOf } from '../../../base/path.ts';
import { PREFERRED, REQUIRED } from '../../../base/well-known.ts';
import { patch } from '../patch.ts';
import { Denial, type Run, TEMPLATE } from '../run.ts';
import type { Template } from '../types.ts';

export const SECTIONS = ['nodeAffinity', 'podAffinity', 'podAntiAffinity'];
export const LISTS = [REQUIRED, PREFERRED];

/** From the affinity to the terms of one of its lists. */
export const termsPath = (section: string, list: string): Path =>
  section === 'nodeAffinity' && list === REQUIRED
    ? [section, list, 'nodeSelectorTerms']
    : [section, list];

/** Go takes an empty list for none, but not an empty selector. */
export const isGiven = (list: Json | undefined) => isObject(list) || !isEmpty(list);

/** What CUE makes of two values in one place, if they agree. */
function unify(a: Json | undefined, b: Json | undefined): Json | undefined {
  if (isObject(a) && isObject(b)) {
    const both = Object.entries({ ...a, ...b }).map(
      ([key, value]) => [key, unify(childOf(a, key) ?? value, value)] as const,
    );
    return both.some(([, value]) => value === undefined) ? undefined : Object.fromEntries(both);
  }
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b ? a : undefined;
  const items = a.map((item, index) => unify(item, b[index]));
  return a.length === b.length && items.every((item) => item !== undefined) ? items : undefined;
}

/** Paths count from the affinity, both the rule's and the object's. What is present is what the rule found. */
function editorFor({ affinity }: Template, { object }: Run) {
  const found = clone(valueAt(object, ['spec', 'affinity']));
  return {
    given: (path: Path) => valueAt(affinity, path),
    present: (path: Path) => valueAt(found, path),
    edit: (op: string, path: Path, value: Json | undefined = valueAt(affinity, path)) => {
      const source = [...TEMPLATE, 'affinity', ...path.slice(0, 2)];
      patch(object, { op, path: pointerOf(['spec', 'affinity', ...path]), value }, source);
    },
  };
}

function addTerms(
  section: string,
  list: string,
  editor: ReturnType<typeof editorFor>,
  run: Run,
): void {
  const { given, present, edit } = editor;
  const path = termsPath(section, list);
  const terms = itemsOf(given(path));
  const source = [...TEMPLATE, 'affinity', section, list];
  if (present([section, list]) === undefined) return edit('replace', [section, list]);
  if (terms.length === 0) return;
  if (section === 'podAffinity' && list === PREFERRED && !present(['nodeAffinity', PREFERRED])) {
    const message =
      'To add to this list, the webhook looks at the preferred node affinity by mistake, and there is none.';
    throw new Denial(source, message, 'PolicyWrongList');
  }
  if (isEmpty(present(path))) return edit('replace', path);
  if (section === 'podAntiAffinity' && terms.length > 1) {
    const merged = terms.reduce<Json | undefined>(unify, terms[0]);
    const message = 'To add them to a list that has terms, the webhook merges these into one';
    if (merged === undefined)
      throw new Denial(source, `${message}, and they differ.`, 'PolicyOneEach');
    run.note({ reason: 'PolicyOneEach', path: source, message: `${message}.` });
    return edit('add', [...path, 0], merged);
  }
  if (section === 'nodeAffinity' && list === REQUIRED) {
    const message =
      'A node need only meet one of the required terms, so adding one to those that are there allows more nodes, not fewer.';
    run.note({ reason: 'PolicyLoosensAffinity', path: source, message });
  }
  for (const term of terms) edit('add', [...path, 0], term);
}

export function applyAffinity(template: Template, run: Run): void {
  const { operation } = template;
  const editor = editorFor(template, run);
  const { given, present, edit } = editor;
  function create(path: Path) {
    if (operation !== 'remove') edit('replace', path);
  }
  if (present([]) === undefined) return create([]);
  for (const section of SECTIONS.filter((key) => given([key]))) {
    if (present([section]) === undefined) {
      create([section]);
      continue;
    }
    for (const list of LISTS.filter((key) => isGiven(given([section, key])))) {
      if (operation === 'remove' && present([section, list]) === undefined) {
        const message = 'Removing fails where the section is there, but this list is not.';
        throw new Denial([...TEMPLATE, 'affinity', section, list], message, 'PolicyRemoval');
      }
      if (operation === 'replace' || operation === 'remove') edit(operation, [section, list]);
      else addTerms(section, list, editor, run);
    }
  }
}
