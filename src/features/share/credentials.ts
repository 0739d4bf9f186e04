import { stringAt } from '../../core/base/json.ts';
import type { MapNode } from '../../core/yaml/node.ts';
import type { Root } from '../../core/yaml/parse/piece.ts';
import { walk } from './walk.ts';

const TELLING_NAME =
  /(pass(word|wd|phrase)?|pwd|secret|token|credentials?|(api|access|private|secret|licen[sc]e)[_.-]?key)$/i;
const TELLING_VALUE =
  /:\/\/[^\s/:@]{0,200}:[^\s/@$]{1,200}@|PRIVATE KEY-----|\bAKIA[A-Z0-9]{16}\b|\b(gh[pousr]_|xox[abp]-|glpat-|sk_live_)\w{8}|\beyJ[\w-]{10,200}\.eyJ|--(password|token)=[^\s$]/;
const HARMLESS_VALUE = /^(|true|false|\$\(\w+\)|\$\{?\w+\}?|\/[\w./-]+|\{\{.*\}\})$/i;

function looksLikeCredential(name: string, value: unknown): boolean {
  if (Array.isArray(value))
    return value.some((item) => typeof item === 'string' && TELLING_VALUE.test(item));
  if (typeof value !== 'string' && typeof value !== 'number') return false;
  const text = String(value);
  return TELLING_VALUE.test(text) || (TELLING_NAME.test(name) && !HARMLESS_VALUE.test(text));
}

function namesIn({ entries, value }: MapNode): string[] {
  // In an env entry, the name that tells is beside the value.
  const nameOf = (key: string) => (key === 'value' && stringAt(value, ['name'])) || key;
  return entries
    .filter(({ name, node }) => looksLikeCredential(nameOf(name), node.value))
    .map(({ name }) => nameOf(name));
}

/** Names the env entries and keys whose values look like passwords, tokens or keys. */
export function findCredentials(roots: readonly Root[]): string[] {
  return roots.flatMap(({ node: root }) => {
    const names = new Set<string>();
    walk(root, (node) => {
      if (node.kind === 'map') for (const name of namesIn(node)) names.add(name);
    });
    const owner = [stringAt(root.value, ['kind']), stringAt(root.value, ['metadata', 'name'])]
      .join(' ')
      .trim();
    return [...names].map((name) => (owner ? `${name} in ${owner}` : name));
  });
}
