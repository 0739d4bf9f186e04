import type { Author } from '../../base/author.ts';
import type { JsonObject } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { type Cursor, HERE } from '../../rules/cursor.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import type { Invocation } from './invocations.ts';
import { policyAt } from './known.ts';
import type { Attributes } from './match.ts';

/** What a policy has against an object. The message continues the policy's name. */
export interface Objection {
  action: 'Deny' | 'Warn' | 'Audit' | 'Doubt';
  message: string;
  by: Author;
  read?: Path;
}

const FINDINGS = {
  Deny: ['error', 'AdmissionPolicyDenied'],
  Warn: ['warning', 'AdmissionPolicyWarning'],
  Audit: ['advice', 'AdmissionPolicyAudit'],
  Doubt: ['unchecked', 'AdmissionPolicyNotChecked'],
} as const;

export const doubting = (why: string, by: Author): Objection => ({
  action: 'Doubt',
  message: `is not checked, because ${why}.`,
  by,
});

/** Tells whoever traces the request that a policy sees the object. Without a place, it gets no blame. */
export function noteMatch(
  { policy }: Invocation,
  { request }: Attributes,
  object: JsonObject,
): void {
  request.credit?.({ ...policyAt(policy), place: undefined }, object);
}

export function report(
  objection: Objection,
  { request }: Attributes,
  at: Cursor<KubernetesObject>,
) {
  const { action, message, by, read } = objection;
  const [source, reason] = FINDINGS[action];
  // A workload's template has no kind.
  const isWhole = !read || (read.length === 1 && read[0] !== 'spec');
  const where = isWhole ? (request.owner ? HERE : 'kind') : read;
  const details = { by, onKey: isWhole && request.owner !== undefined, hint: action === 'Audit' };
  at.report(source, reason, where, `${by.label} ${message}`, details);
}
