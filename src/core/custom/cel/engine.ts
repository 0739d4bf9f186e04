import type { ASTNode } from '@marcbachmann/cel-js';
import { nearest, quoted } from '../../base/wording.ts';
import { childSchema, isResourceField, type Schema } from '../schema.ts';
import type { RuleEngine } from '../strategy.ts';
import { unescapeField } from './access.ts';
import { compile } from './compile.ts';
import { parse } from './parse.ts';
import { checkRules } from './rules.ts';

const isNode = (part: unknown): part is ASTNode =>
  typeof part === 'object' && part !== null && 'op' in part;

function nodesOf(node: ASTNode): ASTNode[] {
  const parts: unknown[] = [node.args];
  return [node, ...parts.flat(3).filter(isNode).flatMap(nodesOf)];
}

/** The schema of `self.a.b`, as far as plain fields lead. */
function schemaOf(node: ASTNode, self: Schema): Schema | undefined {
  if (node.op === 'id') return node.args === 'self' || node.args === 'oldSelf' ? self : undefined;
  if (node.op !== '.' && node.op !== '.?') return undefined;
  const holder = schemaOf(node.args[0], self);
  const name = unescapeField(node.args[1]);
  return holder && !isResourceField(name) ? childSchema(holder, name) : undefined;
}

function unknownField(node: ASTNode, self: Schema): string | undefined {
  if (node.op !== '.' && node.op !== '.?') return undefined;
  const [holder, name] = [schemaOf(node.args[0], self), unescapeField(node.args[1])];
  if (!holder?.properties || holder.additionalProperties) return undefined;
  if (isResourceField(name) || childSchema(holder, name)) return undefined;
  const near = nearest(name, Object.keys(holder.properties));
  const cure = near ? `Did you mean ${quoted(near)}?` : 'Add it under properties.';
  return `This reads ${quoted(name)}, which the schema does not have. ${cure}`;
}

function expressionFault(source: string, schema: Schema): string | undefined {
  const parsed = parse(source);
  if (!parsed.tree) {
    const message = 'This is not a CEL expression. Check its brackets, quotes and operators.';
    return parsed.isCertain ? message : undefined;
  }
  if (compile(source) instanceof Error) return undefined;
  return nodesOf(parsed.tree)
    .map((node) => unknownField(node, schema))
    .find(Boolean);
}

function usesOldSelf(source: string): boolean | undefined {
  const program = compile(source);
  return program instanceof Error ? undefined : program.usesOldSelf;
}

export const celEngine: RuleEngine = { checkRules, expressionFault, usesOldSelf };
