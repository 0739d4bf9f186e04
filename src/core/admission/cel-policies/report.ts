import type { Author } from '../../base/author.ts';
import type { JsonObject } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import { reportOnWhole } from '../authors.ts';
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
  const [text, details] = [`${by.label} ${message}`, { by, hint: action === 'Audit' }];
  if (read && (read.length > 1 || read[0] === 'spec'))
    at.report(source, reason, read, text, details);
  else reportOnWhole(request, at, { source, reason, message: text, ...details });
}
