import type { Intent } from '../base/intent.ts';
import { isObject, valueAt, type JsonObject } from '../base/json.ts';
import { formatPath, samePath, startsWith, type Path } from '../base/path.ts';
import { decode } from '../schema/decode.ts';
import { shapeAt } from '../schema/shape.ts';
import type { Schema } from '../schema/table.ts';
import { applyIntents } from '../yaml/edit.ts';
import { CLAIM_TEMPLATES, claimsInPlaceOfTemplates } from './claims.ts';
import { moveToCounterpart } from './counterparts.ts';
import { labelsAt } from './labels.ts';
import { nameOf } from './names.ts';
import { unwrap, wrap } from './subsets.ts';
import { selectorPath, titleOf, WORKLOAD_KINDS } from '../schema/kinds.ts';
import type { WorkloadKind } from '../schema/traits.ts';

export interface Conversion {
  /** What is carried over is moved rather than copied, so its comments go with it. */
  intents: Intent[];
  /** The written fields that the new kind has no place for. */
  dropped: string[];
  /** The claims that the pod now mounts, in place of claim templates. */
  claims?: JsonObject[];
}

const SELECTOR = ['spec', 'selector'];
/** Holds the pod while the levels around it are rebuilt. */
const ASIDE = ['(pod)'];

class Converter implements Conversion {
  readonly intents: Intent[] = [];
  readonly dropped: string[] = [];
  private readonly object: JsonObject;
  private readonly from: WorkloadKind;
  private readonly to: WorkloadKind;
  private readonly schema: Schema;

  constructor(object: JsonObject, from: WorkloadKind, to: WorkloadKind, schema: Schema) {
    this.object = object;
    this.from = from;
    this.to = to;
    this.schema = schema;
  }

  private has = (path: Path) => valueAt(this.object, path) !== undefined;

  private shapeOf({ apiVersion, kind }: WorkloadKind, path: Path) {
    return shapeAt(this.schema.kind(apiVersion, kind)?.shape, path);
  }

  private drop(path: Path): void {
    if (!this.has(path)) return;
    this.intents.push({ op: 'remove', path, keep: 1 });
    this.dropped.push(formatPath(path.slice(-1)));
  }

  private move(path: Path, to: Path): void {
    if (!samePath(path, to)) this.intents.push({ op: 'move', path, to, keep: 1 });
  }

  /** A field that neither kind knows is the user's to deal with, and stays. */
  private makeFit(path: Path, parent: Path): boolean {
    const key = String(path.at(-1));
    const shape = this.shapeOf(this.to, parent);
    if (this.to.template.length === 0) return false;
    if (!this.shapeOf(this.from, path) || shape?.type !== 'struct') return true;
    const [type, typeShape] = [
      valueAt(this.object, [...path, 'type']),
      shapeAt(shape, [key, 'type']),
    ];
    const choices = typeShape?.type === 'string' ? typeShape.choices : undefined;
    if (typeof type === 'string' && choices && !choices.includes(type)) return false;
    const { faults } = decode({ [key]: valueAt(this.object, path) }, shape);
    // A kind and its namesake share their blocks, but for a few fields.
    const areDetails =
      this.from.kind === this.to.kind && faults.every((fault) => fault.path.length > 1);
    if (areDetails)
      for (const fault of faults.toReversed()) this.drop([...path.slice(0, -1), ...fault.path]);
    return areDetails || faults.length === 0;
  }

  /** Carries over, or drops, every setting on the way from `level` down to the pod template. */
  settings(level: Path): void {
    const { from, to } = this;
    const map = valueAt(this.object, level);
    if (!isObject(map) || level.length >= from.template.length) return;
    const isJob = from.job && samePath(level, from.job);
    const parent = isJob ? to.job : level.length === 1 ? level : undefined;
    for (const key of Object.keys(map)) {
      const path = [...level, key];
      if (startsWith(from.template, path)) this.settings(path);
      else if (samePath(path, SELECTOR) && from.selector) this.selector();
      else if (parent && this.makeFit(path, parent)) this.move(path, [...parent, key]);
      else this.drop(path);
    }
  }

  private selector(): void {
    const [old, next] = [selectorPath(this.from), selectorPath(this.to)];
    if (!old || !next) {
      this.intents.push({ op: 'remove', path: SELECTOR });
    } else if (!samePath(old, next)) {
      if (this.from.selector === 'matchLabels') this.drop([...SELECTOR, 'matchExpressions']);
      if (this.has(old)) this.move(old, next);
    }
  }

