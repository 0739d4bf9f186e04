import type { Range } from '../../base/text.ts';
import { type Chance, standIns } from '../functions/chance.ts';
import { LIBRARY } from '../functions/library.ts';
import { Overrun, spend, stepsSpent } from '../go/budget.ts';
import { Execution } from '../template/execution.ts';
import { located } from '../template/frame.ts';
import {
  type Definition,
  type ParsedTemplate,
  type Site,
  TemplateError,
} from '../template/syntax.ts';
import type { Tracer } from '../trace/tracer.ts';
import { type Manifest, readManifest, splitManifests } from './manifests.ts';
import type { Roots } from './roots.ts';
import { ReadLog } from './shared.ts';
import type { TemplateFile } from './templates.ts';

/** What running one template file gave, and all that this depended on. */
export interface TemplateRun {
  output: string;
  /** With their places in the output. */
  manifests: readonly (Range & { manifest: Manifest })[];
  error: TemplateError | undefined;
  log: ReadLog;
  used: ReadonlyMap<string, Definition | undefined>;
  steps: number;
  lookup: Site | undefined;
  isByChance: boolean;
}

export interface Runner {
  roots: Roots;
  definitions: ReadonlyMap<string, Definition>;
  parsed: Map<string, ParsedTemplate>;
  /** Unset, there are stand-ins. */
  chance: Chance | undefined;
  tracer?: Tracer;
}

/** Documents that are as they were keep their objects. */
function manifestsIn(output: string, earlier: TemplateRun | undefined) {
  const known = new Map(earlier?.manifests.map(({ manifest }) => [manifest.text, manifest]));
  return splitManifests(output).map((range) => {
    const text = output.slice(range.start, range.end);
    spend(50 + text.length / 16);
    const manifest = known.get(text) ?? readManifest(text);
    known.delete(text);
    return { ...range, manifest };
  });
}

export function runTemplate(
  template: TemplateFile,
  runner: Runner,
  earlier?: TemplateRun,
): TemplateRun {
  const { name, file } = template;
  const { roots, chance = standIns(name) } = runner;
  const execution = new Execution({ ...runner, library: LIBRARY, chance });
  const [log, before] = [new ReadLog(), stepsSpent()];
  let made: Pick<TemplateRun, 'output' | 'manifests' | 'error'>;
  try {
    const dot = roots.for(template);
    roots.state.log = log;
    const output = execution.render(execution.definition(name), dot);
    made = {
      output,
      manifests: name.endsWith('NOTES.txt') ? [] : manifestsIn(output, earlier),
      error: undefined,
    };
  } catch (thrown) {
    const whole = { within: { text: file.text, file }, start: 0, end: 0 };
    const error = thrown instanceof Overrun ? located(thrown, whole) : thrown;
    if (!(error instanceof TemplateError)) throw error;
    made = { output: '', manifests: [], error };
  } finally {
    roots.state.log = undefined;
  }
  const { used, lookup, isByChance } = execution;
  return { ...made, log, used, lookup, isByChance, steps: stepsSpent() - before };
}

/** Whether running it again would give the same. */
export function stillHolds(
  run: TemplateRun,
  template: TemplateFile,
  { roots, definitions }: Runner,
): boolean {
  if (run.error) return false;
  for (const [name, definition] of run.used) if (definitions.get(name) !== definition) return false;
  roots.for(template);
  return roots.state.agreesWith(run.log);
}
