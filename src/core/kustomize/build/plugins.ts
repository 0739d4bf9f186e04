import { own } from '../../base/json.ts';
import { didYouMean, nearest, quoted } from '../../base/wording.ts';
import { decode } from '../read/decode.ts';
import { child, type Traced } from '../trace/traced.ts';
import { cannotHave, fail } from './fault.ts';
import type { Layer } from './layer.ts';
import type { Configured, Resource } from './resource.ts';

export function configuredBy({ home, id: { kind, name, namespace } }: Resource): Configured {
  return { file: home.document.file, kind, name, namespace };
}

/** Runs the built-in generator or transformer that an object configures. No other is ever run. */
export function runPlugin<T>(
  builtIn: Readonly<Record<string, (layer: Layer, settings: Traced) => T>>,
  noun: string,
  layer: Layer,
  { id, body }: Resource,
): T {
  const { by } = child(body, 'kind');
  if (id.group !== '' || id.version !== 'builtin')
    cannotHave(
      by,
      `${id.kind} is a plugin, and none is run. To have its work checked, check the output of kustomize.`,
    );
  const run = own(builtIn, id.kind);
  if (run) return run(layer, decode(body, id.kind));
  const meant = nearest(id.kind, Object.keys(builtIn));
  return fail(by, `kustomize has no built-in ${noun} ${quoted(id.kind)}.${didYouMean(meant)}`);
}
