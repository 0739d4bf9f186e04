/** The resource of a built-in kind, such as `ingresses`. */
export const regularPlural = (kind: string) =>
  `${kind.toLowerCase().replace(/y$/, 'ie').replace(/ss$/, 'sse').replace(/s$/, '')}s`;
