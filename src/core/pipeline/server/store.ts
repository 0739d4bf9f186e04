import { explainSchemaOnly, metadataRulesFor } from '../../kinds/schema-only.ts';
import type { Step } from '../../origins/trace.ts';
import type { Cursor } from '../../rules/cursor.ts';
import {
  dropRepeatedOwners,
  validateMetadata,
  validateMetadataUpdate,
} from '../../rules/metadata.ts';
import type { AdmissionRequest } from '../../rules/plugin.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import type { Cluster } from './cluster.ts';
import { prepare } from './prepare.ts';

function validate({ kind, object, old }: AdmissionRequest, at: Cursor<KubernetesObject>): void {
  const { strategy } = kind;
  const mark = at.findings.length;
  const rules = strategy ?? metadataRulesFor(kind);
  if (rules && old) at.field('metadata', validateMetadataUpdate, { rules, old: old.metadata });
  else if (rules && !rules.metadataLast) at.field('metadata', validateMetadata, rules);

  if (!strategy) explainSchemaOnly(kind, at);
  else if (old && strategy.validateUpdate) strategy.validateUpdate(object, old, at);
  else strategy.validate(object, at, old);

  if (rules?.metadataLast && !old && !at.hasErrorsSince(mark)) {
    at.field('metadata', validateMetadata, rules);
  }
}

/** Turns the object that was sent into the one that is stored: allocate, prepare, validate, warn. */
export function prepareAndValidate(
  request: AdmissionRequest,
  { serviceRanges }: Cluster,
  at: Cursor<KubernetesObject>,
  step?: Step,
): void {
  const { kind, object, old } = request;
  const mark = at.findings.length;
  at.field('metadata', dropRepeatedOwners);
  kind.strategy?.allocate?.(object, old, serviceRanges, at);
  const isAllocated = !at.hasErrorsSince(mark);
  prepare(request, at);
  step?.('server', object);
  if (isAllocated) validate(request, at);
  kind.strategy?.warnings?.(object, at, old);
  kind.strategy?.canonicalize?.(object);
  step?.('canonical', object);
}
