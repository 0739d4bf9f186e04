import { isEmpty, type Json, valueAt } from '../../../base/json.ts';
import type { Path } from '../../../base/path.ts';
import { PREFERRED, REQUIRED } from '../../../base/well-known.ts';
import { patch, pointerTo } from '../patch.ts';
import { MAY_REFUSE, type Run, TEMPLATE } from '../run.ts';
import type { Template } from '../types.ts';

export const SECTIONS = ['nodeAffinity', 'podAffinity', 'podAntiAffinity'];
export const LISTS = [REQUIRED, PREFERRED];

/** From the affinity to the terms of one of its lists. */
export const termsPath = (section: string, list: string): Path =>
  section === 'nodeAffinity' && list === REQUIRED
    ? [section, list, 'nodeSelectorTerms']
    : [section, list];

/** Paths count from the affinity, both the rule's and the object's. */
function editorFor({ affinity }: Template, { object }: Run) {
  return {
    given: (path: Path) => valueAt(affinity, path),
    present: (path: Path) => valueAt(object, ['spec', 'affinity', ...path]),
    edit: (op: string, path: Path, value: Json | undefined = valueAt(affinity, path)) => {
      const source = [...TEMPLATE, 'affinity', ...path.slice(0, 2)];
      patch(object, { op, path: pointerTo(['spec', 'affinity', ...path]), value }, source);
    },
  };
}

function addTerms(section: string, list: string, template: Template, run: Run): void {
  const { given, present, edit } = editorFor(template, run);
  const path = termsPath(section, list);
  const terms = given(path);
  if (present([section, list]) === undefined) return edit('replace', [section, list]);
  if (!Array.isArray(terms) || terms.length === 0) return;
  if (isEmpty(present(path))) return edit('replace', path);

  const note = (reason: string, fault: string) =>
    run.note({
      reason,
      path: [...TEMPLATE, 'affinity', section, list],
      message: `${fault} ${MAY_REFUSE} such an object.`,
    });
  if (section === 'podAntiAffinity' && terms.length > 1) {
    note(
      'PolicyMergedTerms',
      'When it adds to a list that has terms, the webhook merges these into one, and fails if they differ. Use one rule for each term.',
    );
  }
  if (
    section === 'podAffinity' &&
    list === PREFERRED &&
    isEmpty(present(['nodeAffinity', PREFERRED]))
  ) {
    note(
      'PolicyWrongList',
      'When it adds to this list, the webhook looks at the preferred node affinity by mistake, and fails if there is none.',
    );
  }
  if (section === 'nodeAffinity' && list === REQUIRED) {
    const message =
      'A node need only meet one of the required terms, so adding one to those that are there allows more nodes, not fewer.';
    run.note({
      reason: 'PolicyLoosensAffinity',
      path: [...TEMPLATE, 'affinity', section, list],
      message,
    });
  }
  for (const term of terms) edit('add', [...path, 0], term);
}

export function applyAffinity(template: Template, run: Run): void {
  const { operation } = template;
  const { given, present, edit } = editorFor(template, run);
  function create(path: Path) {
    if (operation !== 'remove') edit('replace', path);
  }
  if (present([]) === undefined) return create([]);
  for (const section of SECTIONS.filter((key) => given([key]))) {
    if (present([section]) === undefined) {
      create([section]);
      continue;
    }
    for (const list of LISTS.filter((key) => !isEmpty(given([section, key])))) {
      if (operation === 'replace' || operation === 'remove') edit(operation, [section, list]);
      else addTerms(section, list, template, run);
    }
  }
}
