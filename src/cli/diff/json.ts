import type { Impact } from '../../core/impact/impact.ts';

/** An integer too large for a double is given as text, which no reader rounds. */
export function asJson({ targets, ...rest }: Impact): string {
  const shown = targets.map(({ objects, ...target }) => ({
    ...target,
    objects: objects.map(({ id: _id, ...object }) => object),
  }));
  return JSON.stringify(
    { ...rest, targets: shown },
    (_key, value: unknown) => (typeof value === 'bigint' ? String(value) : value),
    2,
  );
}
