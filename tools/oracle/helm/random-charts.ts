import type { Json, JsonObject } from '../../../src/core/base/json.ts';
import type { Random } from '../fuzz/random.ts';
import { type ChartTexts, GIVEN } from './real-helm.ts';

const DEEPEST = 2;

/** Few names, so that the values of a chart, its parents and the user often meet. */
function randomValues(random: Random, depth: number, subcharts: readonly string[]): JsonObject {
  const member = (key: string): Json => {
    if (key === 'tags') return { [random.pick(['red', 'blue'])]: random.percent(50) };
    if (key === 'enabled') return random.pick([true, false, false, 'text']);
    const isMap =
      subcharts.includes(key) || key === 'global' ? random.percent(97) : random.percent(55);
    if (isMap && depth > 0)
      return randomValues(
        random,
        depth - 1,
        subcharts.includes(key) && depth > 2 ? ['one', 'two'] : [],
      );
    return random.pick([null, null, random.below(100), random.below(100), [random.below(9)], {}]);
  };
  const keys = ['a', 'b', 'a', 'b', 'global', 'enabled', 'exports', 'tags', ...subcharts];
  return Object.fromEntries(
    Array.from({ length: random.below(5) }, () => random.pick(keys)).map((key) => [
      key,
      member(key),
    ]),
  );
}

function randomDependency(random: Random, name: string, alias?: string): JsonObject {
  const sometimes = <T>(value: T) => (random.percent(40) ? value : undefined);
  return {
    name,
    alias,
    version: random.pick(['1.0.0', '1.x', '*', '1.0.0', '2.0.0']),
    condition: sometimes(
      random.pick([
        `${alias ?? name}.enabled`,
        `a.enabled,${alias ?? name}.enabled`,
        'global.enabled',
      ]),
    ),
    tags: sometimes(random.pick([['red'], ['red', 'blue']])),
    'import-values': sometimes([
      random.pick(['a', { child: 'a', parent: 'b' }, { child: 'b', parent: 'a.b' }]),
    ]),
  };
}

function chartTexts(random: Random, name: string, depth: number): [string, string][] {
  const subcharts = ['one', 'two'].filter(
    () => depth < DEEPEST && random.percent(depth === 0 ? 75 : 35),
  );
  const listed = subcharts
    .filter(() => random.percent(85))
    .map((one) => randomDependency(random, one));
  const aliased =
    subcharts.includes('one') && random.percent(30)
      ? [randomDependency(random, 'one', 'again')]
      : [];
  const printed =
    'values: {{ toJson .Values }}\nchart: {{ .Chart.Name }} {{ .Template.Name }} {{ include "shared" . }}\n';
  return [
    [
      'Chart.yaml',
      JSON.stringify({
        apiVersion: 'v2',
        name,
        version: '1.0.0',
        dependencies: [...listed, ...aliased],
      }),
    ],
    ['values.yaml', JSON.stringify(randomValues(random, 4, subcharts))],
    ['templates/a.yaml', `{{ define "shared" }}${name}${depth}{{ end }}${printed}`],
    ...subcharts.flatMap((one) =>
      chartTexts(random, one, depth + 1).map(([file, text]): [string, string] => [
        `charts/${one}/${file}`,
        text,
      ]),
    ),
  ];
}

/** A chart with subcharts, each of which prints its values. */
export function randomChart(random: Random): ChartTexts {
  const given = JSON.stringify(randomValues(random, 4, ['one', 'two', 'again']));
  return { ...Object.fromEntries(chartTexts(random, 'top', 0)), [GIVEN]: given };
}
