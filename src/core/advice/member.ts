import { changeTo, type Details, type Finding, findingAt } from '../base/finding.ts';
import type { JsonObject } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { builtInSchema } from '../schema/built-in.ts';
import type { PodTemplateSpec } from '../schema/generated/types.ts';
import { readTemplate } from '../schema/read-template.ts';
import { type Reference, referencesOf } from '../schema/references.ts';
import type { KindId } from '../schema/table.ts';

export interface Named extends KindId {
  name: string;
  namespace: string;
}

/** An object of the workspace, with what advice asks about it worked out once. */
export interface Member extends Named {
  written: JsonObject;
  stored: JsonObject | undefined;
  /** Its kind is one of Kubernetes' own, so `stored` has that kind's generated type. */
  isBuiltIn: boolean;
  pod: PodTemplateSpec | undefined;
  references: readonly Reference[];
}

export function memberOf(
  { apiVersion, kind, name, namespace }: Named,
  written: JsonObject,
  stored: JsonObject | undefined,
  admittedPod: JsonObject | undefined,
): Member {
  const isBuiltIn = stored !== undefined && builtInSchema.kind(apiVersion, kind) !== undefined;
  const pod = admittedPod
    ? readTemplate(admittedPod, true)
    : readTemplate(stored ?? written, isBuiltIn);
  const references = referencesOf(written);
  return { apiVersion, kind, name, namespace, written, stored, isBuiltIn, pod, references };
}

/** The stored object, if the member is of this built-in kind. */
export function storedAs<T>(member: Member, kind: string): T | undefined {
  return member.isBuiltIn && member.kind === kind ? (member.stored as T) : undefined;
}

export const titleOf = ({ kind, name }: Member) => `${kind} ${name}`;

export function advice(rule: string, path: Path, message: string, details?: Details): Finding {
  return findingAt('advice', rule, path, message, details);
}

/** A guess at what was meant, which only the author can confirm. */
export function suggesting(path: Path, value: string | number): Details {
  return { fixes: [changeTo(path, value, false)] };
}
