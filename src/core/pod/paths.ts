import type { Format } from '../base/formats.ts';

/** Matches validatePathNoBacksteps. */
export const noBacksteps: Format = (path) =>
  /(?:^|\/)\.\.(?:\/|$)/.test(path) ? 'A path cannot contain “..” as a step.' : undefined;

/** Matches validateLocalDescendingPath. */
export const relativePath: Format = (path) =>
  path.startsWith('/') ? 'Use a relative path, with no slash at the start.' : noBacksteps(path);

/** The path of a file in a volume that the kubelet fills. Matches ValidateLocalNonReservedPath. */
export const projectedPath: Format = (path) =>
  relativePath(path) ??
  (path.startsWith('..') ? 'Names that start with “..” are reserved. Use another.' : undefined);
