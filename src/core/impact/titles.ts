import type { Identity } from '../schema/identity.ts';
import type { RequestChange } from './impact.ts';

export const nameOfTarget = (id: string) =>
  id === '.' ? 'the top folder' : id || 'the plain files';

export const titleOf = ({ kind, namespace, name }: Identity) =>
  `${kind} ${namespace && `${namespace}/`}${name}`;

export const resourceOf = ({ resource, when }: RequestChange) =>
  when === 'always' ? resource : `${resource} ${when}`;
