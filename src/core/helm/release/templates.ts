import { orThrown } from '../../base/errors.ts';
import { memoByObject } from '../../base/memo.ts';
import { compareText } from '../../base/text.ts';
import { baseNameOf } from '../../render/paths.ts';
import { ChartFault, type ChartFile, rangeIn } from '../chart/chart-file.ts';
import { chartsIn, type UsedChart } from '../chart/dependencies.ts';
import { LIBRARY } from '../functions/library.ts';
import { Overrun } from '../go/budget.ts';
import { parseTemplate } from '../template/parse.ts';
import { type Definition, type ParsedTemplate, TemplateError } from '../template/syntax.ts';

export interface TemplateFile {
  /** As Helm names it: `web/charts/db/templates/service.yaml`. */
  name: string;
  file: ChartFile;
  owner: UsedChart;
  parsed: ParsedTemplate | TemplateError;
  /** It only holds definitions. */
  isPartial: boolean;
}

export interface TemplateSet {
  /** In the order in which Helm runs them. */
  templates: readonly TemplateFile[];
  definitions: ReadonlyMap<string, Definition>;
}

const parseFile = memoByObject((file: ChartFile) =>
  orThrown(TemplateError, () => parseTemplate({ text: file.text, file }, LIBRARY.functions)),
);

/** An overrun is not remembered, as another file may have caused it. */
function parseWithinBudget(file: ChartFile): ParsedTemplate | TemplateError {
  try {
    return parseFile(file);
  } catch (error) {
    if (!(error instanceof Overrun)) throw error;
    throw new ChartFault(
      rangeIn(file),
      `This is not checked: reading the chart ${error.message}.`,
      'Limit',
      'unchecked',
    );
  }
}

export const fullNameOf = (root: UsedChart, { path }: UsedChart) =>
  [root.name, ...path].join('/charts/');

export function templatesOf(root: UsedChart): TemplateSet {
  const found = chartsIn(root).flatMap((owner) => {
    const { templates, metadata } = owner.chart;
    const prefix = fullNameOf(root, owner);
    return templates.names.flatMap((inner) => {
      const isPartial = baseNameOf(inner).startsWith('_');
      const file = isPartial || !metadata.isLibrary ? templates.read(inner) : undefined;
      if (!file) return [];
      const name = `${prefix}/${inner}`;
      return {
        name,
        file,
        owner,
        parsed: parseWithinBudget(file),
        isPartial,
        depth: name.split('/').length,
      };
    });
  });
  // The deepest go first, so that a parent's definition replaces its subchart's.
  const templates = found.sort((a, b) => b.depth - a.depth || compareText(b.name, a.name));
  const definitions = new Map<string, Definition>();
  const define = (definition: Definition, name: string) => {
    if (!definition.isBlank || !definitions.has(name)) definitions.set(name, definition);
  };
  for (const { name, parsed } of templates) {
    if (parsed instanceof TemplateError) continue;
    parsed.definitions.forEach(define);
    define(parsed.body, name);
  }
  return { templates, definitions };
}
