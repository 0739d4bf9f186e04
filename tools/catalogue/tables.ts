// Turns the declarations of a group's kinds into a table of the core's schemas.
import path from 'node:path';
import { own } from '../../src/core/base/json.ts';
import type { Descriptions } from '../../src/core/catalogue/group.ts';
import { BUILT_IN_TABLE } from '../../src/core/schema/generated/table.ts';
import type { SchemaTable } from '../../src/core/schema/table.ts';
import { OPTIONAL, WRITTEN_AS } from './corrections.ts';
import { type Declared, declaredIn, type Member } from './declarations.ts';
import { kindsIn, MODULES } from './packages.ts';
import { CLUSTER_WIDE, type Project } from './projects.ts';

type Fields = Record<string, string>;

const RESOURCE = { apiVersion: 'string required', kind: 'string required', metadata: 'ObjectMeta' };

const typeNameOf = (file: string) => path.basename(file, '.d.ts');
const capitalized = (name: string) => name.charAt(0).toUpperCase() + name.slice(1);
const isBuiltInName = (name: string) => own(BUILT_IN_TABLE.types, name) !== undefined;
const isKubernetes = (file: string) =>
  /^(@kubernetes-models.apimachinery|kubernetes-models)\b/.test(path.relative(MODULES, file));

function membersOf(declared: Declared): Member[] {
  if (declared.is === 'imported') return membersOf(declaredIn(declared.file));
  if (declared.is !== 'struct') return [];
  return [...declared.bases.flatMap((file) => membersOf(declaredIn(file))), ...declared.members];
}

export function buildGroup(project: Project, group: string) {
  const optional = {
    ...own(OPTIONAL, project.package.replace(/@.*/, '')),
    ...own(OPTIONAL, group),
  };
  const kinds: Fields = {};
  const types: Record<string, Fields> = {};
  const descriptions: Record<string, Fields> = {};
  /** Versions repeat most of their types, and those are kept once. */
  const byContent = new Map<string, string>();
  const byFile = new Map<string, string>();
  /** The files that are being read, with the name of each that has turned out to contain itself. */
  const open = new Map<string, string | undefined>();

  function reserve(wanted: string): string {
    const stem = isBuiltInName(wanted) ? project.prefix + wanted : wanted;
    let name = stem;
    for (let n = 2; own(types, name); n++) name = `${stem}${n}`;
    types[name] = {};
    return name;
  }

  function struct(wanted: string, members: Member[], file?: string, first: Fields = {}): string {
    const fields = { ...first };
    const help: Fields = {};
    for (const { name, type, isOptional, description } of members) {
      const isRequired = !isOptional && !own(optional, wanted)?.includes(name);
      fields[name] =
        `${notationOf(type, (name === 'spec' ? wanted : '') + capitalized(name))} pointer${isRequired ? ' required' : ''}`;
      if (description) help[name] = description;
    }
    const content = JSON.stringify([wanted, fields]);
    const recursive = file && open.get(file);
    const known = !recursive && byContent.get(content);
    if (known) return known;
    const name = recursive || reserve(wanted);
    byContent.set(content, name);
    [types[name], descriptions[name]] = [fields, help];
    return name;
  }

  function imported(file: string): string {
    const name = typeNameOf(file);
    const corrected = own(WRITTEN_AS, name);
    const [, item] = /^\[\](\w+)$/.exec(corrected ?? '') ?? [];
    if (item) return `[]${imported(path.join(path.dirname(file), `${item}.d.ts`))}`;
    if (corrected) return corrected;
    if (isKubernetes(file) && isBuiltInName(name) && !own(optional, name)) return name;
    const known = byFile.get(file) ?? open.get(file);
    if (known) return known;
    if (open.has(file)) return open.set(file, reserve(name)).get(file) ?? name;
    open.set(file, undefined);
    const notation = notationOf(declaredIn(file), name, file);
    open.delete(file);
    byFile.set(file, notation);
    return notation;
  }

  function notationOf(declared: Declared, name: string, file?: string): string {
    switch (declared.is) {
      case 'scalar':
        return declared.notation;
      case 'imported':
        return imported(declared.file);
      case 'list':
        return `[]${notationOf(declared.of, name)}`;
      case 'map':
        return `{}${notationOf(declared.of, name)}`;
      case 'struct': {
        const members = membersOf(declared);
        // The packages write `{}` also for what takes any value.
        return members.length > 0 ? struct(name, members, file) : 'any';
      }
    }
  }

  for (const { kind, version, file } of kindsIn(project, group)) {
    // Nobody writes a status.
    const members = membersOf(declaredIn(file)).filter(
      ({ name }) => !(name in RESOURCE) && name !== 'status',
    );
    const type = struct(kind, members, undefined, RESOURCE);
    kinds[`${group}/${version} ${kind}`] = CLUSTER_WIDE.test(kind) ? `${type} cluster` : type;
  }

  return { table: { kinds, types }, descriptions } satisfies {
    table: SchemaTable;
    descriptions: Descriptions;
  };
}
