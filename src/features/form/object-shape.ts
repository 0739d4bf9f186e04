import { stringAt } from '../../core/base/json.ts';
import { workloadKindOf } from '../../core/schema/kinds.ts';
import type { Shape } from '../../core/schema/shape.ts';
import { useForm } from '../../forms/binding/store.ts';
import { useSchema } from '../../forms/binding/use-schema.ts';
import { useAddedShape } from '../../state/shapes.ts';

/** The schema of the selected object's kind. Without one, forms go by what is written. */
export function useObjectShape(): Shape | undefined {
  const apiVersion = useForm(({ written }) => stringAt(written, ['apiVersion']) ?? '');
  const kind = useForm(({ written }) => stringAt(written, ['kind']) ?? '');
  // A workload in a version that is gone has much the same fields as its successor.
  const current = workloadKindOf({ apiVersion, kind })?.apiVersion ?? apiVersion;
  const builtIn = useSchema().kind(current, kind)?.shape;
  const added = useAddedShape(apiVersion, builtIn ? undefined : kind);
  return builtIn ?? added;
}
