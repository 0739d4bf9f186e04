import { DocumentCache } from '../../render/documents.ts';
import type { Build, TargetObject } from '../../render/object.ts';
import { renderPlain } from '../../render/plain.ts';
import type { ObjectAddress, RenderedObject, Target } from '../../render/renderer.ts';
import { routeWritten } from '../../render/routing.ts';
import type { FileTree } from '../../render/tree.ts';

/** An object that holds values: a HelmRelease, an Application, a ConfigMap or a Secret. */
export type Holder = Pick<RenderedObject, 'value' | 'home' | 'locate' | 'route'>;

function holderOf(object: TargetObject): Holder {
  const { value = {}, home } = object;
  return {
    value,
    home,
    locate: (path, onKey) => object.locate(path, onKey),
    route: (intents, options) =>
      object.route?.(intents, options) ??
      routeWritten(object, intents, { shared: options?.shared }),
  };
}

/** Finds objects as the cluster receives them, and notes in `watches` what they are made from. */
export function holderFinder(
  tree: FileTree,
  watches: Set<string>,
  buildOuter?: (target: Target) => Build | undefined,
) {
  return ({ file, kind, name, namespace, within }: ObjectAddress): Holder | undefined => {
    const source = tree.read(file);
    const build = within
      ? buildOuter?.(within)
      : source && renderPlain(new DocumentCache(), [source]);
    for (const read of [file, ...(build?.reads ?? []), ...(build?.watches ?? [])])
      watches.add(read);
    const found = build?.objects.find(
      ({ home, identity }) =>
        home.file === file &&
        identity.kind === kind &&
        identity.name === name &&
        identity.namespace === namespace,
    );
    return found?.value && holderOf(found);
  };
}
