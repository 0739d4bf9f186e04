import type { Intent } from '../base/intent.ts';
import { childOf, isObject, type Json, type JsonObject } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { changeParameters, readParameters } from '../generate/live.ts';
import { ownUpdates } from '../references/updates.ts';
import type { Schema } from '../schema/table.ts';
import { applyIntents } from '../yaml/edit.ts';
import { type Conversion, convertKind } from './convert.ts';
import { workloadKindOf } from '../schema/kinds.ts';

/** Sets what the command says beyond parameters, such as a namespace or a second container. */
function missing(object: Json | undefined, wanted: Json | undefined, path: Path): Intent[] {
  if (wanted === undefined) return [];
  if (object === undefined) return [{ op: 'set', path, value: wanted }];
  const key = path.at(-1);
  if (isObject(wanted)) {
    return Object.keys(wanted).flatMap((one) =>
      missing(childOf(object, one), wanted[one], [...path, one]),
    );
  }
  if (!Array.isArray(wanted)) return object === wanted ? [] : [{ op: 'set', path, value: wanted }];
  if (key !== 'containers') return [];
  return wanted.flatMap((item, index) => missing(childOf(object, index), item, [...path, index]));
}

/**
 * Gives a workload the kind and all the parameters of one that a command made. What no parameter
 * stands for, such as probes and volumes, stays as it is written.
 */
export function fillFrom(object: JsonObject, made: JsonObject, schema: Schema): Conversion {
  const [from, to, wanted] = [workloadKindOf(object), workloadKindOf(made), readParameters(made)];
  if (!from || !to || !wanted) return { intents: [], dropped: [] };
  const { intents, ...lost } = convertKind(object, from, to, schema);
  const converted = applyIntents(object, intents);
  const changes = Object.fromEntries(
    wanted.generator.parameters.map(({ name }) => [name, wanted.parameters[name]]),
  );
  const changed = changeParameters(converted, changes).intents ?? [];
  const rest = missing(applyIntents(converted, changed), made, []);
  const own = ownUpdates(converted, [...changed, ...rest]);
  return { ...lost, intents: [...intents, ...changed, ...rest, ...own] };
}
