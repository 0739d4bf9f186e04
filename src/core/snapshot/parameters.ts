// The objects that admission policies take as parameters, which alone are kept with their content.
import { groupBy } from '../base/collections.ts';
import { isObject, type Json, type JsonObject, mapOf, stringOf } from '../base/json.ts';
import { selects } from '../base/selectors.ts';
import { decodeAs } from '../schema/decode-as.ts';
import type { ParamRef } from '../schema/generated/types.ts';
import { identityOf, labelsOf } from '../schema/identity.ts';
import { groupOf, type KindId } from '../schema/table.ts';
import { credentialsIn } from '../secrets/in-text.ts';
import { isNamedCredential } from '../secrets/names.ts';

export interface ParameterSource extends KindId {
  ref: ParamRef;
}

/** What each binding takes its parameters from. */
export function parameterSources(objects: readonly JsonObject[]): ParameterSource[] {
  const all = objects.filter(({ kind }) => /AdmissionPolicy(Binding)?$/.test(stringOf(kind)));
  const byName = groupBy(all, (one) => `${identityOf(one).kind} ${identityOf(one).name}`);
  return all.flatMap((binding) => {
    const { policyName, paramRef } = decodeAs('ValidatingAdmissionPolicyBindingSpec', binding.spec);
    const policyKind = identityOf(binding).kind.replace(/Binding$/, '');
    const policy = byName.get(`${policyKind} ${policyName}`)?.at(-1);
    const { apiVersion, kind } = decodeAs('ParamKind', mapOf(policy?.spec).paramKind);
    return apiVersion && kind && paramRef ? [{ apiVersion, kind, ref: paramRef }] : [];
  });
}

export function isParameterOf({ apiVersion, kind, ref }: ParameterSource, object: JsonObject) {
  const id = identityOf(object);
  if (id.kind !== kind || groupOf(id.apiVersion) !== groupOf(apiVersion)) return false;
  if (ref.namespace && ref.namespace !== id.namespace) return false;
  if (ref.name) return ref.name === id.name;
  return selects(ref.selector, labelsOf(object));
}

const RUNS_SOMETHING = /^(env|envFrom|command|args|stringData|caBundle|clientConfig)$/;

/** Whether it has a credential anywhere, or anything of a container's environment or command. */
export function holdsSecrets(value: Json | undefined, name = ''): boolean {
  if (typeof value === 'string')
    return isNamedCredential(name, value) || credentialsIn(value, name).length > 0;
  if (Array.isArray(value)) return value.some((item) => holdsSecrets(item, name));
  if (!isObject(value)) return false;
  return (
    value.kind === 'Secret' ||
    Object.entries(value).some(
      ([key, child]) =>
        (RUNS_SOMETHING.test(key) && typeof child === 'object') || holdsSecrets(child, key),
    )
  );
}
