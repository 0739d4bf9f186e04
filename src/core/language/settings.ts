import { featureGatesIn } from '../base/gates.ts';
import { valueAt } from '../base/json.ts';
import { DEFAULT_VERSION, VERSIONS } from '../base/versions.ts';
import { classify } from '../files/classify.ts';
import { DATA_NAME } from '../files/recognise.ts';
import { PLUGINS } from '../plugins.ts';
import { folderOf, relativePath } from '../render/paths.ts';
import type { SourceFile } from '../render/tree.ts';
import { builtInSchema } from '../schema/built-in.ts';
import { SETTINGS_SHAPE } from '../settings/shape.ts';
import { possibleTargets } from '../targets/find.ts';
import type { Surroundings } from './complete.ts';

/** What is known of a place in the settings file of that name. */
export function aroundSettings(name: string, files: readonly SourceFile[]): Surroundings {
  const fromHere = (other: string) => relativePath(folderOf(name), other);
  const withRole = (...roles: string[]) =>
    [...classify(files)].flatMap(([file, { role }]) =>
      roles.includes(role) && DATA_NAME.test(file) ? fromHere(file) : [],
    );

  function valuesAt(place: string, version: string): readonly string[] {
    if (place === 'cluster.version') return VERSIONS;
    if (place === 'cluster.snapshot') return withRole('other');
    if (place === 'targets.values') return withRole('values', 'other');
    if (place === 'targets.path')
      return possibleTargets(classify(files)).map(({ target }) => fromHere(target.folder));
    if (place === 'cluster.gates')
      return featureGatesIn(version).flatMap((gate) => (gate.fixed ? [] : gate.name));
    const plugin = PLUGINS.find(({ gates }) => place === `cluster.${gates?.option}`);
    return Object.keys(plugin?.gates?.defaults ?? {});
  }

  return {
    schema: builtInSchema,
    root: SETTINGS_SHAPE,
    names(settings, path) {
      const written = JSON.stringify(valueAt(settings, ['cluster', 'version']) ?? '').replaceAll(
        '"',
        '',
      );
      const place = path.filter((key) => typeof key === 'string').join('.');
      const version = VERSIONS.includes(written) ? written : DEFAULT_VERSION;
      return valuesAt(place, version).map((value) => ({ value }));
    },
  };
}
