import type { Finding } from '../base/finding.ts';
import type { JsonObject } from '../base/json.ts';
import { startsWith } from '../base/path.ts';
import { firstDifference } from '../schema/compare.ts';
import { applyIntents } from '../yaml/edit.ts';
import { assignedPaths, BOOKKEEPING } from './assigned.ts';
import { type Change, changesBetween } from './changes.ts';
import { isLive, lastAppliedOf } from './last-applied.ts';
import { predictRollout, type Rollout } from './rollout.ts';
import type { TryOut } from './try-out.ts';
import { without } from './without.ts';

export interface UpdateDescription {
  changes: Change[];
  isRejected: boolean;
  /** What would happen to pods, were the update accepted. */
  rollout: Rollout | undefined;
  /** The baseline is a manifest that could never have been created. */
  isBaselineRejected: boolean;
  /** The baseline has no last applied manifest, so `kubectl apply` keeps what this one leaves out. */
  keepsOmitted: boolean;
}

/** Each costs two reviews. Past this, the problems still name a frozen field. */
const MOST_CHANGES_TRIED = 300;

const causeOf = ({ field, reason }: Finding) => `${field} ${reason}`;
const errorsIn = (findings: Finding[]) => findings.filter(({ source }) => source === 'error');

/** The server may only say `spec`. A change is frozen if it is refused by itself, and only as an update. */
function markFrozen(changes: Change[], previous: JsonObject, errors: Finding[], tryOut: TryOut) {
  const refusals = new Set(errors.map(causeOf));
  const added = changes.filter(({ type, origin }) => type === 'added' && origin === 'edit');
  for (const change of changes.slice(0, MOST_CHANGES_TRIED)) {
    // A default inside a new block has nowhere to go without that block.
    const isInsideNew = (outer: Change) =>
      outer !== change &&
      startsWith(change.intent.path, outer.intent.path) &&
      change.origin === 'default';
    if (added.some(isInsideNew)) continue;
    const alone = applyIntents(previous, [change.intent]);
    const onCreate = new Set(errorsIn(tryOut(alone).findings).map(({ message }) => message));
    change.frozen = errorsIn(tryOut(alone, previous, 'replace').findings).find(
      (error) => refusals.has(causeOf(error)) && !onCreate.has(error.message),
    )?.message;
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

/** What updating a baseline with a manifest would change. Gives nothing if it cannot be checked as an update. */
export function describeUpdate(
  written: JsonObject,
  baseline: JsonObject,
  tryOut: TryOut,
): UpdateDescription | undefined {
  const { findings, stored, previous, shape } = tryOut(written, baseline);
  if (!stored || !previous) return undefined;
  const [before, after] = [without(previous, BOOKKEEPING), without(stored, BOOKKEEPING)];
  const last = lastAppliedOf(baseline);
  const changes = changesBetween({ before, after, written, last: last ?? before }, shape);
  const errors = errorsIn(findings);
  if (errors.length > 0) markFrozen(changes, previous, errors, tryOut);
  return {
    changes,
    isRejected: errors.length > 0,
    rollout: predictRollout(before, after, changes),
    isBaselineRejected: !isLive(baseline) && errorsIn(tryOut(baseline).findings).length > 0,
    keepsOmitted: !last && keepsOmitted(written, baseline, after, tryOut),
  };
}
