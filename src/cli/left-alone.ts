import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { remembered } from '../core/base/memo.ts';
import {
  CHART_NAME,
  classify,
  type FileRole,
  holdsObjects,
  KUSTOMIZATION_NAME,
} from '../core/files/classify.ts';
import { DATA_NAME, documentsIn } from '../core/files/recognise.ts';
import { fileOf } from '../core/render/file-bytes.ts';
import type { SourceFile } from '../core/render/tree.ts';
import { nameOf } from './inputs.ts';

const inFull = (name: string) => nameOf(path.resolve(name));

function startsIn(folder: string): SourceFile[] {
  try {
    return readdirSync(folder)
      .filter((name) => KUSTOMIZATION_NAME.test(name) || CHART_NAME.test(name))
      .map((name) => path.join(folder, name))
      .filter((name) => statSync(name).isFile())
      .map((name) => fileOf(inFull(name), readFileSync(name)));
  } catch {
    return []; // A folder above the one that we were given may be closed to us.
  }
}

/** The kustomizations and charts in the folders above these files. */
function startsAbove(files: readonly SourceFile[]): SourceFile[] {
  const byFolder = new Map<string, SourceFile[]>();
  for (const { name } of files) {
    for (let folder = path.dirname(name); !byFolder.has(folder); folder = path.dirname(folder))
      remembered(byFolder, folder, startsIn);
  }
  return [...byFolder.values()].flat();
}

/** Such as the error that a failed renderer left in place of its output. */
function isGarbled({ name, text }: SourceFile): boolean {
  if (!(DATA_NAME.test(name) || name.startsWith('/dev/')) || /\{[{%]/.test(text)) return false;
  return [...documentsIn(text)].some((document) => typeof document !== 'object');
}

/**
 * The files named on the command line that are no manifests, as when a commit hook names all that
 * changed: a tool's configuration, or a part of a kustomization or chart that was not named itself.
 * Also the patches that nothing lists, as only their names say that they are.
 */
export function leftAlone(paths: readonly string[], files: readonly SourceFile[]) {
  const names = new Set(paths.filter((given) => given !== '-').map(nameOf));
  const classes = classify(files);
  const loose = files.filter(({ name }) => {
    const { role, folder } = classes.get(name) ?? {};
    return folder === undefined && (names.has(name) || role === 'patch');
  });
  const placed = loose.map(({ name, text }) => ({ name: inFull(name), text }));
  const inContext = classify([...startsAbove(placed), ...placed]);
  const roles = new Map<string, FileRole>();
  for (const file of loose) {
    const role = inContext.get(inFull(file.name))?.role ?? 'other';
    const isManifest = holdsObjects(classes.get(file.name)?.role);
    if (holdsObjects(role) || (role === 'chart-file' && isManifest)) continue;
    if (role === 'other' && isGarbled(file))
      throw new Error(`${file.name} cannot be read as YAML.`);
    roles.set(file.name, role);
  }
  return roles;
}
