import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Plugin } from 'vite';
import { append } from '../../src/core/base/collections.ts';
import { BUILT_IN_TABLE } from '../../src/core/schema/generated/table.ts';

type Descriptions = Record<string, string>;

const PACKAGES = ['kubernetes-models', '@kubernetes-models/apimachinery'];
const COMMENTED_FIELD = /\/\*\*\n((?: +\*(?: .*)?\n)+) +\*\/\n +"([^"]+)"\??:/g;

const folderOf = (name: string) => path.resolve(import.meta.dirname, '../../node_modules', name);

/** The files that declare a type of each name, in any API group or version. */
function declarations(): Map<string, string[]> {
  const files = new Map<string, string[]>();
  for (const folder of PACKAGES.map(folderOf)) {
    for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
      if (!file.endsWith('.d.ts') || /_schemas|node_modules/.test(file)) continue;
      const name = path.basename(file, '.d.ts');
      append(files, name, path.join(folder, file));
    }
  }
  return files;
}

function readDescriptions(file: string): Descriptions {
  const fields = readFileSync(file, 'utf8').matchAll(COMMENTED_FIELD);
  const plain = (comment: string) =>
    comment
      .replaceAll(/^ +\* ?(@deprecated)?/gm, '')
      .replaceAll(/\\([*/])/g, '$1')
      .trim();
  return Object.fromEntries(Array.from(fields, ([, text = '', name]) => [name, plain(text)]));
}

/** Of the namesakes, the one whose fields are most like ours; a stable version wins a tie. */
function describeType(fields: string[], files: string[]): Descriptions {
  const candidates = files.map((file) => {
    const descriptions = readDescriptions(file);
    const shared = fields.filter((field) => field in descriptions).length;
    const others = Object.keys(descriptions).length - shared;
    const isStable = !/v\d(alpha|beta)/.test(path.basename(path.dirname(file)));
    return { descriptions, score: shared * 100 + (isStable ? 50 : 0) - others };
  });
  return candidates.sort((a, b) => b.score - a.score)[0]?.descriptions ?? {};
}

/** By type and field, from the comments in the installed packages. */
export function extractDescriptions(): Record<string, Descriptions> {
  const files = declarations();
  const types = Object.entries(BUILT_IN_TABLE.types).map(([type, fields]) => {
    const withoutGroup = type.replace(/^[A-Z][a-z]+V\d(?=[A-Z])/, '');
    return [type, describeType(Object.keys(fields), files.get(withoutGroup) ?? [])];
  });
  return Object.fromEntries(types);
}

const MODULE = 'virtual:field-descriptions';

const NOTICE = `Field descriptions: copyright The Kubernetes Authors, under the Apache License 2.0
(https://www.apache.org/licenses/LICENSE-2.0), taken from ${PACKAGES.join(' and ')}:`;

/** Serves the descriptions as a module, and puts their licences beside the site. */
export const fieldDescriptions: Plugin = {
  name: 'field-descriptions',
  resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
  load(id) {
    if (id !== `\0${MODULE}`) return undefined;
    return `export default JSON.parse(${JSON.stringify(JSON.stringify(extractDescriptions()))});`;
  },
  generateBundle() {
    const licence = readFileSync(path.join(folderOf('kubernetes-models'), 'LICENSE'), 'utf8');
    const source = `${NOTICE}\n\n${licence}`;
    this.emitFile({ type: 'asset', fileName: 'field-descriptions-licence.txt', source });
  },
};
