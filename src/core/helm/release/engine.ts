import { deepEqual, type JsonObject } from '../../base/json.ts';
import type { RenderContext } from '../../render/renderer.ts';
import { capabilitiesOf } from '../chart/capabilities.ts';
import { resolveDependencies, type UsedChart } from '../chart/dependencies.ts';
import { ChartFiles } from '../chart/files.ts';
import type { Chart } from '../chart/load.ts';
import type { Chance } from '../functions/chance.ts';
import { RENDER_LIMITS, resetBudget, spend, stepsSpent } from '../go/budget.ts';
import type { Struct } from '../go/value.ts';
import { type ParsedTemplate, TemplateError } from '../template/syntax.ts';
import type { Span } from '../trace/origin.ts';
import { Tracer } from '../trace/tracer.ts';
import { coalesce } from '../values/coalesce.ts';
import { type Inputs, Roots } from './roots.ts';
import { type Runner, runTemplate, stillHolds, type TemplateRun } from './run.ts';
import { Slot } from './slot.ts';
import { fullNameOf, type TemplateFile, type TemplateSet, templatesOf } from './templates.ts';

export interface Install {
  chart: Chart;
  /** The user's values, as one. */
  given: JsonObject;
  name: string;
  namespace: string;
  context: RenderContext;
}

/** A chart, run with one set of values. */
export interface Outcome extends TemplateSet {
  install: Install;
  inputs: Inputs;
  /** In the order of running. After an overrun, the rest are missing. */
  runs: ReadonlyMap<TemplateFile, TemplateRun>;
}

/** Runs the templates of one release, each again only when something that it read has changed. */
export class Engine {
  private readonly chance: Chance | undefined;
  private readonly valuesSlot = new Slot(true);
  private readonly otherSlot = new Slot(false);
  private readonly parsed = new Map<string, ParsedTemplate>();
  private readonly files = new Map<string, ChartFiles>();
  private readonly traces = new WeakMap<TemplateRun, readonly Span[]>();
  private cluster: { context: RenderContext; capabilities: Struct } | undefined;
  private known = new Map<string, TemplateRun>();

  constructor(chance?: Chance) {
    this.chance = chance;
  }

  /** Throws `NotAMap`. */
  run(install: Install): Outcome {
    const outcome = this.runWhere(install, () => true);
    this.known = new Map(Array.from(outcome.runs, ([{ name }, run]) => [name, run]));
    return outcome;
  }

  /** Tries other values on one template, and on those before it that could change what it reads. */
  probe(install: Install, wanted: string): Outcome {
    return this.runWhere(
      install,
      ({ name }) => name === wanted || this.known.get(name)?.log.isVolatile !== false,
      wanted,
    );
  }

  /** Runs a template again, to see where each part of its output comes from. */
  trace(outcome: Outcome, wanted: TemplateFile): readonly Span[] {
    const wantedRun = outcome.runs.get(wanted);
    if (!wantedRun) return [];
    if (!this.traces.has(wantedRun)) {
      const runner = { ...this.runnerFor(outcome), tracer: new Tracer() };
      resetBudget();
      for (const [template, run] of outcome.runs) {
        if (run !== wantedRun && !run.log.isVolatile) continue;
        runner.tracer.beginFile();
        const { error, output } = runTemplate(template, runner, run);
        const isAlike = !error && output.length === run.output.length;
        this.traces.set(run, (isAlike && runner.tracer.origin?.spans) || []);
        if (run === wantedRun) break;
      }
    }
    return this.traces.get(wantedRun) ?? [];
  }

  private runWhere(
    install: Install,
    isWanted: (template: TemplateFile) => boolean,
    last?: string,
  ): Outcome {
    resetBudget();
    const inputs = this.inputsOf(install);
    const runs = new Map<TemplateFile, TemplateRun>();
    const outcome = { ...templatesOf(inputs.root), install, inputs, runs };
    const runner = this.runnerFor(outcome);
    resetBudget();
    for (const template of outcome.templates) {
      if (template.isPartial || template.parsed instanceof TemplateError || !isWanted(template))
        continue;
      const earlier = this.known.get(template.name);
      const isKept =
        earlier &&
        stepsSpent() + earlier.steps < RENDER_LIMITS.steps &&
        stillHolds(earlier, template, runner);
      // Paid for again, so that the limit does not depend on what was rendered before.
      if (isKept) spend(earlier.steps);
      const run = isKept ? earlier : runTemplate(template, runner, earlier);
      runs.set(template, run);
      if (template.name === last || stepsSpent() > RENDER_LIMITS.steps) break;
    }
    return outcome;
  }

  private runnerFor({ inputs, definitions }: Outcome): Runner {
    return { roots: new Roots(inputs), definitions, parsed: this.parsed, chance: this.chance };
  }

  private inputsOf({ chart, given, name, namespace, context }: Install): Inputs {
    if (!this.cluster || !deepEqual(this.cluster.context, context)) {
      this.cluster = { context, capabilities: capabilitiesOf(context) };
    }
    const root = resolveDependencies(chart, given);
    const filesOf = (used: UsedChart) => {
      const key = fullNameOf(root, used);
      const files =
        this.files.get(key)?.follow(used.chart.files) ?? new ChartFiles(used.chart.files);
      this.files.set(key, files);
      return files.value;
    };
    const { valuesSlot, otherSlot } = this;
    const { capabilities } = this.cluster;
    return {
      root,
      values: coalesce(root, given),
      name,
      namespace,
      capabilities,
      filesOf,
      valuesSlot,
      otherSlot,
    };
  }
}
