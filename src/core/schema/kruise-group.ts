const KRUISE_GROUP = 'apps.kruise.io';
export const KRUISE_ALPHA = `${KRUISE_GROUP}/v1alpha1`;
export const KRUISE_BETA = `${KRUISE_GROUP}/v1beta1`;

/** Where a UnitedDeployment lists its subsets. */
export const SUBSETS = ['spec', 'topology', 'subsets'];

/** Two of OpenKruise's kinds have the names of Kubernetes' own, so `kind` alone does not tell. */
export const isKruise = ({ apiVersion }: { apiVersion?: unknown }) =>
  typeof apiVersion === 'string' && apiVersion.startsWith(`${KRUISE_GROUP}/`);
