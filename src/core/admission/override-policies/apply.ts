import { applyOrigins } from './origin.ts';
import { patch } from './patch.ts';
import type { PlacedRule } from './policy.ts';
import { resolve } from './references.ts';
import { type Run, TEMPLATE } from './run.ts';
import { applyAffinity } from './template/affinity.ts';
import { applyMetadata } from './template/metadata.ts';
import { applyOversell } from './template/oversell.ts';
import { applyResources, prepareResources } from './template/resources.ts';
import { applyTolerations } from './template/tolerations.ts';
import { whySkipped } from './template/validity.ts';
import type { Template } from './types.ts';

function applyTemplate(template: Template, run: Run): void {
  const { type = '', valueRef } = template;
  // The webhook fetches what a reference names even where it does not use the value.
  const referred = valueRef && resolve(valueRef, run);
  if (type === 'labels' || type === 'annotations') return applyMetadata(template, referred, run);
  const root = (type === 'resources' || type === 'resourcesOversell') && prepareResources(run);
  if (whySkipped(template)) return;
  if (root) return (type === 'resources' ? applyResources : applyOversell)(template, root, run);
  (type === 'affinity' ? applyAffinity : applyTolerations)(template, run);
  if (run.object.kind !== 'Pod') run.wrote(['spec', type], [...TEMPLATE, 'type']);
}

/** One rule's overriders, in upstream's order. Matches applyPolicyOverriders. */
export function applyRule({ rule, rendered, hasCue }: PlacedRule, run: Run): void {
  const { origin, plaintext = [] } = rule.overriders ?? {};
  if (rendered) applyTemplate(rendered, run);
  if (hasCue) run.doubt('PolicyCue', 'has CUE, which is never run here.');
  if (origin) return applyOrigins(origin, run.object);
  plaintext.forEach((edit, index) => {
    const source = ['overriders', 'plaintext', index];
    run.wrote(patch(run.object, edit, source), source);
  });
}
