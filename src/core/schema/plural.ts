/** Such as `Ingresses` or `Gateways`. */
export function pluralOf(kind: string): string {
  if (/(ss|us|x|ch|sh)$/i.test(kind)) return `${kind}es`;
  return /s$/i.test(kind) ? kind : `${kind.replace(/(?<![aeiou])y$/i, 'ie')}s`;
}

/** The resource of a kind whose definition does not name one. */
export const regularPlural = (kind: string) => pluralOf(kind).toLowerCase();
