// Lists where the catalogue would refuse what a real definition takes.
//   npm run check:catalogue -- FILE…   YAML files of CustomResourceDefinitions, of the releases in projects.ts
import { readFileSync } from 'node:fs';
import { parseAllDocuments } from 'yaml';
import { groupWith, loadGroup } from '../../src/core/catalogue/schemas.ts';
import type { Definition } from '../../src/core/custom/definition.ts';
import type { Schema } from '../../src/core/schema/openapi/schema.ts';
import { differences } from './differences.ts';

const found = new Map<string, string>();
let compared = 0;
for (const file of process.argv.slice(2)) {
  for (const document of parseAllDocuments(readFileSync(file, 'utf8'))) {
    if (document.get('kind') !== 'CustomResourceDefinition') continue;
    const { group, names, scope, versions = [] } = (document.toJS() as Definition).spec;
    for (const { name, schema } of versions) {
      const id = { apiVersion: `${group}/${name}`, kind: names.kind };
      const owner = groupWith(id);
      const ours = owner && (await loadGroup(owner)).kind(id.apiVersion, id.kind);
      if (!ours) continue;
      compared++;
      const where = `${id.apiVersion} ${id.kind}`;
      if (scope && ours.namespaced !== (scope === 'Namespaced')) found.set(where, `is ${scope}`);
      const real: Schema = schema?.openAPIV3Schema ?? {};
      for (const [field, fault] of differences(ours.shape, real))
        found.set(`${owner.release}: ${field}`, `${fault} (${where})`);
    }
  }
}
for (const [field, fault] of found) console.log(field, fault);
console.log(`Compared ${compared} versions of kinds, and found ${found.size} differences.`);
process.exitCode = found.size > 0 || compared === 0 ? 1 : 0;
