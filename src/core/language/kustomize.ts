import { kustomizeSchema } from '../kustomize/read/shapes.ts';
import type { Surroundings } from './complete.ts';
import { type KustomizeFolder, namesInKustomization, namesInPatch } from './kustomization-names.ts';
import { KUSTOMIZATION_SHAPE } from './kustomization-shape.ts';

export function aroundKustomization(here: KustomizeFolder): Surroundings {
  return {
    schema: kustomizeSchema,
    root: KUSTOMIZATION_SHAPE,
    names: (settings, path) => namesInKustomization(here, settings, path),
  };
}

/** A patch is completed as an object of its kind is, with the names of what it patches first. */
export function aroundPatch(here: KustomizeFolder, around: Surroundings): Surroundings {
  return {
    schema: around.schema,
    names: (patch, path, root) => [
      ...namesInPatch(here, patch, path),
      ...around.names(patch, path, root),
    ],
  };
}
