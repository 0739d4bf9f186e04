import { readFileSync } from 'node:fs';
import { classify, type FileRole, holdsObjects } from '../core/files/classify.ts';
import { DATA_NAME, documentsIn } from '../core/files/recognise.ts';
import { fileOf } from '../core/render/file-bytes.ts';
import type { SourceFile } from '../core/render/tree.ts';
import { fullName, nameOf, STANDARD_INPUT } from './inputs.ts';
import { startFinder } from './parts.ts';

/** The kustomizations and charts in the folders above these files. */
function startsAbove(files: readonly SourceFile[]): SourceFile[] {
  const starts = new Set(files.map(({ name }) => name).flatMap(startFinder()));
  return Array.from(starts, (name) => fileOf(name, readFileSync(name)));
}

/** Such as the error that a failed renderer left in place of its output. */
function isGarbled({ name, text }: SourceFile): boolean {
  if (!(DATA_NAME.test(name) || name.startsWith('/dev/')) || /\{[{%]/.test(text)) return false;
  // Many tools take JSON with comments.
  if (name.endsWith('.json') && /^\s*[{[/]/.test(text)) return false;
  return [...documentsIn(text)].some((document) => typeof document !== 'object');
}

/**
 * The files named on the command line that are no manifests, as when a commit hook names all that
 * changed: a tool's configuration, or a part of a kustomization or chart that was not named itself.
 * Also the patches that nothing lists, as only their names say that they are.
 */
export function leftAlone(paths: readonly string[], files: readonly SourceFile[]) {
  const names = new Set(paths.filter((given) => given !== STANDARD_INPUT).map(nameOf));
  const classes = classify(files);
  const loose = files.filter(({ name }) => {
    const { role, folder } = classes.get(name) ?? {};
    return folder === undefined && (names.has(name) || role === 'patch');
  });
  const placed = loose.map(({ name, text }) => ({ name: fullName(name), text }));
  const inContext = classify([...startsAbove(placed), ...placed]);
  const roles = new Map<string, FileRole>();
  for (const file of loose) {
    const role = inContext.get(fullName(file.name))?.role ?? 'other';
    const isManifest = holdsObjects(classes.get(file.name)?.role);
    if (holdsObjects(role) || (role === 'chart-file' && isManifest)) continue;
    if (role === 'other' && isGarbled(file))
      throw new Error(`${file.name} cannot be read as YAML.`);
    roles.set(file.name, role);
  }
  return roles;
}