  /** Only a Pod and a Job may end, and a Job must. */
  lifetime(): void {
    const spec = [...this.from.template, 'spec'];
    const path = [...spec, 'restartPolicy'];
    const policy = valueAt(this.object, path) ?? 'Always';
    if (this.to.job && policy === 'Always') this.intents.push({ op: 'set', path, value: 'Never' });
    if (!this.to.selector) return;
    if (policy !== 'Always') this.drop(path);
    this.drop([...spec, 'activeDeadlineSeconds']);
  }

  /** Gives the pods labels, and the workload a selector for them, where it needs and lacks one. */
  labels(): void {
    const { object, from, to } = this;
    const own = labelsAt(object, [...from.template, 'metadata', 'labels']);
    const value = own ?? labelsAt(object, ['metadata', 'labels']) ?? { app: nameOf(object) };
    const selector = selectorPath(to);
    if (selector && !(from.selector && this.has(SELECTOR))) {
      this.intents.push({ op: 'set', path: selector, value });
    }
    if (selector && !own) {
      this.intents.push({ op: 'set', path: [...to.template, 'metadata', 'labels'], value });
    }
  }

  /** A Pod's labels and annotations are on the object itself. A workload keeps the labels there too. */
  private podMetadata(): void {
    const { object, from, to } = this;
    for (const map of ['labels', 'annotations']) {
      const source = [...from.template, 'metadata', map];
      const target = [...to.template, 'metadata', map];
      const value = labelsAt(object, source) ?? {};
      const isCopied = map === 'labels' && to.template.length > 0;
      for (const [key, text = null] of Object.entries(value)) {
        if (isCopied) this.intents.push({ op: 'set', path: [...target, key], value: text });
        else if (valueAt(object, [...target, key]) !== text)
          this.move([...source, key], [...target, key]);
      }
    }
  }

  template(): void {
    const { from, to } = this;
    if (samePath(from.template, to.template) || !this.has(from.template)) return;
    if (from.template.length > 0 && to.template.length > 0)
      return this.move(from.template, to.template);
    const spec = [...from.template, 'spec'];
    if (this.has(spec)) this.move(spec, ASIDE);
    this.podMetadata();
    if (from.template.length > 0) this.intents.push({ op: 'remove', path: ['spec'] });
    if (this.has(spec)) this.move(ASIDE, [...to.template, 'spec']);
  }
}

function convertDirectly(
  object: JsonObject,
  from: WorkloadKind,
  to: WorkloadKind,
  schema: Schema,
): Conversion {
  const converter = new Converter(object, from, to, schema);
  const { intents, dropped } = converter;
  intents.push({ op: 'set', path: ['apiVersion'], value: to.apiVersion });
  intents.push({ op: 'set', path: ['kind'], value: to.kind });
  if (titleOf(from) !== titleOf(to)) {
    intents.push({ op: 'remove', path: ['status'] });
    converter.lifetime();
  }
  converter.settings(['spec']);
  converter.template();
  converter.labels();
  for (const [key, value = null] of Object.entries(to.required ?? {})) {
    if (valueAt(object, ['spec', key]) === undefined)
      intents.push({ op: 'set', path: ['spec', key], value });
  }
  return { intents, dropped };
}

/** Turns a workload into another kind, keeping its pod and every setting that still has a place. */
export function convertKind(
  object: JsonObject,
  from: WorkloadKind,
  to: WorkloadKind,
  schema: Schema,
): Conversion {
  const conversion: Conversion = { intents: [], dropped: [] };
  if (from.subsets && to.subsets) return conversion;
  let current = object;
  function step({ intents, dropped = [] }: { intents: Intent[]; dropped?: string[] }) {
    current = applyIntents(current, intents);
    conversion.intents.push(...intents);
    conversion.dropped.push(...dropped);
  }

  const source = from.subsets?.of ?? from;
  const holder = to.subsets && (WORKLOAD_KINDS.find(({ subsets }) => subsets?.of === source) ?? to);
  const target = holder?.subsets?.of ?? to;
  if (from.subsets) step(unwrap(current, from));
  step({ intents: moveToCounterpart(current, source, target) });
  const targetShape = schema.kind(target.apiVersion, target.kind)?.shape;
  if (!shapeAt(targetShape, ['spec', CLAIM_TEMPLATES])) {
    const replaced = claimsInPlaceOfTemplates(current, source);
    step(replaced);
    conversion.claims = replaced.claims;
  }
  step(convertDirectly(current, source, target, schema));
  if (!holder) return conversion;
  conversion.intents.push(
    ...wrap(current, holder),
    { op: 'set', path: ['apiVersion'], value: holder.apiVersion },
    { op: 'set', path: ['kind'], value: holder.kind },
  );
  return conversion;
}
