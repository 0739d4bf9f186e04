// `#catalogue` where there is no build, as in tests and tools: each group is read when it is first used.
import type { CatalogueGroup } from '../../src/core/catalogue/group.ts';
import { kindsIn } from './packages.ts';
import { type Project, PROJECTS } from './projects.ts';

function groupOf(project: Project, name: string): CatalogueGroup {
  const versions: Record<string, string[]> = {};
  for (const { kind, version } of kindsIn(project, name)) (versions[kind] ??= []).push(version);
  const build = async () => (await import('./tables.ts')).buildGroup(project, name);
  let built: ReturnType<typeof build> | undefined;
  return {
    release: project.release,
    name,
    versions,
    loadTable: async () => (await (built ??= build())).table,
    loadDescriptions: async () => (await (built ??= build())).descriptions,
  };
}

export const GROUPS: readonly CatalogueGroup[] = PROJECTS.flatMap((project) =>
  project.groups.map((name) => groupOf(project, name)),
);
