import { isObject } from '../../base/json.ts';
import { BuildFault, fail, NO_MATCH, orFault } from '../build/fault.ts';
import { describe, identify, sameId } from '../build/identity.ts';
import type { Layer } from '../build/layer.ts';
import { NAME } from '../build/metadata.ts';
import type { Resource } from '../build/resource.ts';
import { select } from '../build/select.ts';
import { adviseIdlePatch, explainMiss } from '../advice/idle.ts';
import { inlineYaml, isInline, type Manifest, type YamlText } from '../read/documents.ts';
import { child, descend, isAbsent, items, textIn, type Traced } from '../trace/traced.ts';
import { jsonPatch, mergePatch } from './apply.ts';

/** The text of a patch, which is in a file or under `inlineKey`. */
function textOfPatch(layer: Layer, listing: Traced, inlineKey: string): YamlText {
  const inline = textIn(listing, inlineKey).trim();
  if (Boolean(inline) === Boolean(textIn(listing, 'path')))
    fail(
      listing.by,
      `A patch needs either a path or its text under ${inlineKey}${inline ? ', not both' : ''}.`,
    );
  if (!inline) return layer.loader.file(child(listing, 'path'));
  return inlineYaml(child(listing, inlineKey));
}

function operationsIn(layer: Layer, yaml: YamlText): Traced | undefined {
  const list = layer.session.memory.reader.settings(yaml, 'patch', layer.folder);
  if (!list || !Array.isArray(list.value)) return undefined;
  const odd = items(list).find(({ value }) => value !== null && !isObject(value));
  if (odd) fail(odd.by, 'Each item of a JSON patch is a map with op and path.');
  const isJson = yaml.host ? yaml.text.trimStart().startsWith('[') : yaml.text.startsWith('[');
  try {
    if (isJson) JSON.parse(yaml.text);
  } catch {
    fail(
      list.by,
      'A patch that starts with [ must be strict JSON. Quote all its keys and text, or use dashes.',
    );
  }
  return list;
}

/** Matches `GetById`: a patch without a target names its object by any name that it has had. */
function targetOf(layer: Layer, { body }: Manifest): Resource {
  const id = identify(body.value, layer.session.schema?.clusterKinds);
  const [found, other] = layer.stock.everCalled((known) => sameId(known, id));
  if (other)
    fail(
      descend(body, NAME).by,
      `More than one object has been called ${describe(id)}. Give the patch a target.`,
    );
  if (found) return found;
  const { at, message, fixes } = explainMiss(layer.stock.resources, id, body);
  return fail(at, message, { reason: NO_MATCH, fixes });
}

function mergeByName(
  layer: Layer,
  listing: Traced,
  patches: Manifest[],
  isSelected: boolean,
): void {
  for (const patch of patches)
    layer.stock.attempt(() =>
      mergePatch(layer, [targetOf(layer, patch)], listing, patch, isSelected),
    );
}

function selected(layer: Layer, listing: Traced): Resource[] {
  const target = child(listing, 'target');
  if (isAbsent(target))
    fail(listing.by, 'A JSON patch needs a target, with the kind and name of its object.');
  const targets = select(layer.stock.resources, target);
  if (targets.length === 0) adviseIdlePatch(layer, target);
  return targets;
}

/** An entry of `patches`. Matches `PatchTransformer`. */
export function applyPatch(layer: Layer, listing: Traced): void {
  const written = textOfPatch(layer, listing, 'patch');
  // kustomize trims an inline patch, which takes the last line break from a block scalar in it.
  const yaml = written.host ? { ...written, text: written.text.trimEnd() } : written;
  const patches = orFault(() => layer.manifests(yaml, 'patch'));
  if (patches instanceof BuildFault) {
    const operations = operationsIn(layer, yaml);
    if (!operations) throw patches;
    return jsonPatch(layer, selected(layer, listing), listing, operations, true);
  }
  const [patch, second] = patches;
  if (isAbsent(child(listing, 'target'))) return mergeByName(layer, listing, patches, false);
  if (second)
    fail(
      second.body.by,
      'A patch with a target holds one document. Move this one to a patch of its own.',
    );
  if (patch) mergePatch(layer, selected(layer, listing), listing, patch, true);
}

/** An entry of `patchesJson6902`, whose text a transformer's file has under another key. */
export function applyOldJsonPatch(layer: Layer, listing: Traced, inlineKey: string): void {
  if (!textIn(child(listing, 'target'), 'name'))
    fail(child(listing, 'target').by, 'This patch needs a target with a name.');
  const operations = operationsIn(layer, textOfPatch(layer, listing, inlineKey));
  if (!operations || items(operations).length === 0)
    fail(listing.by, 'This patch must be a list of operations, each with op and path.');
  jsonPatch(layer, selected(layer, listing), listing, operations, false);
}

/** The entries of `patchesStrategicMerge`, each a path or a patch. */
export function applyOldMergePatches(
  layer: Layer,
  list: Traced,
  listings: readonly Traced[],
): void {
  let isEmpty = true;
  for (const listing of listings) {
    const fault = layer.stock.attempt(() => {
      const patches = layer.manifests(
        isInline(listing) ? inlineYaml(listing) : layer.loader.file(listing),
        'patch',
      );
      isEmpty &&= patches.length === 0;
      mergeByName(layer, listing, patches, true);
    });
    layer.doubtAfter(fault);
    isEmpty &&= !fault;
  }
  if (isEmpty) fail(list.by, 'These patches are all empty, which kustomize refuses. Remove them.');
}
