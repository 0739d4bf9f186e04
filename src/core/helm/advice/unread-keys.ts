import {
  isCollection,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  mapOf,
  valueAt,
} from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import { formatPath, type Path, samePath, startsWith } from '../../base/path.ts';
import { didYouMean, nearest, quoted } from '../../base/wording.ts';
import type { SourceFinding } from '../../render/renderer.ts';
import { findingIn } from '../../render/source-findings.ts';
import {
  allDefaults,
  chartsIn,
  type UsedChart,
  withAllDependencies,
} from '../chart/dependencies.ts';
import { missingDependencies } from '../release/faults.ts';
import type { Release } from '../release/release.ts';
import { LISTING, type Slot } from '../release/slot.ts';
import type { ValuesLayer } from '../values/layer.ts';
import { schemaAt } from '../values/schema-keys.ts';
import { type Mentions, mentionsIn, mentionsInFile, namesAfter } from './mentions.ts';

function templatedTexts(json: Json | undefined): string[] {
  if (typeof json === 'string') return json.includes('{{') ? [json] : [];
  return isCollection(json) ? Object.values(json).flatMap(templatedTexts) : [];
}

/** A definition can be included with the values of any chart, so all mentions count for all. */
function mentionsOf(charts: readonly UsedChart[], values: readonly JsonObject[]): Mentions[] {
  const files = charts.flatMap(({ chart: { templates, files } }) => [
    ...templates.names.map((name) => templates.read(name)),
    ...files.names
      .filter((name) => !/^(?:crds\/|ci\/|charts\/)|\.md$/.test(name))
      .map((name) => files.read(name)),
  ]);
  const conditions = charts.flatMap(({ dependencies }) =>
    dependencies.flatMap(({ Condition }) =>
      Condition.split(',')
        .map((one) => one.trim())
        .filter(Boolean),
    ),
  );
  return [
    ...files.flatMap((file) => (file ? mentionsInFile(file) : [])),
    mentionsIn(values.flatMap(templatedTexts).join('}}')),
    { chains: new Set(conditions), words: new Set() },
  ];
}

/** Judges the keys of one release. It takes a key for read unless that can be ruled out. */
class KeyJudge {
  private readonly release: Release;
  private readonly charts: UsedChart[];
  readonly defaults: JsonObject;
  private read: Set<Slot> | undefined;
  private mentions: Mentions[] | undefined;

  constructor(release: Release) {
    const root = withAllDependencies(release.outcome.install.chart);
    this.release = release;
    this.charts = chartsIn(root);
    this.defaults = allDefaults(root);
  }

  /** Whether this render read a key, or went through the map that has it. */
  wasRead(key: Path): boolean {
    const { runs, inputs } = this.release.outcome;
    const read = (this.read ??= new Set([...runs.values()].flatMap(({ log }) => log.slots)));
    return this.placesOf(key).some((path) => read.has(inputs.valuesSlot.at(path)));
  }

  isChart(key: Path): boolean {
    return this.charts.some(({ path }) => samePath(path, key));
  }

  isDeclared(key: Path): boolean {
    return this.placesOf(key).some(
      (path) =>
        valueAt(this.defaults, path) !== undefined ||
        this.charts.some(
          (used) =>
            startsWith(path, used.path) &&
            schemaAt(used.chart.schema, path.slice(used.path.length)).length > 0,
        ),
    );
  }

  /** `whole`: a map above it is handed on, and so may be printed or read in a way that we cannot follow. */
  mentionOf(key: Path): 'named' | 'whole' | undefined {
    const all = (this.mentions ??= mentionsOf(this.charts, [
      this.defaults,
      this.release.outcome.install.given,
    ]));
    const chains = this.chainsTo(key);
    const has = (test: (chain: string) => boolean) => all.some((one) => [...one.chains].some(test));
    if (has((chain) => chains.some((own) => `${chain}.`.startsWith(`${own}.`)))) return 'named';
    if (!has((chain) => chains.some((own) => !chain || own.startsWith(`${chain}.`))))
      return undefined;
    return all.some(({ words }) => words.has(String(key.at(-1)))) ? 'named' : 'whole';
  }

