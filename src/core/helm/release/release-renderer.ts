import { NOTHING } from '../../base/collections.ts';
import { orThrown } from '../../base/errors.ts';
import type { Finding } from '../../base/finding.ts';
import { deepEqual, valueAt } from '../../base/json.ts';
import type { RenderContext, RenderedObject, Rendering } from '../../render/renderer.ts';
import type { FileTree } from '../../render/tree.ts';
import type { ReadObject } from '../../yaml/read.ts';
import { largeNumbersIn } from '../advice/large-numbers.ts';
import { gapsIn, unknownsIn, unseenObjects } from '../advice/unknowns.ts';
import { unreadKeys } from '../advice/unread-keys.ts';
import { ChartFault, rangeIn } from '../chart/chart-file.ts';
import { type Chart, loadChart } from '../chart/load.ts';
import type { Chance } from '../functions/chance.ts';
import { isFixed } from '../route/feeds.ts';
import { refusalAt, Router } from '../route/router.ts';
import { writersOf } from '../trace/writers.ts';
import { merged, NotAMap } from '../values/coalesce.ts';
import { definitionsOf } from './definitions.ts';
import { Engine } from './engine.ts';
import { faultsOf } from './faults.ts';
import { objectsIn, printedBy, type PrintedObject, Release, type ReleaseSpec } from './release.ts';
import type { TemplateRun } from './run.ts';

export interface HelmOptions {
  /**
   * Real randomness, keys and time, for output that may be installed. Then the render is
   * `helm template`'s and no more: it has no stand-ins, no advice, and nothing of `crds/`.
   */
  chance?: Chance;
}

export interface ReleaseRequest extends ReleaseSpec {
  /** Which of `crds/` to give as objects, before the others. Unless packed, they are files of the workspace too. */
  definitions: 'all' | 'packed' | 'none';
}

export interface HelmRendering extends Rendering {
  /** Unset if the chart or its values cannot be read. */
  release?: Release;
}

/** A `ChartFault` leaves a release with that finding, and no objects. */
export function orUnrendered(
  reads: ReadonlySet<string>,
  render: () => HelmRendering,
): HelmRendering {
  const rendering = orThrown(ChartFault, render);
  return rendering instanceof ChartFault
    ? { objects: [], findings: [rendering.finding], reads }
    : rendering;
}

function print(release: Release): string {
  const printed = printedBy(release.outcome);
  const textOf = (isHook: boolean) =>
    printed
      .filter(({ manifest }) => Boolean(manifest.hook) === isHook)
      .map(({ template, manifest }) => `---\n# Source: ${template.name}\n${manifest.text}\n`)
      .join('');
  return `${textOf(false).trim()}\n${textOf(true)}`;
}

/** Renders one release as its files change. */
export class ReleaseRenderer {
  private readonly engine: Engine;
  private readonly router = new Router();
  private readonly isLive: boolean;
  private readonly remarks = new WeakMap<
    ReadObject,
    { run: TemplateRun; findings: readonly Finding[] }
  >();

  constructor({ chance }: HelmOptions = {}) {
    this.engine = new Engine(chance);
    this.isLive = chance !== undefined;
  }

  /** Adds the chart's files to `reads`. Throws a `ChartFault` if it or its values cannot be read. */
  render(
    request: ReleaseRequest,
    tree: FileTree,
    context: RenderContext,
    reads: Set<string>,
  ): HelmRendering {
    const chart = loadChart(request.chart, tree, reads);
    const { defaults = chart.defaults } = request;
    const release = this.install(request, { ...chart, defaults }, context);
    const { outcome } = release;
    const advice = this.isLive ? [] : [...unseenObjects(release), ...unreadKeys(release)];
    return {
      objects: [
        ...definitionsOf(outcome.inputs.root, request.definitions),
        ...objectsIn(outcome).map((object) => this.present(object, release)),
      ],
      findings: [...faultsOf(release), ...advice],
      reads,
      release,
      print: () => print(release),
    };
  }

  private install(spec: ReleaseSpec, chart: Chart, context: RenderContext): Release {
    const { name, namespace, values } = spec;
    const given = merged(values);
    try {
      return new Release(
        spec,
        this.engine,
        this.engine.run({ chart, given, name, namespace, context }),
      );
    } catch (error) {
      if (!(error instanceof NotAMap)) throw error;
      const layer = [...chart.defaults, ...values].findLast(
        ({ value }) => valueAt(value, error.path) !== undefined,
      );
      throw new ChartFault(
        layer?.locate(error.path) ?? chart.metadata.locate(['name']),
        error.message,
        'InvalidValues',
      );
    }
  }

  private present(object: PrintedObject, release: Release): RenderedObject {
    const home = rangeIn(object.template.file);
    return {
      value: object.read.value,
      home,
      findings: this.isLive ? NOTHING : (gapsIn(release) ?? this.remarksOn(object, release)),
      locate(path, onKey) {
        const writers = writersOf(release.traceOf(object), release.placesOf, path, onKey);
        return writers.length > 0 ? writers : [{ ...home, role: 'template' }];
      },
      route: (intents, options) => this.router.route({ release, object }, intents, options),
      fixedAt: (path) =>
        isFixed(release, object, path) ? refusalAt({ release, object }, path) : undefined,
    };
  }

  /** The same list for as long as it is equal, since caches go by identity. */
  private remarksOn(object: PrintedObject, release: Release): readonly Finding[] {
    const known = this.remarks.get(object.read);
    if (known?.run === object.run) return known.findings;
    const made = [...unknownsIn(object, release), ...largeNumbersIn(object, release)];
    const earlier = known?.findings ?? NOTHING;
    const findings = deepEqual(made, earlier) ? earlier : made;
    this.remarks.set(object.read, { run: object.run, findings });
    return findings;
  }
}
