import { clone, isObject, type Json, type JsonObject, stringAt, valueAt } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { isInRange } from '../go/semver.ts';
import { coalesce, fillIn, merged, overlay, type ValuesOwner } from '../values/coalesce.ts';
import type { Chart } from './load.ts';
import type { Dependency } from './metadata.ts';

/** A chart as one release uses it. Under aliases, one chart can be several. */
export interface UsedChart extends ValuesOwner {
  chart: Chart;
  /** Its values' place in those of the release. */
  path: readonly string[];
  subcharts: UsedChart[];
  /** Those that are switched on. */
  dependencies: Dependency[];
  /** Where `import-values` has copied values from and to, within its own. */
  imports: { from: Path; to: Path }[];
}

const fits = ({ Name, Version }: Dependency, { metadata }: Chart) =>
  metadata.name === Name && isInRange(Version, metadata.version);

function withDefaults(chart: Chart, name: string, path: readonly string[]): UsedChart {
  const defaults = merged(chart.defaults);
  const subcharts = chart.charts.map((one) =>
    withDefaults(one, one.metadata.name, [...path, one.metadata.name]),
  );
  return { chart, name, path, defaults, subcharts, dependencies: [], imports: [] };
}

function applyAliases(used: UsedChart): void {
  const { chart, path } = used;
  const listed = chart.requirements.dependencies ?? [];
  used.subcharts = used.subcharts.filter(
    (one) => !listed.some((wanted) => fits(wanted, one.chart)),
  );
  for (const dependency of listed) {
    const Name = dependency.Alias || dependency.Name;
    const found = chart.charts.find((one) => fits(dependency, one));
    if (found) used.subcharts.push(withDefaults(found, Name, [...path, Name]));
    used.dependencies.push({ ...dependency, Name, Enabled: true });
  }
}

/** The first condition that is true or false decides, and failing that, the tags. */
function isEnabled({ Condition, Tags }: Dependency, values: JsonObject, path: Path): boolean {
  const conditions = Condition.trim().split(',').filter(Boolean);
  const decided = conditions
    .map((condition) => valueAt(values, [...path, ...condition.split('.')]))
    .find((value) => typeof value === 'boolean');
  const tags = Tags.map((tag) => valueAt(values, ['tags', tag]));
  return decided ?? (tags.includes(true) || !tags.includes(false));
}

/** Matches `processDependencyEnabled`. */
function dropDisabled(used: UsedChart, given: JsonObject): void {
  if (!used.chart.requirements.dependencies) return;
  applyAliases(used);
  const values = coalesce(used, given);
  const off = used.dependencies.filter((one) => !isEnabled(one, values, used.path));
  used.dependencies = used.dependencies.filter((one) => !off.includes(one));
  used.subcharts = used.subcharts.filter(({ name }) => !off.some(({ Name }) => Name === name));
  for (const subchart of used.subcharts) dropDisabled(subchart, values);
}

function spelledOut(item: Json): { child: string; parent: string } {
  if (typeof item === 'string') return { child: `exports.${item}`, parent: '.' };
  return {
    child: stringAt(item, ['child']) ?? '<nil>',
    parent: stringAt(item, ['parent']) ?? '<nil>',
  };
}

/** Matches `processDependencyImportValues`. */
function importValues(used: UsedChart): void {
  used.subcharts.forEach(importValues);
  if (used.dependencies.length === 0) return;
  const values = coalesce(used, {}, true);
  const imported: JsonObject = {};
  for (const dependency of used.dependencies) {
    const items = dependency.ImportValues.map(spelledOut);
    dependency.ImportValues = items;
    for (const { child, parent } of items) {
      const [from, to] = [
        [dependency.Name, ...child.split('.')],
        parent === '.' ? [] : parent.split('.'),
      ];
      const table = valueAt(values, from);
      if (!isObject(table)) continue;
      fillIn(
        imported,
        to.reduceRight((inner: JsonObject, key) => ({ [key]: inner }), clone(table)),
        true,
      );
      used.imports.push({ from, to });
    }
  }
  used.defaults = fillIn(values, imported, true);
}

/** The chart with the subcharts that these values switch on. Throws `NotAMap`. */
export function resolveDependencies(chart: Chart, given: JsonObject): UsedChart {
  const used = withDefaults(chart, chart.metadata.name, []);
  dropDisabled(used, given);
  importValues(used);
  return used;
}

/** The chart with every subchart, whether switched on or not. */
export function withAllDependencies(chart: Chart): UsedChart {
  const used = withDefaults(chart, chart.metadata.name, []);
  const visit = (one: UsedChart) => {
    applyAliases(one);
    one.subcharts.forEach(visit);
  };
  visit(used);
  return used;
}

/** With those of its subcharts under their names, and with their nulls. */
export function allDefaults({ defaults, subcharts }: UsedChart): JsonObject {
  return overlay(
    Object.fromEntries(subcharts.map((one) => [one.name, allDefaults(one)])),
    defaults,
  );
}

/** Itself first. */
export function chartsIn(used: UsedChart): UsedChart[] {
  return [used, ...used.subcharts.flatMap(chartsIn)];
}
