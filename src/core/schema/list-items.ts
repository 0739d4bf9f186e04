import { type Finding, findingAt } from '../base/finding.ts';
import { isObject, type Json } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { childShape, type Shape } from './shape.ts';

function refusal(path: Path, message: string): Finding {
  return findingAt('error', 'InvalidListItem', path, message);
}

/** Inside a `List`, kubectl checks the OpenAPI schema itself, and is stricter than the server. */
export function checkListItem(
  value: Json | undefined,
  shape: Shape | undefined,
  path: Path = [],
): Finding[] {
  if (!shape || typeof value !== 'object' || value === null) return [];
  const children: [string | number, Json | undefined][] = Array.isArray(value)
    ? [...value.entries()]
    : Object.entries(value);
  const findings = children.flatMap(([key, child]) =>
    child === null && (shape.type === 'list' || shape.type === 'map')
      ? [
          refusal(
            [...path, key],
            'Inside a List, kubectl refuses an empty value here. Fill it in or remove it.',
          ),
        ]
      : checkListItem(child, childShape(shape, key), [...path, key]),
  );
  if (shape.type !== 'struct' || !isObject(value)) return findings;
  for (const { name, required } of shape.fields.values()) {
    if (required && (value[name] ?? null) === null) {
      findings.push(refusal([...path, name], `Inside a List, kubectl insists on ${name}. Add it.`));
    }
  }
  return findings;
}
