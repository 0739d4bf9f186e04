import { useEffect, useState } from 'react';
import type { JsonObject } from '../core/base/json.ts';
import type { StructShape } from '../core/schema/shape.ts';
import type { KindId } from '../core/schema/table.ts';
import { readDocument } from '../core/yaml/read.ts';
import { documentText } from '../persist/documents.ts';
import { useAnalysis } from './analysis.ts';

let objectsByText = new Map<string, JsonObject[]>();

/** The definitions that mention a kind. They are large, so others are not read, and these only once. */
function definitionsOf(kind: string): JsonObject[] {
  const { workspace, reports } = useAnalysis.getState();
  const earlier = objectsByText;
  const read = new Map<string, JsonObject[]>();
  const definitions = [...reports.values()].flat().flatMap((report) => {
    const text =
      report.kind === 'CustomResourceDefinition' && documentText(workspace, report.ref)?.text;
    if (!text || !text.includes(kind)) return [];
    const objects =
      read.get(text) ??
      earlier.get(text) ??
      readDocument(structuredClone(text)).objects.map(({ value }) => value);
    read.set(text, objects);
    return objects.slice(report.ref.item, report.ref.item + 1);
  });
  objectsByText = read;
  return definitions;
}

/** The shape that the workspace's definitions give a kind, for forms, completion and hover. */
export async function customShapeOf(id: KindId): Promise<StructShape | undefined> {
  const definitions = id.kind ? definitionsOf(id.kind) : [];
  if (definitions.length === 0) return undefined;
  const { customKindSchema } = await import('../core/custom/shape.ts');
  return customKindSchema(definitions, id)?.shape;
}

/** Follows the workspace. Pass no kind where there is nothing to look for. */
export function useCustomShape(apiVersion: string, kind: string | undefined) {
  const workspace = useAnalysis((state) => kind && state.workspace);
  const [found, setFound] = useState<KindId & { shape?: StructShape }>();
  useEffect(() => {
    if (!kind) return;
    let wanted = true;
    const keep = (shape?: StructShape) => {
      if (wanted) setFound((last) => (last?.shape === shape ? last : { apiVersion, kind, shape }));
    };
    // If the code cannot be loaded, the form goes by what is written.
    customShapeOf({ apiVersion, kind }).then(keep, () => keep());
    return () => {
      wanted = false;
    };
  }, [apiVersion, kind, workspace]);
  return found?.apiVersion === apiVersion && found.kind === kind ? found.shape : undefined;
}
