import { childOf } from '../../base/json.ts';
import { quoted } from '../../base/wording.ts';
import { fail } from '../build/fault.ts';
import { textOf } from '../trace/spelling.ts';
import { child, type Traced } from '../trace/traced.ts';

export const DIRECTIVE = '$patch';

/** What `$patch` asks of the map that holds it. */
export function directiveOf(map: Traced): string {
  if (childOf(map.value, DIRECTIVE) === undefined) return 'merge';
  const written = child(map, DIRECTIVE);
  const directive = textOf(written);
  if (['merge', 'replace', 'delete'].includes(directive)) return directive;
  return fail(written.by, `$patch can be merge, replace or delete, but not ${quoted(directive)}.`);
}
