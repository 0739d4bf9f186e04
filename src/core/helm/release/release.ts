import { memoByObject, remembered } from '../../base/memo.ts';
import type { Path } from '../../base/path.ts';
import { compareText, type Range } from '../../base/text.ts';
import type { SourceFinding } from '../../render/renderer.ts';
import type { FileRange } from '../../render/tree.ts';
import type { ReadObject } from '../../yaml/read.ts';
import { ObjectTrace } from '../trace/object-trace.ts';
import { type Span, spansWithin } from '../trace/origin.ts';
import { resetBudget } from '../go/budget.ts';
import type { ValuesLayer } from '../values/layer.ts';
import { placesOf, type WrittenKey } from '../values/origins.ts';
import type { Engine, Outcome } from './engine.ts';
import { byInstallOrder, type Manifest } from './manifests.ts';
import type { TemplateRun } from './run.ts';
import type { TemplateFile } from './templates.ts';

/** What to install, and with which values. */
export interface ReleaseSpec {
  /** Its folder or archive. */
  chart: string;
  name: string;
  namespace: string;
  /** Weakest first. Edits go to the last that can take them. */
  values: readonly ValuesLayer[];
  /** In place of the chart's `values.yaml`. */
  defaults?: readonly ValuesLayer[];
  /** What the release would also be given, and we cannot have. */
  gaps?: readonly SourceFinding[];
}

/** A document of a template's output. The range is its place there. */
export interface Printed extends Range {
  template: TemplateFile;
  run: TemplateRun;
  manifest: Manifest;
}

export interface PrintedObject extends Printed {
  read: ReadObject;
}

/** In Helm's order. */
export const printedBy = memoByObject(({ runs }: Outcome): Printed[] =>
  [...runs]
    .sort(([a], [b]) => compareText(a.name, b.name))
    .flatMap(([template, run]) => run.manifests.map((piece) => ({ ...piece, template, run })))
    .filter(({ manifest }) => manifest.hook !== 'unknown')
    .sort((a, b) => byInstallOrder(a.manifest, b.manifest)),
);

export const objectsIn = memoByObject((outcome: Outcome): PrintedObject[] =>
  printedBy(outcome).flatMap((printed) =>
    printed.manifest.objects.map((read) => ({ ...printed, read })),
  ),
);

/** One render of a release, which can be asked where its parts come from. */
export class Release {
  readonly spec: ReleaseSpec;
  readonly engine: Engine;
  readonly outcome: Outcome;
  private readonly traces = new WeakMap<PrintedObject, ObjectTrace>();

  constructor(spec: ReleaseSpec, engine: Engine, outcome: Outcome) {
    this.spec = spec;
    this.engine = engine;
    this.outcome = outcome;
  }

  readonly placesOf = (key: Path): WrittenKey[] =>
    placesOf(this.outcome.inputs.root, this.spec.values, key);

  /** Where a key is written, or the nearest key above it: by the user if possible. */
  locateKey(key: Path, onKey = false): FileRange | undefined {
    const places = key.flatMap((_key, index) => this.placesOf(key.slice(0, key.length - index)));
    const place = this.placesOf(key)[0] ?? places.find(({ isDefault }) => !isDefault) ?? places[0];
    return place?.layer.locate(place.path, onKey ? 'key' : undefined);
  }

  /** With offsets that count in the document. */
  spansOf({ template, run, start, end }: Printed): Span[] {
    const all = this.engine.trace(this.outcome, template);
    const next = run.output.indexOf('\n---', end);
    resetBudget();
    return spansWithin(all, { start, end: next < 0 ? run.output.length : next });
  }

  traceOf(object: PrintedObject): ObjectTrace {
    return remembered(
      this.traces,
      object,
      () => new ObjectTrace(object.manifest.text, object.read.node, this.spansOf(object)),
    );
  }
}
