import type { JsonObject } from '../../src/core/base/json.ts';
import { VERSIONS } from '../../src/core/base/versions.ts';
import type { AnalyzeOptions } from '../../src/core/pipeline/analysis.ts';
import { analyze, createAnalyzer } from '../../src/core/pipeline/analyzer.ts';
import { stringify } from '../../src/core/yaml/write.ts';
import { objectId } from '../../src/core/render/object.ts';
import { diffWorkspace } from '../../src/persist/patch.ts';
import { EMPTY_WORKSPACE, type Workspace } from '../../src/persist/workspace.ts';
import { createService } from '../../src/worker/service.ts';
import type { Random } from '../oracle/fuzz/random.ts';
import { mangled, slipped } from './mangle.ts';
import {
  askPanels,
  expectFixesWork,
  expectSame,
  expectWellFormed,
  pressButtons,
} from './promises.ts';
import { shapeOf } from './schema.ts';

const FILE = 'rough.yaml';

/** A workspace that is mistreated step by step, with one analyzer and one worker all along. */
export class Session {
  options: AnalyzeOptions = { policyScope: 'all' };
  readonly #samples: readonly JsonObject[];
  readonly #documents: string[];
  readonly #random: Random;
  readonly #analyzer = createAnalyzer();
  readonly #service = createService();
  #sent: Workspace = EMPTY_WORKSPACE;

  constructor(samples: readonly JsonObject[], random: Random) {
    this.#samples = samples;
    this.#documents = samples.map((sample) => stringify(sample));
    this.#random = random;
  }

  get text(): string {
    return this.#documents.join('\n---\n');
  }

  #variantOf(sample: JsonObject): string {
    const random = this.#random;
    if (random.percent(12)) return stringify(sample);
    if (random.percent(15)) return slipped(stringify(sample), random);
    return stringify(mangled(sample, shapeOf(sample), random));
  }

  #changeOptions(sample: JsonObject): void {
    const random = this.#random;
    const live = { ...sample, metadata: Object.assign({ uid: 'u' }, sample.metadata) };
    const baselines = [this.#variantOf(random.pick([sample, live]))];
    const change = random.pick<AnalyzeOptions>([
      { version: random.pick(VERSIONS) },
      { podSecurity: random.pick([undefined, 'baseline', 'restricted']) },
      { kruise: random.pick(['1.9', '1.9', '0.7']) },
      { serviceRanges: random.pick([[], ['10.96.0.0/12', 'fd00::/108']]) },
      { baselines, update: 'apply' },
      { baselines, update: 'replace' },
      { baselines: [] },
      { policyScope: random.pick(['all', 'labelled']) },
    ]);
    this.options = { ...this.options, ...change };
  }

  /** Changes one object, or an option. Throws if that breaks a promise. */
  async step(): Promise<void> {
    const random = this.#random;
    const document = random.below(this.#samples.length);
    const sample = this.#samples[document] ?? {};
    if (random.percent(25)) this.#changeOptions(sample);
    else this.#documents[document] = this.#variantOf(sample);

    const { text, options } = this;
    const files = [{ name: '', text }];
    const analysis = await analyze(text, options);
    expectWellFormed(text, analysis);
    expectSame(await this.#analyzer.analyze(files, options), analysis);

    const workspace = { files: [{ name: FILE, text }], settings: options };
    const id = objectId('', { file: FILE, document, item: 0 });
    const patch = diffWorkspace(this.#sent, workspace);
    this.#sent = workspace;
    await this.#service.findings(patch, { selection: id });
    await askPanels(this.#service, id);
    const selected = analysis.documents[document];
    if (selected?.written) {
      const { range, item, written } = selected;
      pressButtons(text.slice(range.start, range.end), item, written, random);
    }
    await expectFixesWork(text, options, analysis, random);
  }
}
