// Finds the kinds in the installed packages.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { NOT_A_KIND, type Project } from './projects.ts';

export const MODULES = path.resolve(import.meta.dirname, '../../node_modules');

export function folderOf(project: Project): string {
  const [name = '', expected] = project.package.split('@');
  const folder = path.join(MODULES, '@kubernetes-models', name);
  const manifest = readFileSync(path.join(folder, 'package.json'), 'utf8');
  const { version } = JSON.parse(manifest) as { version: string };
  if (version === expected) return folder;
  throw new Error(`Name the release of ${name}@${version} in tools/catalogue/projects.ts.`);
}

export interface DeclaredKind {
  kind: string;
  version: string;
  file: string;
}

/** Sorts as Kubernetes ranks versions: `v2`, `v1`, `v2beta1`, `v1alpha3`. */
function rank(version: string): number {
  const [, major, stage = 'stable', minor = 0] = /^v(\d+)(?:([a-z]+)(\d+))?$/.exec(version) ?? [];
  return ['alpha', 'beta', 'stable'].indexOf(stage) * 1e4 + Number(major) * 100 + Number(minor);
}

/** The newest version first. */
export function kindsIn(project: Project, group: string): DeclaredKind[] {
  const folder = path.join(folderOf(project), group);
  const versions = readdirSync(folder).filter((name) => /^v\d\w*$/.test(name));
  return versions
    .sort((a, b) => rank(b) - rank(a))
    .flatMap((version) =>
      readdirSync(path.join(folder, version))
        .filter((name) => name.endsWith('.d.ts'))
        .sort()
        .map((name) => ({
          kind: path.basename(name, '.d.ts'),
          version,
          file: path.join(folder, version, name),
        })),
    )
    .filter(
      ({ kind, file }) => !NOT_A_KIND.test(kind) && readFileSync(file).includes('static kind:'),
    );
}
