import { memoByObject } from '../base/memo.ts';
import type { Build } from '../render/object.ts';

/** The Flux Kustomizations and HelmReleases and Argo CD Applications among a target's objects. */
export const definersIn = memoByObject(({ objects }: Build) =>
  objects.filter(
    ({ identity: { apiVersion, kind } }) =>
      (kind === 'Kustomization' && apiVersion.startsWith('kustomize.toolkit.fluxcd.io/')) ||
      (kind === 'HelmRelease' && apiVersion.startsWith('helm.toolkit.fluxcd.io/')) ||
      (kind === 'Application' && apiVersion.startsWith('argoproj.io/')),
  ),
);
