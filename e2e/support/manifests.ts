export const configMap = (name: string, rest = '') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${rest}`;

export const configMaps = (count: number, rest = '') =>
  Array.from({ length: count }, (_, index) => configMap(`map-${index}`, rest)).join('---\n');
