import type { Finding, Fix } from '../base/finding.ts';
import { LIMITS } from '../base/limits.ts';
import { deepEqual } from '../base/json.ts';
import type { Range, Splice } from '../base/text.ts';
import { quoted } from '../base/wording.ts';
import { columnOf, headOf, marginAt, skip, slotOf, tailOf } from './edit/layout.ts';
import { lineEnd, withLineEnds } from './lines.ts';
import { adviseOnLookalikes } from './lookalikes.ts';
import { type Entry, keyRange, type MapNode, mergeSources, unalias } from './node.ts';
import type { Ignored, Root } from './parse/piece.ts';
import { nodeOf } from './parse/tree.ts';

// What kubectl reads without complaint, and yet not as the author meant.

function advice(reason: string, message: string, range: Range, fix?: Fix): Finding {
  return { source: 'advice', field: '', reason, message, path: [], range, fixes: fix && [fix] };
}

const SPACE = /\s*/y;
const OPENING_KEYS = new Set(['apiVersion', 'kind', 'metadata']);

/** Takes out an entry that is not the last of its map, leaving the next one in its place. */
function removal(text: string, map: MapNode, index: number): Splice {
  const slot = slotOf({ parent: map, index });
  if (map.style !== 'block')
    return { start: slot.start, end: slotOf({ parent: map, index: index + 1 }).start, text: '' };
  const end = skip(text, tailOf(text, slot, columnOf(text, slot.start)), SPACE);
  return { start: slot.start, end, text: '' };
}

function duplicateKey(text: string, map: MapNode, lostIndex: number, entry: Entry): Finding {
  const lost = slotOf({ parent: map, index: lostIndex });
  const isSame = deepEqual(lost.node.value, entry.node.value);
  const cure = isSame
    ? 'Remove one of them.'
    : 'kubectl silently drops the earlier value. Keep one, or join them.';
  // An anchor in the lost value may still be in use.
  const fix = text.slice(lost.start, lost.end).includes('&')
    ? undefined
    : { title: 'Remove the earlier one', safe: isSame, splices: [removal(text, map, lostIndex)] };
  return advice(
    'DuplicateKey',
    `${quoted(entry.name)} is written twice. ${cure}`,
    keyRange(entry),
    fix,
  );
}

function overwritingMerge(
  text: string,
  map: MapNode,
  index: number,
  merge: Entry,
  lost: Entry,
): Finding {
  const message = `kubectl lets the << below overwrite ${quoted(lost.name)}, so this value is lost. Put the << first.`;
  const source = text.slice(merge.start, merge.node.end);
  const isMovable =
    map.style === 'block' &&
    !source.includes('\n') &&
    mergeSources(merge).every((node) => unalias(node).end < map.start);
  if (!isMovable) return advice('MergeOverwrites', message, keyRange(lost));
  const column = columnOf(text, map.start);
  const end = lineEnd(text, merge.node.end);
  const above = tailOf(text, slotOf({ parent: map, index: index - 1 }), column);
  const line = withLineEnds(text)(`${text.slice(merge.start, end)}\n${' '.repeat(column)}`);
  const splices = [
    { start: map.start, end: map.start, text: line },
    { start: above + text.slice(above, merge.start).trimEnd().length, end, text: '' },
  ];
  return advice('MergeOverwrites', message, keyRange(lost), {
    title: 'Move << to the top',
    safe: false,
    splices,
  });
}

function forgottenSeparator(text: string, map: MapNode, index: number, entry: Entry): Finding {
  const message =
    'A new object seems to start here, with no --- before it. kubectl silently merges it into the one above.';
  const start = headOf(text, slotOf({ parent: map, index }), 0);
  const splices = [{ start, end: start, text: withLineEnds(text)('---\n') }];
  return advice('MissingSeparator', message, keyRange(entry), {
    title: 'Insert ---',
    safe: true,
    splices,
  });
}

