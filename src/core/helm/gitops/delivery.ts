// How Flux and Argo CD give a chart its values.
import { textOfBase64 } from '../../base/base64.ts';
import { itemPathsAt, stringAt, valueAt } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { quoted } from '../../base/wording.ts';
import type { ObjectAddress, SourceFinding, Target } from '../../render/renderer.ts';
import { findingIn } from '../../render/source-findings.ts';
import type { FileTree } from '../../render/tree.ts';
import { isEncrypted } from '../../yaml/encrypted.ts';
import type { ReleaseSpec } from '../release/release.ts';
import { merged } from '../values/coalesce.ts';
import type { ValuesLayer } from '../values/layer.ts';
import type { Holder } from './holder.ts';
import { mapLayer, parameterLayer, rangeAt, textLayer } from './inline.ts';

type Delivered = Pick<ReleaseSpec, 'values' | 'defaults' | 'gaps'>;

export interface Delivery {
  definer: Holder;
  definedBy: NonNullable<Target['definedBy']>;
  /** The values files that it names. */
  files: readonly ValuesLayer[];
  tree: FileTree;
  find(address: ObjectAddress): Holder | undefined;
}

const gapAt = (definer: Holder, path: Path, message: string) =>
  findingIn(rangeAt(definer, path), 'unchecked', 'ValuesNotHere', message);

function byArgo({ definer, definedBy: { source }, files, tree }: Delivery): Delivered {
  const helm = [
    ...(source === undefined ? ['spec', 'source'] : ['spec', 'sources', source]),
    'helm',
  ];
  const at = (...path: Path) => valueAt(definer.value, [...helm, ...path]);
  const values = [...files];
  if (at('valuesObject') == null && at('values'))
    values.push(textLayer(definer, [...helm, 'values'], tree));
  else if (at('valuesObject') != null || files.length === 0)
    values.push(mapLayer(definer, [...helm, 'valuesObject'], helm.length - 1));
  for (const item of itemPathsAt(definer.value, [...helm, 'parameters'])) {
    const [name = '', text = ''] = ['name', 'value'].map((key) =>
      stringAt(definer.value, [...item, key]),
    );
    const isString = valueAt(definer.value, [...item, 'forceString']) === true;
    values.push(
      parameterLayer(definer, { name, text, isString, field: [...item, 'value'] }, merged(values)),
    );
  }
  const gaps = at('fileParameters')
    ? [
        gapAt(
          definer,
          [...helm, 'fileParameters'],
          'These values are not read, so the release is not checked with them.',
        ),
      ]
    : [];
  return { values, gaps };
}

/** The text under a key of a ConfigMap or Secret, and its field. */
function entryOf({ value }: Holder, key: string): { field: Path; text: string } | undefined {
  const field = [
    ['stringData', key],
    ['data', key],
  ].find((path) => stringAt(value, path) !== undefined);
  if (!field || isEncrypted(value)) return undefined;
  const written = stringAt(value, field) ?? '';
  const text = value.kind === 'Secret' && field[0] === 'data' ? textOfBase64(written) : written;
  return text === undefined ? undefined : { field, text };
}

function byFlux(delivery: Delivery): Delivered {
  const { definer, definedBy, files, tree } = delivery;
  const values: ValuesLayer[] = [];
  const gaps: SourceFinding[] = [];
  for (const item of itemPathsAt(definer.value, ['spec', 'valuesFrom'])) {
    const [kind, name = '', key = 'values.yaml', targetPath] = [
      'kind',
      'name',
      'valuesKey',
      'targetPath',
    ].map((field) => stringAt(definer.value, [...item, field]));
    const address = definedBy.variables?.find((one) => one.kind === kind && one.name === name);
    const holder = address && delivery.find(address);
    const entry = holder && entryOf(holder, key);
    if (holder && entry) {
      const layer = targetPath
        ? parameterLayer(holder, { name: targetPath, ...entry }, merged(values))
        : textLayer(holder, entry.field, tree, entry.text);
      values.push({ ...layer, edit: undefined });
    } else if (valueAt(definer.value, [...item, 'optional']) !== true) {
      gaps.push(
        gapAt(
          definer,
          [...item, 'name'],
          `The release is not checked with these values. Open the ${kind} ${quoted(name)}, with ${key} unencrypted.`,
        ),
      );
    }
  }
  if (valueAt(definer.value, ['spec', 'postRenderers'])) {
    gaps.push(
      gapAt(
        definer,
        ['spec', 'postRenderers'],
        'The objects are checked as Helm makes them, without these changes.',
      ),
    );
  }
  // Flux packs its values files into the chart, in place of values.yaml.
  return {
    values: [...values, mapLayer(definer, ['spec', 'values'], 1)],
    defaults: files.length > 0 ? files : undefined,
    gaps,
  };
}

/** Throws a `ChartFault` if some values cannot be read. */
export const deliveredValues = (delivery: Delivery) =>
  delivery.definedBy.kind === 'HelmRelease' ? byFlux(delivery) : byArgo(delivery);
