// Completion and hover in a chart's values. Only a workspace with a chart loads this.
import type { Path } from '../../core/base/path.ts';
import { count, someOf } from '../../core/base/wording.ts';
import { type ValuesReference, valuesReference } from '../../core/helm/values/reference.ts';
import { fieldAt } from '../../core/language/fields.ts';
import type { CursorPlace } from '../../core/language/place.ts';
import { completeValuesOf } from '../../core/language/values/complete.ts';
import { valuesShape } from '../../core/language/values/shape.ts';
import { treeOf } from '../../core/render/memory-tree.ts';
import type { KeyReach } from '../../core/render/renderer.ts';
import { builtInSchema } from '../../core/schema/built-in.ts';
import { identityOf } from '../../core/schema/identity.ts';
import { chartForValues } from '../../state/chart-values.ts';
import { runQuery } from '../../state/query.ts';
import { useWorkspace } from '../../state/store.ts';
import { escapeMarkdown } from './markers.ts';

const MOST_OBJECTS = 8;

/** It stands in while the chart's own values.yaml is half typed. */
let last: { folder: string; reference: ValuesReference } | undefined;

function referenceFor(name: string): ValuesReference | undefined {
  const folder = chartForValues(name)?.folder;
  if (folder === undefined) return undefined;
  const reference = valuesReference(folder, treeOf(useWorkspace.getState().workspace.files));
  if (reference) last = { folder, reference };
  return last?.folder === folder ? last.reference : undefined;
}

export function completeInValues(name: string, place: CursorPlace) {
  const reference = referenceFor(name);
  return reference ? completeValuesOf(place, reference, builtInSchema) : [];
}

function describeReach({ objects, idle }: KeyReach): string {
  const names = objects.map(identityOf).map(({ kind, name }) => `${kind} ${name}`);
  const lines = names.slice(0, MOST_OBJECTS).map((name) => `- ${escapeMarkdown(name)}`);
  if (names.length > MOST_OBJECTS) lines.push(`- and ${names.length - MOST_OBJECTS} more`);
  const makes = idle.length > 1 ? 'make' : 'makes';
  return [
    names.length > 0 && `**Affects ${count(names.length, 'object')}**\n\n${lines.join('\n')}`,
    idle.length > 0 && escapeMarkdown(`Read by ${someOf(idle)}, which ${makes} nothing now.`),
    names.length + idle.length === 0 && 'No template reads it with the current values.',
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** A key's field and default, and in Markdown, what it does to the release. */
export async function explainKey(file: string, key: Path) {
  const reference = referenceFor(file);
  const report = chartForValues(file)?.report;
  const target = report?.build === 'failed' ? undefined : report?.target;
  const reach =
    target && (await runQuery('keyReach', { target, file, key }).catch(() => undefined));
  const field = reference && fieldAt(valuesShape(reference, builtInSchema), key);
  const known = reference?.describe(key);
  return {
    // Within a part of a pod, the chart's own words go before those of Kubernetes.
    field: field && { ...field, description: known?.description || field.description },
    byDefault: known?.default ?? undefined,
    reach: reach && describeReach(reach),
  };
}
