import { itemsAt, type JsonObject, mapOf, stringOf } from '../../base/json.ts';
import type { Applier } from '../applier.ts';
import { type FieldSet, readFieldSet } from './field-set.ts';

/** An entry of `managedFields`. */
export interface Manager {
  name: string;
  /** It got its fields by server-side apply, and not by a create, update or patch. */
  hasApplied: boolean;
  subresource: string;
  fields: FieldSet;
}

export function managersOf(object: JsonObject): Manager[] {
  return itemsAt(object, ['metadata', 'managedFields']).map((entry) => {
    const { manager, operation, subresource, fieldsV1 } = mapOf(entry);
    return {
      name: stringOf(manager),
      hasApplied: operation === 'Apply',
      subresource: stringOf(subresource),
      fields: readFieldSet(fieldsV1),
    };
  });
}

/** How a program uses server-side apply. */
export interface Habits {
  title: string;
  /** Its name in `managedFields`. */
  manager: string;
  /** It takes a field that another manager owns, where others are refused. */
  forces: boolean;
  /** The managers whose fields it makes its own before it applies. */
  adopts?: RegExp;
  /** The labels and annotations that it adds to every object. */
  stamps?: RegExp;
}

const HELM_STAMPS =
  /^(app\.kubernetes\.io\/managed-by$|meta\.helm\.sh\/|helm\.toolkit\.fluxcd\.io\/)/;

const ARGO: Habits = {
  title: 'Argo CD',
  manager: 'argocd-controller',
  forces: true,
  adopts: /^(argocd-controller|kubectl-client-side-apply)$/,
  stamps: /^argocd\.argoproj\.io\/(tracking|installation)-id$/,
};

export const HABITS: Readonly<Record<Applier, Habits>> = {
  kubectl: { title: 'kubectl', manager: 'kubectl', forces: false },
  helm: { title: 'Helm', manager: 'helm', forces: false, adopts: /^helm$/, stamps: HELM_STAMPS },
  flux: {
    title: 'Flux',
    manager: 'kustomize-controller',
    forces: true,
    adopts: /^(kubectl|before-first-apply$|kustomize-controller$)/,
    stamps: /^kustomize\.toolkit\.fluxcd\.io\/(name|namespace)$/,
  },
  'flux-helm': {
    title: 'Flux',
    manager: 'helm-controller',
    forces: true,
    adopts: /^helm-controller$/,
    stamps: HELM_STAMPS,
  },
  argo: ARGO,
  'argo-server-side': ARGO,
};
