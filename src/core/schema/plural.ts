/** The resource of a kind whose definition does not name one, such as `ingresses` or `gateways`. */
export function regularPlural(kind: string): string {
  const name = kind.toLowerCase();
  if (/(ss|us|x|ch|sh)$/.test(name)) return `${name}es`;
  return name.endsWith('s') ? name : `${name.replace(/(?<![aeiou])y$/, 'ie')}s`;
}
