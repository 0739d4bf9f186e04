import { type Finding, isError, isWrongType } from '../base/finding.ts';
import { itemsAt, type JsonObject } from '../base/json.ts';
import { formatPath, startsWith } from '../base/path.ts';
import { workloadKindOf } from '../schema/kinds.ts';
import { firstDifference } from '../schema/compare.ts';
import { decode } from '../schema/decode.ts';
import type { Shape } from '../schema/shape.ts';
import { applyIntents } from '../yaml/edit.ts';
import { assignedPaths, BOOKKEEPING } from './assigned.ts';
import { type Change, changesBetween } from './changes.ts';
import { isLive, lastAppliedOf } from './last-applied.ts';
import type { Rollout } from './outcomes.ts';
import { predictRollout } from './rollout.ts';
import type { TryOut, UpdateMode } from './try-out.ts';
import { without } from './without.ts';

export interface UpdateDescription {
  changes: Change[];
  isRejected: boolean;
  /** What would happen to pods, were the update accepted. */
  rollout: Rollout | undefined;
  /** The baseline is a manifest that could never have been created. */
  isBaselineRejected: boolean;
  /** The baseline does not say what was last applied, so an apply keeps what this one leaves out. */
  keepsOmitted: boolean;
  mode?: UpdateMode;
}

/** Each costs a review of the whole object. Those that a problem points at go first. */
const MOST_CHANGES_TRIED = 100;

const causeOf = ({ field, reason }: Finding) => `${field} ${reason}`;
const errorsIn = (findings: Finding[]) => findings.filter(isError);

/** The server may only say `spec`. A change is frozen if it is refused by itself, and only as an update. */
function markFrozen(
  changes: Change[],
  errors: Finding[],
  baseline: JsonObject,
  previous: JsonObject,
  tryOut: TryOut,
) {
  const refusals = new Set(errors.map(causeOf));
  const marked = new Set(errors.map(({ path }) => formatPath(path)));
  const rank = ({ path }: Change) => Number(!marked.has(formatPath(path)));
  const added = changes.filter(({ type, origin }) => type === 'added' && origin === 'edit');
  for (const change of changes.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_CHANGES_TRIED)) {
    // A default inside a new block has nowhere to go without that block.
    const holdsIt = (block: Change) => startsWith(change.intent.path, block.intent.path);
    if (change.origin === 'default' && added.some(holdsIt)) continue;
    const alone = applyIntents(previous, [change.intent]);
    const onUpdate = errorsIn(tryOut(alone, baseline, 'replace').findings).filter((error) =>
      refusals.has(causeOf(error)),
    );
    if (onUpdate.length === 0) continue;
    const onCreate = new Set(errorsIn(tryOut(alone).findings).map(({ message }) => message));
    change.frozen = onUpdate.find(({ message }) => !onCreate.has(message))?.message;
  }
}

/** True where a replace would store something else, so the manifest must leave out part of the baseline. */
function keepsOmitted(
  written: JsonObject,
  baseline: JsonObject,
  after: JsonObject,
  tryOut: TryOut,
) {
  const { stored = {}, shape } = tryOut(written, baseline, 'replace');
  const ignored = [...BOOKKEEPING, ...assignedPaths(after)];
  return firstDifference(without(stored, ignored), without(after, ignored), shape) !== undefined;
}

/** A workload may be stored as it was sent, but its controller reads `0.5` and `500m` alike. */
function comparable(object: JsonObject, shape: Shape | undefined): JsonObject {
  const isTyped = shape?.type === 'struct' && workloadKindOf(object) !== undefined;
  return without(isTyped ? decode(object, shape).object : object, BOOKKEEPING);
}

/** What updating a baseline with a manifest would change. Gives nothing if it cannot be checked as an update. */
export function describeUpdate(
  written: JsonObject,
  baseline: JsonObject,
  tryOut: TryOut,
): UpdateDescription | undefined {
  const { findings, stored, previous, shape, mode } = tryOut(written, baseline);
  // A value that did not decode would read as removed.
  if (!stored || !previous || findings.some(isWrongType)) return undefined;
  const [before, after] = [comparable(previous, shape), comparable(stored, shape)];
  const last = lastAppliedOf(baseline);
  const changes = changesBetween({ before, after, written, last: last ?? before }, shape);
  const errors = errorsIn(findings);
  if (errors.length > 0) markFrozen(changes, errors, baseline, previous, tryOut);
  const hasOwners =
    mode === 'server-side' && itemsAt(baseline, ['metadata', 'managedFields']).length > 0;
  return {
    mode,
    changes,
    isRejected: errors.length > 0,
    rollout: predictRollout(before, after, changes),
    isBaselineRejected: !isLive(baseline) && errorsIn(tryOut(baseline).findings).length > 0,
    keepsOmitted: !last && !hasOwners && keepsOmitted(written, baseline, stored, tryOut),
  };
}
