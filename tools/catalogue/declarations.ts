// Reads the type that a package's `.d.ts` file declares. Each file declares one.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { type ESTree, parseSync } from 'vite';
import { memoByText } from '../../src/core/base/memo.ts';
import { MODULES } from './packages.ts';

export interface Member {
  name: string;
  type: Declared;
  isOptional: boolean;
  description: string | undefined;
}

export type Declared =
  | { is: 'scalar'; notation: string }
  | { is: 'list' | 'map'; of: Declared }
  | { is: 'struct'; members: Member[]; bases: string[] }
  | { is: 'imported'; file: string };

const scalar = (notation: string): Declared => ({ is: 'scalar', notation });

const plain = (comment: string) =>
  comment
    .replaceAll(/^ *\* ?(@deprecated)?/gm, '')
    .replaceAll(/\\([*/])/g, '$1')
    // Gateway API marks up its comments for its own generator.
    .replaceAll(/<\/?gateway:[^\n]*>/g, '')
    .replaceAll(/\n{3,}/g, '\n\n')
    .trim();

/** TypeScript has one type of number. The validator beside the declaration knows which is meant. */
function numberIn(file: string): string {
  const code = file.replace(/\.d\.ts$/, '.js');
  const [validator] = /[./]+\/_schemas\/\w+\.js/.exec(readFileSync(code, 'utf8')) ?? [];
  const source = validator && path.resolve(path.dirname(file), validator);
  const isWhole = source && existsSync(source) && !readFileSync(source).includes('type:"number"');
  return isWhole ? 'int64' : 'number';
}

function unionOf(types: ESTree.TSType[], number: () => string): Declared {
  const values = types.map((one) =>
    one.type === 'TSLiteralType' && one.literal.type === 'Literal' ? one.literal.value : undefined,
  );
  if (values.every((value) => typeof value === 'number')) return scalar(number());
  if (!values.every((value) => typeof value === 'string')) {
    const keywords = types.map(({ type }) => type).sort();
    return scalar(keywords.join() === 'TSNumberKeyword,TSStringKeyword' ? 'intOrString' : 'any');
  }
  // The table's notation has no way to write these.
  return scalar(
    values.some((value) => /[ |]/.test(value)) ? 'string' : `string(${values.join('|')})`,
  );
}

export const declaredIn = memoByText((file): Declared => {
  // The class repeats the interface.
  const [source = ''] = readFileSync(file, 'utf8').split('export declare class ');
  const { program, comments, errors } = parseSync(file, source);
  if (errors[0]) throw new Error(`${file}: ${errors[0].message}`);
  const commentEndingAt = new Map(comments.map(({ end, value }) => [end, value]));
  const imports = new Map<string, string>();
  let numberType: string | undefined;
  const number = () => (numberType ??= numberIn(file));

  function descriptionAt(start: number): string | undefined {
    const comment = commentEndingAt.get(source.lastIndexOf('\n', start));
    return comment && plain(comment);
  }

  function structOf(signatures: ESTree.TSSignature[], bases: string[] = []): Declared {
    const members: Member[] = [];
    for (const one of signatures) {
      if (one.type === 'TSIndexSignature')
        return { is: 'map', of: read(one.typeAnnotation.typeAnnotation) };
      if (one.type !== 'TSPropertySignature' || one.key.type !== 'Literal') continue;
      const type = one.typeAnnotation ? read(one.typeAnnotation.typeAnnotation) : scalar('any');
      const [name, description] = [String(one.key.value), descriptionAt(one.start)];
      members.push({ name, type, isOptional: one.optional, description });
    }
    return { is: 'struct', members, bases };
  }

  function read(node: ESTree.TSType | undefined): Declared {
    switch (node?.type) {
      case 'TSStringKeyword':
        return scalar('string');
      case 'TSBooleanKeyword':
        return scalar('boolean');
      case 'TSNumberKeyword':
        return scalar(number());
      case 'TSLiteralType':
        return unionOf([node], number);
      case 'TSUnionType':
        return unionOf(node.types, number);
      // What follows the first only says which of its fields go together.
      case 'TSIntersectionType':
        return read(node.types[0]);
      case 'TSParenthesizedType':
        return read(node.typeAnnotation);
      case 'TSTypeLiteral':
        return structOf(node.members);
      case 'TSTypeReference': {
        const name = node.typeName.type === 'Identifier' ? node.typeName.name : '';
        if (name === 'Array') return { is: 'list', of: read(node.typeArguments?.params[0]) };
        const imported = imports.get(name);
        // A type that it does not import is itself.
        return { is: 'imported', file: imported ?? file };
      }
      default:
        return scalar('any');
    }
  }

  for (const statement of program.body) {
    if (statement.type === 'ImportDeclaration') {
      const from = statement.source.value.replace(/\.js$/, '');
      const base = from.startsWith('.') ? path.dirname(file) : MODULES;
      for (const { local } of statement.specifiers)
        imports.set(local.name, path.resolve(base, `${from}.d.ts`));
    }
    const declaration = statement.type === 'ExportNamedDeclaration' && statement.declaration;
    if (!declaration) continue;
    if (declaration.type === 'TSTypeAliasDeclaration') return read(declaration.typeAnnotation);
    if (declaration.type !== 'TSInterfaceDeclaration') continue;
    const bases = declaration.extends.flatMap(({ expression }) =>
      expression.type === 'Identifier' && expression.name !== 'TypeMeta'
        ? (imports.get(expression.name) ?? [])
        : [],
    );
    return structOf(declaration.body.body, bases);
  }
  throw new Error(`${file} declares no type.`);
});
