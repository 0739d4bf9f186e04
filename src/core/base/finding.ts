import type { Author } from './author.ts';
import type { Intent } from './intent.ts';
import { LIMITS } from './limits.ts';
import { formatPath, type Path } from './path.ts';
import { type Range, shift, type Splice } from './text.ts';

/** Who is speaking: the server refuses, the server warns, we advise, or we could not check. */
export type Source = 'error' | 'warning' | 'advice' | 'unchecked';

/** One entry of the server's answer, in its own spelling. */
export interface Cause {
  /** The server's name for the field, which is not always the YAML path. */
  field: string;
  /** The server's reason, such as `FieldValueInvalid`; where it has none, the name of our rule. */
  reason: string;
}

export interface Fix {
  title: string;
  /** Keeps what the author evidently meant, so "fix all" may apply it unseen. */
  safe: boolean;
  intents?: readonly Intent[];
  /** For faults that have no path, such as a forgotten `---`. Offsets count as the finding's range does. */
  splices?: readonly Splice[];
}

/** Something to say about one object, before it has been placed in the text. */
export interface Finding extends Cause {
  source: Source;
  /** Plain text: what is wrong, and what to do. */
  message: string;
  /** Where it is, or would be, written. */
  path: Path;
  /** Marks the last key of the path rather than its value. */
  onKey?: boolean;
  /** It only follows from a finding at or under this path, and shows as part of that one. */
  echoOf?: Path;
  /** Advice that is only a suggestion, and is shown more quietly. */
  hint?: boolean;
  /** Set where there is no path to follow, as for a syntax error. Counts from the start of the document. */
  range?: Range;
  fixes?: readonly Fix[];
  /** The SidecarSet, policy rule or other object that brought it about. */
  by?: Author;
  /** The object is accepted, but admission would refuse its pods. That fails a check. */
  refusesPods?: boolean;
}

export type Details = Pick<Finding, 'onKey' | 'fixes' | 'echoOf' | 'hint' | 'by' | 'refusesPods'>;

/** One mistake, placed in a file. Its range and splices count from the start of that file. */
export interface Diagnostic extends Finding {
  file: string;
  /** The index of its object in the analysis's `documents`, or -1 if it is about a `target` as a whole. */
  document: number;
  target?: string;
  /** For a finding in an overlay or chart: all the targets that have it. */
  targets?: string[];
  range: Range;
  /** The other entries with which the server reports this same mistake. */
  also?: readonly Cause[];
}

export const isError = ({ source }: Pick<Finding, 'source'>) => source === 'error';

export const safeFixOf = ({ fixes }: Pick<Finding, 'fixes'>) => fixes?.find(({ safe }) => safe);

/** The value did not decode, so the stored object lacks it. */
export const isWrongType = ({ reason }: Cause) => reason === 'WrongType';

/** Counts findings, and says whether each is still within the limit for its source. */
export function createQuota(): (finding: Pick<Finding, 'source'>) => boolean {
  const seen = { error: 0, warning: 0, advice: 0, unchecked: 0 };
  return ({ source }) => ++seen[source] <= LIMITS.findings;
}

/** A finding made outside a rule's cursor, about a field whose name is its path. */
export function findingAt(
  source: Source,
  reason: string,
  path: Path,
  message: string,
  details?: Details,
): Finding {
  return { source, reason, field: formatPath(path), path, message, ...details };
}

/** A fix that writes one value. */
export function changeTo(path: Path, value: string | number | boolean, safe: boolean): Fix {
  return { title: `Change to ${value}`, safe, intents: [{ op: 'set', path, value }] };
}

/** The same fixes, for offsets that count from another place. */
export function shiftFixes(
  fixes: readonly Fix[] | undefined,
  by: number,
): readonly Fix[] | undefined {
  if (!fixes?.some(({ splices }) => splices)) return fixes;
  return fixes.map((fix) => ({ ...fix, splices: fix.splices?.map((splice) => shift(splice, by)) }));
}
