// What flows into the Secrets of charts, as far as their templates show without being run.
import { append } from '../base/collections.ts';
import { isWithin, joinPath } from '../render/paths.ts';
import { chartNameOf } from '../render/own-values.ts';
import type { Template } from './template.ts';

const groupsOf = (text: string, pattern: RegExp) =>
  Array.from(text.matchAll(pattern), ([, group = '']) => group);

/** The dotted paths of the values that an action reads. */
function valuesIn(action: string): string[] {
  const indexed = groupsOf(action, /\b(?:index|get) \$?\.Values((?:\.\w+)*(?: "[\w.-]+")+)/g);
  const read = groupsOf(action, /(?<!(?:index|get) \$?(?=[\w.]+ "))\.Values((?:\.\w+)+)/g);
  const paths = [...indexed, ...read].map((path) =>
    path.replaceAll(' "', '.').replaceAll('"', '').slice(1),
  );
  // Bitnami's helpers are given paths as text.
  const provided = groupsOf(action, /"providedValues" \(list ([^)]*)/g);
  return [...paths, ...provided.flatMap((list) => groupsOf(list, /"([\w.]+)"/g))];
}

export class ChartFlows {
  /** The names of the `define`s that Secrets include. */
  readonly defines = new Set<string>();
  /** How the names start of the files that Secrets read. */
  readonly #files: string[] = [];
  readonly #values = new Map<string, Set<string>>();

  /** Takes the templates of each chart's folder. */
  constructor(charts: ReadonlyMap<string, readonly Template[]>) {
    const definers = new Map<string, Template[]>();
    for (const template of [...charts.values()].flat())
      for (const name of new Set(template.defines)) append(definers, name, template);
    const printedBy = (name: string) =>
      (definers.get(name) ?? [])
        .flatMap(({ parts }) => parts.filter(({ defines }) => defines === name))
        .flatMap(({ printed }) => printed);
    for (const [folder, templates] of charts) {
      const included = new Set<string>();
      const actions = templates.flatMap(({ secrets }) => secrets).flatMap(({ printed }) => printed);
      for (const action of actions) {
        for (const name of groupsOf(action, /\b(?:include|template) "([^"]+)"/g)) {
          if (!included.has(name)) actions.push(...printedBy(name));
          included.add(name);
          this.defines.add(name);
        }
        for (const name of groupsOf(action, /\.Files\.\w+ \(?(?:printf )?"([^"*%{]+)/g))
          this.#files.push(joinPath(folder, name));
      }
      // A parent gives a chart its values under the chart's name.
      const paths = actions
        .flatMap(valuesIn)
        .flatMap((path) => [path, `${chartNameOf(folder)}.${path}`]);
      this.#values.set(folder, new Set(paths));
    }
  }

  readsFile(name: string): boolean {
    return this.#files.some((start) => name.startsWith(start));
  }

  /** For a values file in a chart's folder. One outside all charts may be for any of them. */
  feedsSecret(folder: string | undefined): (path: string) => boolean {
    const isInChart = folder !== undefined && this.#values.has(folder);
    const readers = [...this.#values].filter(([chart]) => !isInChart || isWithin(chart, folder));
    return (path) => {
      const keys = path.replace(/^spec\.(?:values|source\.helm\.valuesObject)\./, '').split('.');
      return readers.some(([, fed]) =>
        keys.some((_key, last) => fed.has(keys.slice(0, last + 1).join('.'))),
      );
    };
  }
}
