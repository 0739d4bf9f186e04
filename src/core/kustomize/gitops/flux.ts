import { textOfBase64 } from '../../base/base64.ts';
import { valueAt } from '../../base/json.ts';
import type { FileTree } from '../../render/tree.ts';
import { isEncrypted } from '../../yaml/encrypted.ts';
import type { Layer } from '../build/layer.ts';
import { ANNOTATIONS, LABELS, withTextMap } from '../build/metadata.ts';
import { withBody } from '../build/resource.ts';
import { CIPHERTEXT } from '../generate/data.ts';
import { textOf } from '../trace/spelling.ts';
import { child, descend, fields, isAbsent, made, textIn, type Traced } from '../trace/traced.ts';
import { manifestsUnder } from './folders.ts';
import type { Delivery } from './settings.ts';
import { substitute } from './substitute.ts';

export function fluxDelivery(kustomization: Traced, tree: FileTree, folder: string): Delivery {
  const spec = child(kustomization, 'spec');
  const named = ['namePrefix', 'nameSuffix', 'components', 'patches', 'images', 'buildMetadata'];
  const scan = {
    recurses: true,
    buildsFolders: true,
    takes: (path: string) => /\.ya?ml$/.test(path),
  };
  return {
    overlay: spec,
    path: child(spec, 'path').by,
    isRestricted: false,
    listFolder: () => manifestsUnder(tree, folder, scan),
    fields: {
      namespace: child(spec, 'targetNamespace'),
      ...Object.fromEntries(named.map((key) => [key, child(spec, key)])),
    },
  };
}

/** The variables of a ConfigMap or Secret. One that is encrypted is there, but has no value. */
function variablesIn(source: Traced): [string, Traced][] {
  const isSecret = textIn(source, 'kind') === 'Secret';
  const read = (key: string, decodes: boolean) =>
    fields(child(source, key)).map(([name, field]): [string, Traced] => {
      const text = decodes ? textOfBase64(textOf(field)) : textOf(field);
      const isHidden = text?.includes(CIPHERTEXT) || (decodes && isEncrypted(source.value));
      return [
        name,
        isHidden ? made(undefined, field.by) : text === field.value ? field : made(text, field.by),
      ];
    });
  return [...read('data', isSecret), ...(isSecret ? read('stringData', false) : [])];
}

/** What Flux does once kustomize is done. `sources` are those under `substituteFrom`, weakest first. */
export function afterFlux(layer: Layer, spec: Traced, sources: readonly Traced[]): void {
  const postBuild = child(spec, 'postBuild');
  const variables = new Map([
    ...sources.flatMap(variablesIn),
    ...fields(child(postBuild, 'substitute')),
  ]);
  const optsOut = (body: Traced) =>
    [LABELS, ANNOTATIONS].some(
      (path) =>
        valueAt(body.value, [...path, 'kustomize.toolkit.fluxcd.io/substitute']) === 'disabled',
    );
  layer.change((resource) => {
    const next =
      isAbsent(postBuild) || optsOut(resource.body)
        ? resource
        : substitute(layer, resource, variables);
    const body = [LABELS, ANNOTATIONS].reduce((rest, path) => {
      const common = fields(descend(spec, ['commonMetadata', path[1] ?? '']));
      return common.length > 0 ? withTextMap(rest, path, common) : rest;
    }, next.body);
    return withBody(next, body);
  });
}
