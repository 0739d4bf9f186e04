// The only part of this folder that the first load needs.
import { NOTHING } from '../base/collections.ts';
import { type Finding, findingAt } from '../base/finding.ts';
import { isCollection, type Json, type JsonObject } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import type { Path } from '../base/path.ts';

/**
 * What a link has in place of a value. It needs no quoting in YAML, a URL or a shell, and it is not
 * base64, so no cluster takes it for a Secret's `data`.
 */
export const LEFT_OUT = 'LEFT-OUT-OF-LINK';

/** What a link has in place of a whole file that git ignores. */
export const LEFT_OUT_FILE = `${LEFT_OUT} (ignored by git)`;

export const lacksValues = (text: string) => text.includes(LEFT_OUT);

/** A generator or a template encodes it, at any of base64's three alignments. */
const ENCODED = /TEVGVC1PVVQtT0YtTElOS|xFRlQtT1VULU9GLUxJTk|MRUZULU9VVC1PRi1MSU5L/;

function holdsLeftOut(value: Json | undefined): boolean {
  if (typeof value === 'string')
    return value.length >= LEFT_OUT.length && (lacksValues(value) || ENCODED.test(value));
  return isCollection(value) && Object.values(value).some(holdsLeftOut);
}

function* leftOutIn(value: Json | undefined, path: Path): Generator<Path> {
  if (typeof value === 'string' && holdsLeftOut(value)) yield path;
  if (!isCollection(value)) return;
  for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value))
    yield* leftOutIn(child, [...path, key]);
}

/** What an update does to a Secret cannot be told without the values that it has now. */
export function leftOutOfBaseline(baseline: JsonObject | undefined): readonly Finding[] {
  if (baseline?.kind !== 'Secret' || !baseline.immutable) return NOTHING;
  const message =
    'The baseline’s values were left out of the link, so a change to them is not checked.';
  const lacking = ['data', 'stringData'].filter((key) => !leftOutIn(baseline[key], []).next().done);
  return lacking.map((key) => findingAt('unchecked', 'LeftOutOfLink', [key], message));
}

/** An `unchecked` finding for each value that a link left out. `text` is what the object was read from. */
export function leftOutFindings(object: JsonObject | undefined, text?: string): readonly Finding[] {
  if (text === undefined ? !holdsLeftOut(object) : !lacksValues(text)) return NOTHING;
  const message = 'This was left out of the link that you opened. Fill in the real value.';
  const findings: Finding[] = [];
  for (const path of leftOutIn(object, [])) {
    if (findings.length === LIMITS.findings) break;
    findings.push(findingAt('unchecked', 'LeftOutOfLink', path, message));
  }
  return findings;
}
