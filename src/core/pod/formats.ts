// Formats that several parts of a pod have.
import type { Format } from '../base/formats.ts';
import { HERE, type Rule } from '../rules/cursor.ts';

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

export const unpadded: Format = (text) =>
  /^\p{White_Space}|\p{White_Space}$/u.test(text)
    ? 'Remove the white space around this.'
    : undefined;

/** For the items of a list: `at.each('hostnames', hasFormat, dnsSubdomain)`. */
export const hasFormat: Rule<string, Format> = (text, at, format) => at.check(HERE, text, format);
