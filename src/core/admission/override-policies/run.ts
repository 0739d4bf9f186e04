import type { Fix } from '../../base/finding.ts';
import type { JsonObject } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import type { AdmissionRequest } from '../../rules/plugin.ts';

/** Something to say about a rule, at a path from the rule. */
export interface Trap {
  reason: string;
  path: Path;
  message: string;
  fixes?: Fix[];
}

/** One rule at work on one object. */
export interface Run {
  request: AdmissionRequest;
  /** A private copy, with the edits so far. */
  object: JsonObject;
  /** Empty for a kind that has none. */
  namespace: string;
  /** Leaves advice on the rule. */
  note(trap: Trap): void;
  /** Marks a place where the server may not know the field, or refuse the value. */
  wrote(path: Path, source: Path): void;
  /** Says what part of the rule could not be carried out here. */
  doubt(reason: string, message: string): void;
}

/** A rule failed, which has the webhook deny the whole request. */
export class Denial extends Error {
  /** From the rule. */
  readonly path: Path;
  readonly reason: string;

  constructor(path: Path, message: string, reason = 'PolicyDenies') {
    super(message);
    this.path = path;
    this.reason = reason;
  }
}

export const TEMPLATE: Path = ['overriders', 'template'];

export const trapAt = (reason: string, path: Path, message: string, fixes?: Fix[]): Trap => ({
  reason,
  path,
  message,
  fixes,
});

/** The same, at a path from the rule's template. */
export const templateTrap: typeof trapAt = (reason, path, ...rest) =>
  trapAt(reason, [...TEMPLATE, ...path], ...rest);

/** `a Pod`, `an Ingress` */
export const aKind = (kind: string) => `${/^[AEIO]/.test(kind) ? 'an' : 'a'} ${kind}`;

/** The server fills the namespace in before the webhook looks. It is no rule's doing, so it is kept apart. */
export function asSent({ object, namespace }: Pick<Run, 'object' | 'namespace'>): JsonObject {
  return {
    ...object,
    metadata: Object.assign({}, object.metadata, { namespace: namespace || undefined }),
  };
}