function adviseOnMap(text: string, map: MapNode, isRoot: boolean): Finding[] {
  const findings: Finding[] = [];
  const repeats = (name: string) => map.entries.filter((entry) => entry.name === name).length - 1;
  const holdsObjects =
    isRoot &&
    map.style === 'block' &&
    marginAt(text, map.start) === '' &&
    repeats('apiVersion') > 0;
  let separators = holdsObjects ? repeats('kind') : 0;
  const seen = new Map<string, number>();
  map.entries.forEach((entry, index) => {
    const earlier = entry.merge ? undefined : seen.get(entry.name);
    if (entry.merge) {
      const lost = findOverwritten(map, entry, seen);
      if (lost) findings.push(overwritingMerge(text, map, index, entry, lost));
      return;
    }
    if (
      earlier !== undefined &&
      separators > 0 &&
      seen.has('kind') &&
      seen.has('apiVersion') &&
      OPENING_KEYS.has(entry.name)
    ) {
      findings.push(forgottenSeparator(text, map, index, entry));
      separators--;
      seen.clear();
    } else if (earlier !== undefined && findings.length < LIMITS.findings) {
      findings.push(duplicateKey(text, map, earlier, entry));
    }
    seen.set(entry.name, index);
  });
  return findings;
}

/** The first written entry that a `<<` gives another value. */
function findOverwritten(
  map: MapNode,
  merge: Entry,
  seen: ReadonlyMap<string, number>,
): Entry | undefined {
  for (const source of mergeSources(merge).map(unalias).reverse()) {
    for (const name of source.kind === 'map' ? source.index.keys() : []) {
      const written = map.entries[seen.get(name) ?? -1];
      if (written && !deepEqual(written.node.value, map.value[name])) return written;
    }
  }
  return undefined;
}

function changedKey(text: string, entry: Entry): Finding[] {
  const range = keyRange(entry);
  const written = text.slice(range.start, range.end);
  if (written === entry.name || entry.start < entry.keyStart || !/^[\w.+-]+$/.test(written))
    return [];
  const message = `kubectl turns the key ${quoted(written)} into ${quoted(entry.name)}. Put it in quotes to keep it.`;
  const splices = [{ ...range, text: `"${written}"` }];
  return [
    advice('ChangedKey', message, range, { title: 'Put the key in quotes', safe: true, splices }),
  ];
}

const CONTENT = /^[ \t]*(?!#|(?:\.\.\.|---)[ \t]*(?:#|$))(\S.*)/m;

function ignoredText(text: string, ignored: Ignored): Finding[] {
  const found = CONTENT.exec(text.slice(ignored.start));
  if (!found) return [];
  const end = ignored.start + found.index + found[0].length;
  const range = { start: end - (found[1]?.length ?? 0), end };
  const dots = { start: ignored.start, end: ignored.start + 3 };
  if (text.startsWith('...', dots.start) && range.start > dots.start) {
    const message =
      'kubectl silently ignores everything from ... to the next ---. Use --- to start another object.';
    return [
      advice('IgnoredText', message, range, {
        title: 'Replace ... with ---',
        safe: false,
        splices: [{ ...dots, text: '---' }],
      }),
    ];
  }
  if (text.startsWith('\r---', ignored.start - 1)) {
    const message =
      'Lines here end in a carriage return alone, so kubectl misses the --- above and silently ignores the rest.';
    const splices = Array.from(text.matchAll(/\r(?!\n)/g), ({ index }) => ({
      start: index,
      end: index + 1,
      text: '\n',
    }));
    return [
      advice('IgnoredText', message, range, { title: 'Use line feeds', safe: true, splices }),
    ];
  }
  if (ignored.overflows) {
    const message =
      'kubectl silently loses a last line of exactly this length. End it with a line break.';
    const splices = [{ start: text.length, end: text.length, text: withLineEnds(text)('\n') }];
    return [
      advice('IgnoredText', message, range, { title: 'Add a line break', safe: true, splices }),
    ];
  }
  const cure = 'Line it up with the first key, or put --- before it if it starts another object.';
  return [
    advice(
      'IgnoredText',
      `The object ends above, and kubectl silently ignores the rest. ${cure}`,
      range,
    ),
  ];
}

export function adviseOn(text: string, roots: readonly Root[]): Finding[] {
  const findings = adviseOnLookalikes(text, roots);
  let last: Root | undefined;
  for (const root of roots) {
    const { tape } = root;
    // The values of a JSON stream share one tape.
    if (tape !== last?.tape) {
      tape.overwritten?.forEach((id) => {
        const map = nodeOf(tape, id);
        if (map.kind !== 'map') return;
        for (const found of adviseOnMap(text, map, map === root.node)) findings.push(found);
      });
      tape.resolvedKeys?.forEach((entry) => findings.push(...changedKey(text, entry)));
    }
    if (root.ignored) findings.push(...ignoredText(text, root.ignored));
    last = root;
  }
  return findings;
}
