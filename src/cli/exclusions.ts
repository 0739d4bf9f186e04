import { folderOf, isWithin } from '../core/render/paths.ts';
import { type Exclusion, matcherOf } from '../core/targets/exclude.ts';
import { fullName, isFolder, type IsExcluded, STANDARD_INPUT } from './inputs.ts';

/** `globs` count from the current folder, and from the folder of each path that is outside it. */
export function excluder(
  globs: readonly string[],
  paths: readonly string[],
  ofSettings: Exclusion | undefined,
): IsExcluded {
  const here = fullName('.');
  const outside = paths
    .map(fullName)
    .filter((name) => !isWithin(name, here))
    .map((name) => (isFolder(name) ? name : folderOf(name)));
  const matchers = [
    ...Array.from(new Set([here, ...outside]), (folder) => ({ folder, patterns: globs })),
    { folder: '/', patterns: globs.filter((glob) => /^(\.\.)?\//.test(glob)).map(fullName) },
    ...(ofSettings ? [ofSettings] : []),
  ].map(matcherOf);
  return (name) => {
    const full = fullName(name) + (name.endsWith('/') ? '/' : '');
    return name !== STANDARD_INPUT && matchers.some((matches) => matches(full));
  };
}
