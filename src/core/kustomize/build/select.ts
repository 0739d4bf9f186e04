import { childOf, valueAt } from '../../base/json.ts';
import { type Requirement, satisfies } from '../../base/selectors.ts';
import { quoted } from '../../base/wording.ts';
import { textOf } from '../trace/spelling.ts';
import { child, descend, textIn, type Traced } from '../trace/traced.ts';
import { fail } from './fault.ts';
import type { ResourceId } from './identity.ts';
import { refusePattern, wholePattern } from './patterns.ts';
import { firstId, type Resource } from './resource.ts';

function partMatcher(selector: Traced, key: string): (text: string) => boolean {
  const pattern = textIn(selector, key);
  if (!pattern) return () => true;
  const compiled = wholePattern(pattern) ?? refusePattern(child(selector, key).by, pattern);
  return (text) => compiled.test(text);
}

function idMatchers(selector: Traced) {
  const [group, version, kind] = [
    partMatcher(selector, 'group'),
    partMatcher(selector, 'version'),
    partMatcher(selector, 'kind'),
  ];
  return {
    type: (id: ResourceId) => kind(id.kind) && group(id.group) && version(id.version),
    name: partMatcher(selector, 'name'),
    namespace: partMatcher(selector, 'namespace'),
  };
}

/** As a replacement selects: by the namespace as it is written. */
export function idSelector(selector: Traced): (id: ResourceId) => boolean {
  const { type, name, namespace } = idMatchers(selector);
  return (id) => name(id.name) && type(id) && namespace(id.namespace);
}

const WORD = '(?:[a-z0-9](?:[\\w.-]{0,61}[a-z0-9])?)';
const KEY = `(?:[a-z0-9.-]+/)?${WORD}`;
const REQUIREMENT = new RegExp(
  `^(?:!\\s*(${KEY})|(${KEY})(?:\\s*(==?|!=|<|>)\\s*(${WORD}?)|\\s+(in|notin)\\s*\\(([\\w.,\\s-]*)\\))?)$`,
  'i',
);
const OPERATORS: Readonly<Record<string, string>> = {
  '=': 'In',
  '==': 'In',
  in: 'In',
  '!=': 'NotIn',
  notin: 'NotIn',
  '<': 'Lt',
  '>': 'Gt',
};

function requirementsIn(selector: Traced, field: string): Requirement[] {
  const text = textIn(selector, field).trim();
  return (text ? text.split(/,(?![^(]*\))/) : []).map((part) => {
    const [found, absent, key = '', sign, value = '', word, list] =
      REQUIREMENT.exec(part.trim()) ?? [];
    if (!found)
      fail(
        child(selector, field).by,
        `${quoted(part)} is no selector. Write it as in app=web, or tier in (a, b).`,
      );
    if (absent) return { key: absent, operator: 'DoesNotExist' };
    const values = list?.split(',').map((one) => one.trim()) ?? [value];
    return { key, operator: OPERATORS[sign ?? word ?? ''] ?? 'Exists', values };
  });
}

/** By `labelSelector` and `annotationSelector`. As in kustomize, a broken one fails only when used. */
export function metadataSelector(selector: Traced): (resource: Resource) => boolean {
  const tests = (['label', 'annotation'] as const).flatMap((name) => {
    if (!textIn(selector, `${name}Selector`)) return [];
    const path = ['metadata', `${name}s`];
    let requirements: Requirement[] | undefined;
    return ({ body }: Resource) =>
      (requirements ??= requirementsIn(selector, `${name}Selector`)).every((rule) => {
        const isSet = childOf(valueAt(body.value, path), rule.key) !== undefined;
        return satisfies(isSet ? textOf(descend(body, [...path, rule.key])) : undefined, rule);
      });
  });
  return (resource) => tests.every((test) => test(resource));
}

/** Matches `ResMap.Select`: an object is known by its first name and by its present one. */
export function select(resources: readonly Resource[], selector: Traced): Resource[] {
  const { type, name, namespace } = idMatchers(selector);
  const hasMetadata = metadataSelector(selector);
  return resources.filter((resource) => {
    const [first, now] = [firstId(resource), resource.id];
    return (
      type(now) &&
      (name(first.name) || name(now.name)) &&
      (namespace(first.scope) || namespace(now.scope)) &&
      hasMetadata(resource)
    );
  });
}
