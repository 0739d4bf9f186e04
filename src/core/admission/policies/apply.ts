import { formatPath, samePath } from '../../base/path.ts';
import { decode } from '../../schema/decode.ts';
import { applyOrigins } from './origin.ts';
import { patch } from './patch.ts';
import { aKind, Denial, type Run, TEMPLATE } from './run.ts';
import { applyAffinity } from './template/affinity.ts';
import { applyMetadata } from './template/metadata.ts';
import { applyOversell } from './template/oversell.ts';
import { applyResources, prepareResources } from './template/resources.ts';
import { applyTolerations } from './template/tolerations.ts';
import { whySkipped } from './template/validity.ts';
import type { Overriders, Template } from './types.ts';

export const besideTemplate = (type: string, kind: string) =>
  `This has no effect on ${aKind(kind)}. Template ${type} go to spec.${type}, where only a Pod has them, and the server drops them.`;

function applyScheduling(template: Template, run: Run): void {
  const { type = '' } = template;
  const { kind } = run.request;
  if (type === 'affinity') applyAffinity(template, run);
  else applyTolerations(template, run);
  if (!faultsOf(run).some(({ path }) => samePath(path, ['spec', type]))) return;
  run.note({
    reason: 'PolicyNoEffect',
    path: [...TEMPLATE, 'type'],
    message: besideTemplate(type, kind.kind),
  });
}

function applyTemplate(template: Template, run: Run): void {
  const { type } = template;
  if (type === 'labels' || type === 'annotations') return applyMetadata(template, run);
  const root = (type === 'resources' || type === 'resourcesOversell') && prepareResources(run);
  if (whySkipped(template)) return;
  if (!root) applyScheduling(template, run);
  else if (type === 'resources') applyResources(template, root, run);
  else applyOversell(template, root, run);
}

const faultsOf = ({ object, request: { kind } }: Run) =>
  (kind.decode?.(object) ?? decode(object, kind.shape)).faults;

/** The server reads a webhook's result loosely: it drops unknown fields, but refuses a wrong type. */
function checkingResult(run: Run, source: readonly string[], change: () => void): void {
  const known = new Set(faultsOf(run).map(({ path }) => formatPath(path)));
  change();
  for (const { type, path } of faultsOf(run)) {
    const field = formatPath(path);
    if (known.has(field)) continue;
    if (type === 'wrongType') {
      throw new Denial(source, `It writes a value of the wrong type to ${field}.`);
    }
    const message = `There is no field ${field} in ${aKind(run.request.kind.kind)}, so the server drops what this writes there.`;
    run.note({ reason: 'PolicyNoEffect', path: source, message });
  }
}

/** One rule's overriders, in upstream's order. Matches applyPolicyOverriders. */
export function applyOverriders(
  { template, cue, origin, plaintext = [] }: Overriders,
  run: Run,
): void {
  if (template) applyTemplate(template, run);
  if (cue) run.doubt('PolicyCue', 'has CUE, which is never run here.');
  if (origin) return applyOrigins(origin, run.object);
  if (plaintext.length === 0) return;
  const source = ['overriders', 'plaintext'];
  checkingResult(run, source, () =>
    plaintext.forEach((edit, index) => patch(run.object, edit, [...source, index])),
  );
}
