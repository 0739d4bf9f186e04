import { isCollection, type Json, type JsonObject, mapOf, own } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import type { Path } from '../../base/path.ts';
import { spellInline } from '../../yaml/edit/spell.ts';
import { parsePiece } from '../../yaml/parse/piece.ts';
import { orUnreadable } from '../../yaml/parse/reader.ts';
import type { Layer } from '../build/layer.ts';
import { doubting, type Resource, withBody } from '../build/resource.ts';
import { payForCopy } from '../build/size.ts';
import { textOf } from '../trace/spelling.ts';
import { fields, made, mapChildren, type Traced, withFields } from '../trace/traced.ts';

/** `$$` stands for `$`, and so keeps a reference as it is. A default may hold one more reference. */
const REFERENCE = /\$\$|\$\{(#?)([_a-zA-Z]\w*)((?:[^{}]|\$\{[^{}]*\})*)\}/g;

const CASES: Readonly<Record<string, (text: string) => string>> = {
  '': (text) => text,
  '^^': (text) => text.toUpperCase(),
  ',,': (text) => text.toLowerCase(),
  '^': (text) => text.charAt(0).toUpperCase() + text.slice(1),
  ',': (text) => text.charAt(0).toLowerCase() + text.slice(1),
};

/** The string functions of a shell. Undefined for one with a wildcard, which is not worked out. */
function modified(text: string, modifier: string): string | undefined {
  const cased = own(CASES, modifier)?.(text);
  if (cased !== undefined) return cased;
  const [, start, length] = /^:(\d+)(?::(\d+))?$/.exec(modifier) ?? [];
  if (start) return text.slice(Number(start), length ? Number(start) + Number(length) : undefined);
  const [, mode, from = '', to = ''] =
    /^\/([/#%]?)([^/]+)\/?(.*)$/.exec(modifier) ?? /^([#%])\1?([^*?[]+)$/.exec(modifier) ?? [];
  if (mode === '#') return text.startsWith(from) ? to + text.slice(from.length) : text;
  if (mode === '%') return text.endsWith(from) ? text.slice(0, -from.length) + to : text;
  if (mode === '/') return text.replaceAll(from, () => to);
  return mode === '' ? text.replace(from, () => to) : undefined;
}

const hasReference = (value: Json | undefined): boolean =>
  typeof value === 'string'
    ? /\$[{$]/.test(value)
    : isCollection(value) &&
      Object.entries(value).some(([key, part]) => hasReference(key) || hasReference(part));

const isTemplate = memoByObject<JsonObject, boolean>(hasReference);

/** Flux substitutes in the YAML, so what was written without quotes is read anew. */
function reread(template: string, text: string): Json {
  if (spellInline(template, 'block') !== template || text.includes('\n')) return text;
  const value = orUnreadable(() => parsePiece(`- ${text}`)[0]?.node.value);
  return Array.isArray(value) ? (value[0] ?? null) : text;
}

/** Flux's `postBuild`. A variable that has no value here may have one in the cluster. */
export function substitute(
  layer: Layer,
  resource: Resource,
  variables: ReadonlyMap<string, Traced>,
): Resource {
  if (!isTemplate(mapOf(resource.body.value))) return resource;
  let next = resource;
  const expand = (template: string, path: Path): string =>
    template.replace(
      REFERENCE,
      (reference, counts?: string, name?: string, modifier: string = '') => {
        if (name === undefined) return '$';
        const variable = variables.get(name);
        const text =
          variable?.value === undefined ? undefined : textOf(variable).replaceAll('\n', '');
        const [hasDefault, fallback = ''] = /^(?::[-=]|=)(.*)$/s.exec(modifier) ?? [];
        if (hasDefault && (!variable || text === '')) return expand(fallback, path);
        const whole = counts && text !== undefined ? String(text.length) : text;
        const result =
          whole === undefined || counts || hasDefault ? whole : modified(whole, modifier);
        payForCopy(layer.session, result, 0);
        if (result !== undefined) return result;
        const cure = variable
          ? 'Its value cannot be worked out here.'
          : 'Set it under postBuild.substitute, or open the ConfigMap that holds it.';
        next = doubting(
          next,
          `Flux puts a value for \${${name}} here, so this is not checked. ${cure}`,
          path,
        );
        return reference;
      },
    );

  const visit = (node: Traced, path: Path): Traced => {
    const { value } = node;
    if (!hasReference(value)) return node;
    if (typeof value === 'string') {
      const text = expand(value, path);
      if (text === value) return node;
      const whole = variables.get(/^\$\{(\w+)(?:(?::[-=]|=)[^{}]*)?\}$/.exec(value)?.[1] ?? '');
      return made(reread(value, text), whole?.by ?? node.by, node);
    }
    const inner = mapChildren(node, (part, key) => visit(part, [...path, key]));
    const renamed = fields(inner).flatMap(([key, field]) => {
      const name = expand(key, path);
      return name === key
        ? []
        : [[key, made(undefined, field.by)] as const, [name, field] as const];
    });
    return renamed.length > 0 ? withFields(inner, renamed) : inner;
  };
  const body = visit(resource.body, []);
  return withBody(next, body);
}
