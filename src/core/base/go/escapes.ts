/** The control characters that Go, CEL, CUE and YAML write as a backslash and a letter. */
export const CONTROL_BY_LETTER = new Map(
  Object.entries({ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }),
);
