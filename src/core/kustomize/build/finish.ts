import { NOTHING, sum } from '../../base/collections.ts';
import { checkWorkspaceSize } from '../../base/bytes.ts';
import { keysOf, valueAt } from '../../base/json.ts';
import { startsWith } from '../../base/path.ts';
import { addHashes } from '../generate/hash.ts';
import { child, descend, fields, made, setAt, type Traced } from '../trace/traced.ts';
import { fixNameReferences } from '../transform/references.ts';
import { resolveVars } from '../transform/vars.ts';
import { withBuildMetadata } from './build-metadata.ts';
import { fail } from './fault.ts';
import { scalarText } from './identity.ts';
import type { Layer } from './layer.ts';
import { annotationOf, ANNOTATIONS, checkKey, LABELS, NAME, withTextMap } from './metadata.ts';
import { sorted } from './order.ts';
import { type Resource, withBody } from './resource.ts';

/** kustomize uses these annotations itself, and removes them whoever wrote them. */
const INTERNAL =
  /^(?:(?:internal\.)?config\.kubernetes\.io\/(?:path|index)|config\.k8s\.io\/id|internal\.config\.kubernetes\.io\/(?:id|seqindent)|config\.kubernetes\.io\/origin|alpha\.config\.kubernetes\.io\/transformations)$/;

function tidied(body: Traced): Traced {
  const annotations = valueAt(body.value, ANNOTATIONS);
  if (annotations === undefined) return body;
  const internal = keysOf(annotations).filter((key) => INTERNAL.test(key));
  const text = withTextMap(body, ANNOTATIONS);
  return internal.reduce(
    (rest, key) =>
      withTextMap(setAt(rest, [...ANNOTATIONS, key], made(undefined, body.by)), ANNOTATIONS),
    text,
  );
}

function isLocal({ body }: Resource): boolean {
  const local = annotationOf(body, 'config.kubernetes.io/local-config');
  return local !== undefined && scalarText(local) !== 'false';
}

function checkWritable({ body, id, flaws, generator }: Resource): void {
  for (const path of generator ? [ANNOTATIONS, LABELS, ['data'], ['binaryData']] : [ANNOTATIONS])
    for (const [key, { by }] of fields(descend(body, path))) checkKey(key, by);
  if (!id.kind) fail(child(body, 'kind').by, 'This leaves the object without a kind.');
  if (!id.name && !id.kind.endsWith('List'))
    fail(descend(body, NAME).by, 'This leaves the object without a name.');
  for (const { path, at, message } of flaws)
    if (!startsWith(path, ANNOTATIONS) && valueAt(body.value, path) !== undefined)
      fail(at, message);
}

/** What waits until every kustomization has had its turn. Matches `Kustomizer.Run`. */
export function finish(layer: Layer): void {
  const { stock, settings } = layer;
  addHashes(layer);
  fixNameReferences(layer);
  resolveVars(layer);
  const kept = stock.resources.filter((resource) => !isLocal(resource));
  stock.resources = [];
  for (const resource of kept) {
    stock.attempt(() => checkWritable(resource));
    const body = withBuildMetadata(layer, resource, tidied(resource.body));
    stock.add(withBody({ ...resource, twins: NOTHING }, body), descend(body, NAME).by);
  }
  // A base that is included under many prefixes is in memory once, but in the output each time.
  checkWorkspaceSize(
    sum(kept, ({ home }) => (home.path.length > 0 ? 0 : home.document.text.length)),
  );
  stock.attempt(() => (stock.resources = sorted(stock.resources, child(settings, 'sortOptions'))));
}