  /** The keys that the charts know beside this one. */
  siblingsOf(key: Path): string[] {
    const named = this.chainsTo(key.slice(0, -1)).flatMap((chain) =>
      namesAfter(this.mentions ?? [], chain),
    );
    return [...keysOf(valueAt(this.defaults, key.slice(0, -1))), ...named];
  }

  /** A global also goes to every subchart. */
  private placesOf(key: Path): Path[] {
    const at = key.indexOf('global');
    const below =
      at < 0 ? [] : this.charts.filter(({ path }) => startsWith(path, key.slice(0, at)));
    return [key, ...below.map(({ path }) => [...path, ...key.slice(at)])];
  }

  private chainsTo(key: Path): string[] {
    return this.charts
      .filter(({ path }) => startsWith(key, path))
      .map(({ path }) => key.slice(path.length).join('.'));
  }
}

const allKeys = memoByObject(function keysUnder(map: JsonObject): Path[] {
  return Object.entries(map).flatMap(([key, value]) => [
    [key],
    ...keysUnder(mapOf(value)).map((path) => [key, ...path]),
  ]);
});

/** The one place where the defaults have a key of this name. */
function elsewhere(defaults: JsonObject, key: Path): string | undefined {
  const namesakes = allKeys(defaults).filter((path) => path.at(-1) === key.at(-1));
  const [only, another] = namesakes;
  return only && !another ? formatPath(only) : undefined;
}

function unreadIn(
  layer: ValuesLayer,
  path: Path,
  judge: () => KeyJudge,
  isKnown: (key: Path) => boolean,
): SourceFinding[] {
  return Object.entries(mapOf(valueAt(layer.value, path))).flatMap(([name, value]) => {
    const key = [...path, name];
    const descend = () => (isObject(value) ? unreadIn(layer, key, judge, isKnown) : []);
    if (isKnown(key)) return descend();
    if (value === null || layer.holdsAnchor?.(key)) return [];
    if (judge().isDeclared(key) || judge().wasRead(key)) return descend();
    const mention = judge().mentionOf(key);
    if (mention === 'named') return descend();
    const meant = nearest(name, judge().siblingsOf(key));
    const isNamedOnly = path.length === 0 || !judge().wasRead([...path, LISTING]);
    const isDoubtful =
      !meant || !isNamedOnly || keysOf(valueAt(judge().defaults, path)).length === 0;
    if (mention === 'whole' && isDoubtful && !judge().isChart(path)) return [];
    const moved = meant ? undefined : elsewhere(judge().defaults, key);
    const guess = moved ? ` The chart has ${moved}.` : didYouMean(meant);
    const at = layer.locate(key, 'key');
    const finding = findingIn(
      at,
      'advice',
      'UnreadValue',
      `No template reads ${quoted(formatPath(key))}, so it has no effect.${guess}`,
    );
    const isFree = meant && valueAt(layer.value, [...path, meant]) === undefined && !layer.isSingle;
    return {
      ...finding,
      fixes: isFree
        ? [{ title: `Rename to ${meant}`, safe: false, splices: [{ ...at.range, text: meant }] }]
        : undefined,
    };
  });
}

/** The keys in the user's values that no template reads, or could with other values. */
export function unreadKeys(release: Release): SourceFinding[] {
  const { install, inputs, runs } = release.outcome;
  if (
    missingDependencies(install.chart).length > 0 ||
    [...runs.values()].some(({ error }) => error)
  )
    return [];
  let judge: KeyJudge | undefined;
  const isKnown = (key: Path) =>
    valueAt(inputs.root.defaults, key) !== undefined ||
    key[0] === 'tags' ||
    key.join() === 'global';
  return release.spec.values.flatMap((layer) =>
    unreadIn(layer, [], () => (judge ??= new KeyJudge(release)), isKnown),
  );
}
