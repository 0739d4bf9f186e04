import { type Finding, findingAt, type Fix } from '../base/finding.ts';
import type { Intent } from '../base/intent.ts';
import { isEmpty, type JsonObject, valueAt } from '../base/json.ts';
import { formatPath, type Path, startsWith } from '../base/path.ts';
import type { Kind } from '../rules/plugin.ts';
import { namespaceIn } from '../schema/identity.ts';
import { childShape, type Field, fieldOf, type Shape } from '../schema/shape.ts';
import { isLive, lastAppliedOf, withLastApplied } from './last-applied.ts';
import { mergeFields } from './merge.ts';
import { idOf, type MergeFault, PatchMaker } from './patch.ts';
import { type ItemIds, writtenPaths } from './written-path.ts';

export interface Applied {
  /** The object that the server goes on to check. */
  merged: JsonObject;
  /** Puts findings about `merged` in terms of the manifest, and adds those of the merge itself. */
  explain(findings: readonly Finding[]): Finding[];
}

function explainFault({ type, path, mergeKey }: MergeFault): Finding {
  if (type === 'sharedKey') {
    const message = `kubectl apply tells these items apart by ${mergeKey} alone, so it may change or drop the wrong one. Look at Changes, or replace the object.`;
    return findingAt('advice', 'SharedMergeKey', path, message);
  }
  const message =
    type === 'missingKey'
      ? `kubectl apply matches these items with the baseline’s by ${mergeKey}, and one has none. Give each a ${mergeKey}, or replace the object.`
      : `kubectl apply cannot merge a list that repeats a ${mergeKey}. Remove the repeat, or replace the object.`;
  return findingAt('error', 'CannotMerge', path, message);
}

interface Merge {
  merged: JsonObject;
  written: JsonObject;
  ids: ItemIds;
  by: 'kubectl apply' | 'server-side apply';
  /** The items in which a fix might reach another. */
  mistakable?: readonly Path[];
}

/** Puts a finding about a merged object in terms of the manifest. */
export function placing({
  merged,
  written,
  ids,
  by,
  mistakable = [],
}: Merge): (finding: Finding) => Finding {
  const toWritten = writtenPaths(merged, written, ids);
  const isClientSide = by === 'kubectl apply';
  const isKept = (path: Path) =>
    !isEmpty(valueAt(merged, path)) &&
    (toWritten(path).length < path.length || valueAt(written, toWritten(path)) === undefined);

  function placeIntent(intent: Intent): Intent | undefined {
    const path = toWritten(intent.path);
    if (path.length < intent.path.length) return undefined;
    if (mistakable.some((item) => startsWith(path.slice(0, -1), item))) return undefined;
    if (intent.op === 'move') return { ...intent, path, to: toWritten(intent.to) };
    // Leaving a field out of the manifest is what keeps it.
    if (intent.op === 'remove' && isKept(intent.path))
      return isClientSide ? { op: 'set', path, value: null } : undefined;
    return { ...intent, path };
  }

  function placeFix(fix: Fix): Fix[] {
    const intents = fix.intents?.map(placeIntent).filter((intent) => intent !== undefined);
    return intents?.length === fix.intents?.length ? [{ ...fix, intents }] : [];
  }

  function noteOn({ path, reason }: Finding): string {
    if (
      isClientSide &&
      formatPath(path) === 'metadata.annotations' &&
      reason === 'FieldValueTooLong'
    ) {
      return ' kubectl apply adds a copy of the whole manifest to them; replace does not.';
    }
    if (!isKept(path)) return '';
    return ` The manifest leaves out ${formatPath(path)}, so ${by} keeps the baseline’s.`;
  }

  return (finding) => {
    const { path, echoOf, fixes, message } = finding;
    return {
      ...finding,
      path: toWritten(path),
      echoOf: echoOf && toWritten(echoOf),
      fixes: fixes?.flatMap(placeFix),
      message: message + noteOn(finding),
    };
  };
}

const byMergeKeys = (shape: Shape | undefined, field?: Field): ItemIds => ({
  idOf: field?.merge ? (item) => idOf(item, field.mergeKey) ?? null : undefined,
  child: (key) => byMergeKeys(childShape(shape, key), fieldOf(shape, key)),
});

/** Client-side `kubectl apply` of a manifest over a baseline, which the cluster holds as `stored`. */
export function kubectlApply(
  written: JsonObject,
  baseline: JsonObject,
  stored: JsonObject,
  kind: Kind,
  keepsCopy = true,
): Applied {
  // Kinds that are not decoded into Go types have no merge keys: their lists are replaced whole.
  const shape = kind.decode ? undefined : kind.shape;
  const namespace = namespaceIn(stored);
  const next = keepsCopy
    ? withLastApplied(written, kind.namespaced ? namespace : undefined)
    : written;
  const live = isLive(baseline) ? baseline : stored;
  const maker = new PatchMaker();
  const patch = maker.fields({ last: lastAppliedOf(baseline), next, live }, shape, []);
  const merged = patch ? mergeFields(live, patch) : live;
  const place = placing({
    merged,
    written,
    ids: byMergeKeys(shape),
    by: 'kubectl apply',
    mistakable: maker.mistakable,
  });

  return {
    merged,
    explain(findings) {
      // With nothing to change, kubectl sends nothing, and so hears no warnings.
      const heard = patch ? findings : findings.filter(({ source }) => source !== 'warning');
      return [...maker.faults.map(explainFault), ...heard.map(place)];
    },
  };
}
