import type { AnyField } from './binding/field-ref.ts';

const WORD = /[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+\d*|[A-Z]|\d+/g;
const CAPITALS = new Set(
  'api cpu csi dns fs grpc http id ip nfs os tcp tls ttl tty uid url'.split(' '),
);

/** `hostIPC` reads "Host IPC". A key that is not in camel case is left as it is. */
export function humanize(key: string): string {
  if (!/^[a-z][a-zA-Z\d]*$/.test(key)) return key;
  const words = (key.match(WORD) ?? []).map((word) => {
    if (CAPITALS.has(word.toLowerCase())) return word.toUpperCase();
    return /^[A-Z]{2}/.test(word) ? word : word.toLowerCase();
  });
  return capitalize(words.join(' ')).replace(/ seconds$/, ' (s)');
}

export const capitalize = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function labelOf({ path }: AnyField): string {
  const key = path.at(-1) ?? '';
  if (typeof key === 'string') return humanize(key);
  return `${humanize(String(path.at(-2)))} ${key + 1}`;
}

/** For lists whose key is not a plural. */
const NOUNS = new Map<unknown, string>([
  ['command', 'word'],
  ['args', 'argument'],
  ['ingress', 'ingress rule'],
  ['egress', 'egress rule'],
  ['from', 'source'],
  ['to', 'destination'],
]);

/** What one item of a list or map is called: `policies` holds a "policy". */
export function nounOf({ path, shape }: AnyField): string {
  const known = shape?.type === 'list' ? NOUNS.get(path.at(-1)) : undefined;
  if (known) return known;
  const plural = humanize(String(path.at(-1)));
  if (!/^[A-Z][\w ]*[^s]s$|sses$/.test(plural)) return shape?.type === 'list' ? 'item' : 'entry';
  const singular = plural.replace(/ies$/, 'y').replace(/(?<=ss|alias)es$|s$/, '');
  return /^[A-Z]{2}/.test(singular) ? singular : singular.toLowerCase();
}
