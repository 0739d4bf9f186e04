import { toBase64 } from '@exodus/bytes/base64.js';
import { textToBase64 } from '../../base/base64.ts';
import { NOTHING } from '../../base/collections.ts';
import { fail } from '../build/fault.ts';
import type { Layer } from '../build/layer.ts';
import { ANNOTATIONS, LABELS, NAME, NAMESPACE, withTextMap } from '../build/metadata.ts';
import { doubting, type Resource } from '../build/resource.ts';
import { child, descend, fields, flagIn, made, mapMadeOf, setAt, textIn } from '../trace/traced.ts';
import type { Traced } from '../trace/traced.ts';
import { type Pair, pairsOf } from './pairs.ts';

const LINE_LENGTH = 70;
const LINE = new RegExp(`.{1,${LINE_LENGTH}}`, 'g');

/** kustomize breaks long base64 into lines, and the hash takes in the breaks. */
function wrappedBase64(content: string | Uint8Array): string {
  const text = typeof content === 'string' ? textToBase64(content) : toBase64(content);
  return text.length < LINE_LENGTH ? text : text.replace(LINE, '$&\n');
}

/** How SOPS begins each value that it encrypts. */
export const CIPHERTEXT = 'ENC[AES256_GCM,';

const isEncrypted = ({ content }: Pair) =>
  typeof content === 'string' && content.includes(CIPHERTEXT);

function withData(start: Traced, kind: string, pairs: Pair[]): Traced {
  const isPlain = ({ content }: Pair) => kind === 'ConfigMap' && typeof content === 'string';
  const entry = (pair: Pair) =>
    [
      pair.key,
      made(isPlain(pair) ? String(pair.content) : wrappedBase64(pair.content), pair.by),
    ] as const;
  const maps =
    kind === 'Secret'
      ? { data: pairs }
      : { data: pairs.filter(isPlain), binaryData: pairs.filter((pair) => !isPlain(pair)) };
  return Object.entries(maps)
    .filter(([, some]) => some.length > 0 || kind === 'Secret')
    .reduce((body, [key, some]) => setAt(body, [key], mapMadeOf(start.by, some.map(entry))), start);
}

/** A ConfigMap or Secret. `shared` is the kustomization's `generatorOptions`; a plugin has none. */
export function generateData(
  layer: Layer,
  kind: 'ConfigMap' | 'Secret',
  generator: Traced,
  shared?: Traced,
): Resource {
  const { by } = generator;
  const named = (key: string) =>
    textIn(generator, key) ? child(generator, key) : descend(generator, ['metadata', key]);
  const [name, namespace] = [named('name'), named('namespace')];
  if (!name.value) fail(by, 'This generator needs a name.');
  const options = [...(shared ? [shared] : []), child(generator, 'options')];
  const option = (key: string) => options.findLast((one) => flagIn(one, key));
  const pairs = pairsOf(layer, generator, shared !== undefined);

  let body = setAt(made({ apiVersion: 'v1', kind, metadata: {} }, by), NAME, name);
  if (namespace.value) body = setAt(body, NAMESPACE, namespace);
  for (const path of [LABELS, ANNOTATIONS])
    body = withTextMap(
      body,
      path,
      options.flatMap((one) => textPairs(child(one, path[1] ?? ''))),
    );
  if (kind === 'Secret')
    body = setAt(body, ['type'], made(textIn(generator, 'type') || 'Opaque', by.at('type')));
  const frozen = option('immutable');
  if (frozen) body = setAt(body, ['immutable'], child(frozen, 'immutable'));
  body = withData(body, kind, pairs);

  const resource = layer.resourceOf({ body, flaws: NOTHING }, by.path.join());
  const generated = { ...resource, generator, needsHash: !option('disableNameSuffixHash') };
  if (!pairs.some(isEncrypted)) return generated;
  return doubting(
    generated,
    'This is made from a file that is encrypted with SOPS, so its data is not known.',
    ['data'],
  );
}

/** The entries of a map of strings, in which Go reads null as empty. */
export const textPairs = (map: Traced): [string, Traced][] =>
  fields(map).map(([key, text]) => [key, text.value === null ? made('', text.by) : text]);
