import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Plugin } from 'vite';
import { GROUPS } from './groups.ts';
import { folderOf } from './packages.ts';
import { PROJECTS } from './projects.ts';

const MODULE = '#catalogue';
const PREFIX = '\0catalogue/';
const INDEX = `${PREFIX}groups`;

const parts = new Map<string, () => Promise<object>>();

/** The code of a function that loads one part, as a module of its own. */
function loader(name: string, load: () => Promise<object>): string {
  parts.set(PREFIX + name, load);
  return `async () => (await import(${JSON.stringify(PREFIX + name)})).default`;
}

function indexModule(withDescriptions: boolean): string {
  const groups = GROUPS.map((group) => {
    const { release, name, versions } = group;
    const id = `${release} ${name}`.toLowerCase().replaceAll(/\W/g, '-');
    const table = loader(id, () => group.loadTable());
    const help = withDescriptions
      ? loader(`${id}-help`, () => group.loadDescriptions())
      : 'async () => ({})';
    const known = JSON.stringify({ release, name, versions });
    return `{ ...${known}, loadTable: ${table}, loadDescriptions: ${help} }`;
  });
  return `export const GROUPS = [${groups.join(',\n')}];`;
}

function licences(): string {
  const texts = PROJECTS.map((one) => readFileSync(path.join(folderOf(one), 'LICENSE'), 'utf8'));
  const sources = PROJECTS.map((one) => `- ${one.release}: @kubernetes-models/${one.package}`);
  return `The catalogue's schemas and descriptions are copyright the authors of these projects, under the Apache License 2.0
(https://www.apache.org/licenses/LICENSE-2.0) or, for Traefik, the MIT License. They are taken from these packages:

${sources.join('\n')}

${[...new Set(texts)].join('\n')}`;
}

/** Serves `#catalogue`, with a module for each group. Only the page shows descriptions, and it also gets the licences. */
export function catalogue({ isPage }: { isPage: boolean }): Plugin {
  return {
    name: 'catalogue',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^#catalogue$|^.catalogue\// },
      handler: (id) => (id === MODULE ? INDEX : parts.has(id) ? id : undefined),
    },
    load: {
      filter: { id: /^.catalogue\// },
      async handler(id) {
        if (id === INDEX) return indexModule(isPage);
        const part = await parts.get(id)?.();
        return part && `export default JSON.parse(${JSON.stringify(JSON.stringify(part))});`;
      },
    },
    generateBundle() {
      if (isPage)
        this.emitFile({ type: 'asset', fileName: 'catalogue-licences.txt', source: licences() });
    },
  };
}
