import type { NodeInputs } from '../core/admission/static-pods/node.ts';
import { isObject, stringAt } from '../core/base/json.ts';
import { previewStaticPod } from '../core/pipeline/static-pods.ts';
import { readDocument } from '../core/yaml/read.ts';
import { stringify } from '../core/yaml/write.ts';
import { declarationOf, type ObjectId, objectId, PLAIN } from '../core/render/object.ts';
import { fileNamed } from '../persist/workspace.ts';
import type { QueryContext } from './queries.ts';

export interface StaticPodRequest {
  id: ObjectId;
  node: NodeInputs;
}

/** Previews an object as if it had a file or a URL to itself. A PodList stays whole. */
export async function staticPodView(context: QueryContext, { id, node }: StaticPodRequest) {
  const { workspace } = context;
  const declared = declarationOf(id);
  const object = await context.documentOf(id);
  const file = fileNamed(workspace, object?.file);
  const document = object && file ? file.text.slice(object.range.start, object.range.end) : '';
  const root = readDocument(document).roots[0]?.node.value;
  const isPodList = isObject(root) && root.kind === 'PodList';
  const isListed = object?.target || (isObject(root) && root.kind === 'List');
  const text = isListed && object?.written ? stringify(object.written) : document;

  const { version, gates } = workspace.settings;
  const preview = await previewStaticPod(text, { ...node, version, gates });
  const shown = isPodList ? declared.item : 0;
  const [pod, mirror] = [preview.pods[shown], preview.mirrors[shown]];
  return {
    id,
    outcome: preview.outcome,
    names: preview.names,
    findings: preview.findings.map(({ source, message, field, path, range, item }) => ({
      source,
      message,
      field,
      place: isListed
        ? { id, path }
        : {
            id: isPodList ? objectId(PLAIN.id, { ...declared, item }) : id,
            path,
            at: { ...declared, range },
          },
    })),
    pod: pod &&
      mirror && {
        uid: stringAt(pod, ['metadata', 'uid']),
        isUidGiven: Boolean(stringAt(object?.written, ['metadata', 'uid'])),
        text: stringify(pod, { sortKeys: true }),
        mirrorText: stringify(mirror, { sortKeys: true }),
      },
  };
}
