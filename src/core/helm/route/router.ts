import { orThrown } from '../../base/errors.ts';
import { isError } from '../../base/finding.ts';
import type { Intent } from '../../base/intent.ts';
import { fingerprint, type JsonObject } from '../../base/json.ts';
import { formatPath, type Path } from '../../base/path.ts';
import type { Refusing, Routed, RouteOptions, SourceFinding } from '../../render/renderer.ts';
import { newError, refuse } from '../../render/routing.ts';
import type { FileEdit } from '../../render/tree.ts';
import { applyIntents, diffIntents } from '../../yaml/edit.ts';
import { Refused } from '../../yaml/edit/refusal.ts';
import { locate } from '../../yaml/locate.ts';
import { rangeIn } from '../chart/chart-file.ts';
import { faultsOf } from '../release/faults.ts';
import { Release } from '../release/release.ts';
import { templateWriters } from '../trace/writers.ts';
import type { ValuesLayer } from '../values/layer.ts';
import { isFixed } from './feeds.ts';
import { Search, type Trial } from './search.ts';

/** Values as the user last wrote them. */
interface Original {
  revision: string;
  value: JsonObject;
}

const MOST_REMEMBERED = 64;

const revisionOf = ({ text, value }: ValuesLayer) => text ?? fingerprint(value);

/** Says that the template decides a path, and where. */
export function refusalAt({ release, object }: Trial, path: Path): Refusing {
  const trace = release.traceOf(object);
  const [at = rangeIn(object.template.file)] = templateWriters(
    trace.spans,
    locate(trace.node, path),
  );
  const field = formatPath(path);
  const message = !isFixed(release, object, path)
    ? `No value of the chart gives ${field} that value.`
    : trace.nearest(path).depth === path.length
      ? `The template of the chart fixes ${field}.`
      : `The chart has no value that sets ${field}.`;
  return refuse(message, path, at);
}

/** A trial runs one template, and another one or the schema may refuse its values. */
function newFault(before: Release, { spec, engine, outcome }: Release): SourceFinding | undefined {
  const faults = faultsOf(new Release(spec, engine, engine.run(outcome.install)));
  return faults.some(isError) ? newError(faultsOf(before), faults) : undefined;
}

/** Turns edits of a release's objects into edits of its values. */
export class Router {
  /** For each revision that edits have led to, where they began. So taking them back restores it exactly. */
  private readonly originals = new Map<string, Original>();

  route(start: Trial, intents: readonly Intent[], options: RouteOptions = {}): Routed {
    const { values } = start.release.spec;
    const wanted = orThrown(Refused, () => applyIntents(start.object.read.value, intents));
    if (wanted instanceof Refused) return { refused: wanted.refusal };
    const found = new Search(
      start,
      wanted,
      values.map((layer) => this.originalOf(layer)?.value),
    ).run();
    if ('stuckAt' in found) return refusalAt(start, found.stuckAt);
    const fault = newFault(start.release, found.release);
    if (fault) {
      const at = fault.reason === 'Template' ? fault : undefined;
      return refuse(`Helm would then fail. ${fault.message}`, intents[0]?.path, at);
    }

    const edits: FileEdit[] = [];
    for (const [index, layer] of values.entries()) {
      const next = found.release.spec.values[index]?.value;
      const changes = diffIntents(layer.value, next);
      if (changes.length === 0 || !layer.edit) continue;
      const original = this.originalOf(layer) ?? {
        revision: revisionOf(layer),
        value: layer.value,
      };
      const routed = layer.edit(changes, { ...options, earlier: original.revision });
      if (routed.refused) return routed;
      this.remember(routed.text ?? fingerprint(next), original);
      edits.push(...routed.edits);
    }
    // Layers can share a file, and an edit must not move those after it.
    const offsetOf = (edit: FileEdit) => ('splices' in edit ? (edit.splices[0]?.start ?? 0) : 0);
    return { edits: edits.sort((a, b) => offsetOf(b) - offsetOf(a)) };
  }

  private originalOf(layer: ValuesLayer): Original | undefined {
    return this.originals.get(revisionOf(layer));
  }

  private remember(revision: string, original: Original): void {
    const [oldest = ''] = this.originals.keys();
    if (this.originals.size >= MOST_REMEMBERED) this.originals.delete(oldest);
    if (revision !== original.revision) this.originals.set(revision, original);
  }
}
