import { keysOf, own, mapOf } from '../../base/json.ts';
import { baseNameOf } from '../../render/paths.ts';
import { startOf } from '../../render/source-findings.ts';
import type { FileRange, FileTree } from '../../render/tree.ts';
import { fail } from '../build/fault.ts';
import type { Spot } from '../trace/spot.ts';
import { child, listIn, textIn, type Traced } from '../trace/traced.ts';
import { decode } from './decode.ts';
import type { DocumentReader } from './documents.ts';
import { kustomizationsIn, requireWithin } from './loader.ts';

const API_VERSIONS: Readonly<Record<string, string>> = {
  Kustomization: 'kustomize.config.k8s.io/v1beta1',
  Component: 'kustomize.config.k8s.io/v1alpha1',
};

/** These join another field before kustomize looks for any, so they count only with an item. */
const OLD_LISTS = ['bases', 'imageTags', 'helmChartInflationGenerator'];

function setsAnything(settings: Traced): boolean {
  return keysOf(settings.value).some((key) => {
    const value = mapOf(settings.value)[key];
    if (OLD_LISTS.includes(key)) return listIn(settings, key).length > 0;
    return key !== 'kind' && key !== 'apiVersion' && value !== null && value !== '';
  });
}

/** Matches `KustTarget.Load`. `mention` is where a missing one is reported. */
export function readKustomization(
  reader: DocumentReader,
  tree: FileTree,
  folder: string,
  mention: Spot | FileRange,
): Traced {
  const [file, other] = kustomizationsIn(tree, folder);
  if (!file) fail(mention, 'This folder has no kustomization.yaml. Add one, or list its files.');
  if (other)
    fail(startOf(other.name), `This folder also has ${baseNameOf(file.name)}. Keep only one.`);
  requireWithin(tree, file.name, folder, startOf(file.name));
  const written = reader.settings(file, '', folder);
  const settings =
    written && decode(written, 'Kustomization', { knownFields: true, exactTypes: true });
  if (!settings || !setsAnything(settings))
    fail(
      settings?.by ?? startOf(file.name),
      'kustomize refuses an empty kustomization. List its resources.',
    );
  const kind = textIn(settings, 'kind') || 'Kustomization';
  const apiVersion = own(API_VERSIONS, kind);
  if (!apiVersion) fail(child(settings, 'kind').by, 'The kind must be Kustomization or Component.');
  if ((textIn(settings, 'apiVersion') || apiVersion) !== apiVersion)
    fail(child(settings, 'apiVersion').by, `The apiVersion of a ${kind} is ${apiVersion}.`);
  return settings;
}
