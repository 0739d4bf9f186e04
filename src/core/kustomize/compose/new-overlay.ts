import { itemsAt, type JsonObject, stringOf } from '../../base/json.ts';
import { classify } from '../../files/classify.ts';
import { treeOf } from '../../render/memory-tree.ts';
import { baseNameOf, folderOf, isWithin, joinPath, relativePath } from '../../render/paths.ts';
import type { SourceFile } from '../../render/tree.ts';
import { withLineEnds } from '../../yaml/lines.ts';
import { stringify } from '../../yaml/write.ts';
import { moveFiles } from './listing.ts';
import { kustomizationsOf, settingsIn } from './settings-file.ts';

type Files = readonly SourceFile[];

/** A folder that an overlay can be built on. */
export interface BaseChoice {
  folder: string;
  /** Its `manifests` become a base, it is a `kustomization` already, or an overlay whose `bases` are taken. */
  use: 'manifests' | 'kustomization' | 'bases';
}

export interface NewOverlay {
  files: Files;
  /** The overlay's kustomization. */
  file: string;
  /** Where the base then is, and how many files have moved there. */
  base: string;
  moved: number;
}

const foldersAround = (name: string): string[] =>
  name ? [folderOf(name), ...foldersAround(folderOf(name))] : [];

function manifestsIn(files: Files, folder: string): Files {
  const classes = classify(files);
  return files.filter(
    ({ name }) => classes.get(name)?.role === 'manifest' && isWithin(name, folder),
  );
}

/** The kustomizations that list a folder. */
const usersOf = (files: Files, base: string) =>
  [...classify(files).values()].flatMap(({ folder = '', includes }) =>
    includes?.includes(base) ? folder : [],
  );

/** The kustomizations that the one in a folder lists under `resources`, wherever they are not its own. */
export function basesOf(files: Files, folder: string): string[] {
  const all = kustomizationsOf(files);
  const file = all.get(folder);
  const listed = ['bases', 'resources'].flatMap((key) => itemsAt(file && settingsIn(file), [key]));
  return listed
    .map((path) => joinPath(folder, stringOf(path)))
    .filter((base) => all.has(base) && !isWithin(base, folder));
}

/** The plain folders, outermost first, and then the kustomizations. */
export function baseChoices(files: Files): BaseChoice[] {
  const [classes, tree, kustomizations] = [classify(files), treeOf(files), kustomizationsOf(files)];
  const taken = new Set([...kustomizations.values()].flatMap(({ name }) => foldersAround(name)));
  const manifests = manifestsIn(files, '').map(({ name }) => name);
  const direct = new Set(manifests.map(folderOf));
  const isFork = (folder: string) => direct.has(folder) || (tree.list(folder)?.length ?? 0) > 1;
  const plain = [...new Set(manifests.flatMap(foldersAround))].filter(
    (folder) => !taken.has(folder) && isFork(folder),
  );
  const whole = [...kustomizations].filter(([, { name }]) => !classes.get(name)?.isPart);
  return [
    ...plain.sort().map((folder): BaseChoice => ({ folder, use: 'manifests' })),
    ...whole.flatMap(([folder]): BaseChoice[] => [
      ...(basesOf(files, folder).length > 1 ? [{ folder, use: 'bases' } as const] : []),
      { folder, use: 'kustomization' },
    ]),
  ];
}

function kustomizationAt(
  folder: string,
  fields: JsonObject,
  like: SourceFile | undefined,
): SourceFile {
  const text = stringify({
    apiVersion: 'kustomize.config.k8s.io/v1beta1',
    kind: 'Kustomization',
    ...fields,
  });
  return {
    name: joinPath(folder, 'kustomization.yaml'),
    text: withLineEnds(like?.text ?? '')(text),
  };
}

/** kustomize refuses an overlay within its base, so a folder with no room beside it gets a `base`. */
function makeBase(files: Files, { folder, use }: BaseChoice) {
  const isPlain = use === 'manifests';
  const hasRoom =
    !isPlain &&
    folder !== '' &&
    (folderOf(folder) !== '' || usersOf(files, folder).length + basesOf(files, folder).length > 0);
  const base = hasRoom || /^bases?$/.test(baseNameOf(folder)) ? folder : joinPath(folder, 'base');
  const classes = classify(files);
  const members = isPlain
    ? manifestsIn(files, folder)
    : files.filter(({ name }) => isWithin(name, folder) && classes.get(name)?.role !== 'other');
  const placeOf = (name: string) => joinPath(base, relativePath(folder, name));
  const moves = new Map(base === folder ? [] : members.map(({ name }) => [name, placeOf(name)]));
  const moved = moves.size > 0 ? moveFiles(files, moves) : files;
  const resources = members.map(({ name }) => relativePath(folder, name));
  const added = isPlain ? [kustomizationAt(base, { resources }, members[0])] : [];
  return { files: [...moved, ...added], base, moved: moves.size };
}

/** Beside the base's other overlays, or beside the base. */
function overlaysFolder(files: Files, base: string): string {
  const siblings = usersOf(files, base)
    .filter((folder) => !isWithin(base, folder))
    .map(folderOf);
  const usual = siblings.find((folder) => /overlays?|env/i.test(baseNameOf(folder))) ?? siblings[0];
  const isOverlay = basesOf(files, base).length > 0;
  return usual ?? (isOverlay ? folderOf(base) : joinPath(folderOf(base), 'overlays'));
}

/** Adds an environment. The names that result may be taken, and it may not build. */
export function newOverlay(
  start: Files,
  on: BaseChoice,
  name: string,
  namespace?: string,
): NewOverlay {
  const { files, base, moved } = makeBase(start, on);
  const folder = joinPath(on.use === 'bases' ? folderOf(base) : overlaysFolder(files, base), name);
  const bases = on.use === 'bases' ? basesOf(files, base) : [base];
  const fields = { namespace, resources: bases.map((one) => relativePath(folder, one)) };
  const overlay = kustomizationAt(folder, fields, kustomizationsOf(files).get(base));
  return { files: [...files, overlay], file: overlay.name, base, moved };
}
