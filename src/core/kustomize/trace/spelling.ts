import { isCollection, stringOf } from '../../base/json.ts';
import { spellInline } from '../../yaml/edit/spell.ts';
import { refolded, resolveScalar } from '../read/dialect.ts';
import type { Spot } from './spot.ts';
import type { Spelling, Traced } from './traced.ts';

// kustomize works on YAML nodes, so the text and the quotes of a scalar outlive its value.

const LOOKS_LIKE_TIME = /^\d{4}-\d\d-\d\dT/;

export function spellingOf({ value, by, spelling }: Traced): Spelling {
  if (typeof spelling === 'object') return spelling;
  if (value === undefined || isCollection(value)) return { text: '', quoted: false };
  const node = spelling ? undefined : by.node;
  if (node?.kind !== 'scalar') {
    const quoted = typeof value === 'string' && spellInline(value, 'block') !== value;
    return { text: String(value), quoted };
  }
  const quoted = node.style !== 'plain';
  const isVerbatim = quoted || (typeof value === 'string' && !LOOKS_LIKE_TIME.test(value));
  const text = isVerbatim ? String(value) : by.document.text.slice(node.start, node.end);
  return { text, quoted };
}

/** A scalar as it is written: `1.10`, not 1.1. A list or map has no text. */
export function textOf(scalar: Traced): string {
  const { value } = scalar;
  return typeof value === 'string' && !LOOKS_LIKE_TIME.test(value)
    ? value
    : spellingOf(scalar).text;
}

/** Matches `FieldSetter`: a scalar takes on the style of the one that it replaces. */
export function replacing(old: Traced, next: Traced): Traced {
  if (old.value === undefined) return next;
  if (isCollection(next.value)) return { ...next, over: old };
  const { quoted } = spellingOf(old);
  const spelling = { ...spellingOf(next), quoted };
  if (typeof next.value !== 'string' || !next.value.includes('\n'))
    return { value: quoted ? spelling.text : next.value, by: next.by, over: old, spelling };
  // A block was read as if it kept its own style.
  const written = (!next.spelling && stringOf(next.by.node?.value)) || next.value;
  const text = !old.spelling && old.by.node?.style === 'folded' ? refolded(written) : written;
  return { value: text, by: next.by, over: old, spelling: { text, quoted } };
}

/** Text that is written with no quotes, and so may read as a number. */
export function unquoted(text: string, by: Spot): Traced {
  return { value: resolveScalar(text), by, spelling: { text, quoted: false, isUntyped: true } };
}

/** After a trip through JSON, nothing is left of how a value was written. */
export function respelled(traced: Traced): Traced {
  const parts =
    traced.parts && [...traced.parts].map(([key, part]) => [key, respelled(part)] as const);
  return { ...traced, spelling: 'usual', parts: parts && new Map(parts) };
}
