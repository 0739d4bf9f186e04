import type { Identity } from '../schema/identity.ts';

export const nameOfTarget = (id: string) => id || 'plain files';

export const titleOf = ({ kind, namespace, name }: Identity) =>
  `${kind} ${namespace && `${namespace}/`}${name}`;
