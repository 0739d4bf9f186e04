import { stringAt, stringOf } from '../base/json.ts';
import { shift } from '../base/text.ts';
import { type MapNode, unalias, type YamlNode } from '../yaml/node.ts';
import { namedCredentialsIn } from './in-text.ts';
import { isStandIn } from './names.ts';
import { omitInside, type Omission, omitValue } from './omission.ts';

const LONGEST_WORD = 500;

/** The items of a list that those before them give away, as in `[redis-cli, -a, VALUE]`. */
export function omissionsInArguments(
  items: readonly YamlNode[],
  text: string,
  program = '',
): Omission[] {
  const words = items.map(unalias).filter((item) => item.kind === 'scalar');
  if (!words.some(({ value }) => stringOf(value).startsWith('-'))) return [];
  const spelt = words.map(({ value }) =>
    String(value)
      .slice(0, LONGEST_WORD)
      .replaceAll(/[\s"']/g, '_'),
  );
  const found = namedCredentialsIn([program, ...spelt].join(' ')).sort((a, b) => b.start - a.start);
  const omissions: Omission[] = [];
  let start = program.length + 1;
  words.forEach((word, index) => {
    const end = start + (spelt[index]?.length ?? 0);
    for (let next = found.at(-1); next && next.start < end; next = found.at(-1)) {
      found.pop();
      const inner = shift({ ...next, end: Math.min(next.end, end) }, -start);
      if (inner.start === 0 && !isStandIn(String(word.value)))
        omissions.push(...omitValue(word, next.what));
      // An item with several words is a script, which is searched as the text that it is.
      else if (inner.start > 0 && spelt[index] === word.value)
        omissions.push(...omitInside(word, text, [inner]));
    }
    start = end + 1;
  });
  return omissions;
}

/** A container's `command` and `args` are one line, and its image may name the program. */
export function omissionsInCommand(map: MapNode, text: string): Omission[] {
  const items = ['command', 'args'].flatMap((key) => {
    const node = map.find(key)?.entry.node;
    return node?.kind === 'list' ? node.items : [];
  });
  const program = stringAt(map.value, ['image'])?.split('/').at(-1)?.split(/[:@]/, 1)[0];
  return omissionsInArguments(items, text, program);
}
