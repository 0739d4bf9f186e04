import { own } from '../../base/json.ts';
import {
  compareQuantities,
  hasFractionalBytes,
  parseQuantity,
  wholeValue,
} from '../../base/quantity.ts';
import { nearest } from '../../base/wording.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import type * as api from '../../schema/generated/types.ts';
import type { PodContext } from '../context.ts';
import { validateClaimUses } from './claims.ts';
import {
  allowsOvercommit,
  amountFault,
  COMPUTE_RESOURCES,
  containerResourceName,
  HUGE_PAGES,
  isHugePages,
  isPodLevelResource,
  resourceName,
} from './names.ts';
import { type Amounts, containerTotals } from './totals.ts';

const SIDES = ['limits', 'requests'] as const;

type Side = (typeof SIDES)[number];
type Level = 'container' | 'pod';
type At = Cursor<api.ResourceRequirements>;

export function isWholePages(name: string, amount: string): boolean {
  const size = parseQuantity(name.slice(HUGE_PAGES.length));
  if (!size || size.nanos <= 0n || hasFractionalBytes(size.text)) return false;
  const bytes = wholeValue(amount);
  // The server reads an amount beyond 64 bits as zero here.
  return bytes >= 2n ** 63n || bytes % wholeValue(size.text) === 0n;
}

function hugePageFault(name: string, amount: string, { allow }: PodContext): string | undefined {
  if (!isHugePages(name) || allow.indivisibleHugePages || isWholePages(name, amount)) {
    return undefined;
  }
  return 'Use a multiple of the page size, which the name gives, as in hugepages-2Mi: 64Mi.';
}

/** A Pod's requests default to its limits, so a mistake in a limit comes back as one in a request. */
const echoOfLimit = (at: At, side: Side, name: string, isCopy: boolean) =>
  side === 'requests' && isCopy ? at.pathTo(['limits', name]) : undefined;

function validateName(at: At, side: Side, name: string, level: Level, isLimited: boolean): void {
  const fault = level === 'pod' ? resourceName(name) : containerResourceName(name);
  if (!fault && (level === 'container' || isPodLevelResource(name))) return;
  const near = nearest(name, COMPUTE_RESOURCES);
  const fixes =
    near && near !== name
      ? [at.fixRenaming([side, name], near, near === name.toLowerCase())]
      : undefined;
  const details = { onKey: true, fixes, echoOf: echoOfLimit(at, side, name, isLimited) };
  const reason = fault ? 'FieldValueInvalid' : 'FieldValueNotSupported';
  const message =
    fault ?? 'A pod as a whole takes only cpu, memory and huge pages. Set this on a container.';
  at.as(`${side}[${name}]`).report('error', reason, [side, name], message, details);
}

function requireLimit(at: At, name: string, request: string): void {
  if (allowsOvercommit(name)) return;
  const message = `${name} needs a limit equal to its request.`;
  const fixes = [{ ...at.fixTo(['limits', name], request, true), title: 'Add the limit' }];
  at.as('limits').required(['requests', name], message, { fixes });
}

function compareWithLimit(at: At, name: string, request: string, limit: string | undefined): void {
  if (limit === undefined) return requireLimit(at, name, request);
  const order = request === limit ? 0 : compareQuantities(request, limit);
  const mayBeLower = allowsOvercommit(name);
  if (order === 0 || (order < 0 && mayBeLower)) return;
  const message = mayBeLower
    ? `The request is above the limit of ${limit}. Lower it, or raise the limit.`
    : `The request for ${name} must equal its limit of ${limit}.`;
  const fixes = [at.fixTo(['requests', name], limit, false)];
  at.as('requests').invalid(['requests', name], message, { fixes });
}

// Matches validateResourceRequirements.
function validateAmounts(
  resources: api.ResourceRequirements,
  at: At,
  context: PodContext,
  level: Level,
): void {
  let hasHugePages = false;
  let hasCpuOrMemory = false;
  for (const side of SIDES) {
    const amounts = resources[side];
    for (const name in amounts) {
      const amount = amounts[name] ?? '';
      const limit = own(resources.limits, name);
      validateName(at, side, name, level, limit !== undefined);
      const fault = amountFault(name, amount) ?? hugePageFault(name, amount, context);
      if (fault) {
        const echoOf = echoOfLimit(at, side, name, amount === limit);
        at.as(`${side}[${name}]`).invalid([side, name], fault, { echoOf });
      }
      if (side === 'requests') compareWithLimit(at, name, amount, limit);
      hasHugePages ||= isHugePages(name);
      hasCpuOrMemory ||= name === 'cpu' || name === 'memory';
    }
  }
  if (hasHugePages && !hasCpuOrMemory) {
    at.forbidden(HERE, 'Huge pages need an amount of cpu or memory beside them.', { onKey: true });
  }
}

export const validateContainerResources: Rule<api.ResourceRequirements, PodContext> = (
  resources,
  at,
  context,
) => {
  validateAmounts(resources, at, context, 'container');
  at.field('claims', validateClaimUses, context);
};

/** The server checks overhead as if it were a container's limits. */
export const validateOverhead: Rule<Amounts, PodContext> = (overhead, at, context) => {
  const mark = at.findings.length;
  validateAmounts({ limits: overhead }, at, context, 'container');
  const limitsStep = at.pathTo().length;
  for (const finding of at.findings.slice(mark)) {
    finding.path = finding.path.toSpliced(limitsStep, 1);
    finding.fixes = finding.fixes?.map((fix) => ({
      ...fix,
      intents: fix.intents?.map((intent) => ({ ...intent, path: finding.path })),
    }));
  }
};

function compareWithContainers(spec: api.PodSpec, at: Cursor<api.PodSpec>, side: Side): void {
  for (const [name, total] of Object.entries(containerTotals(spec, side))) {
    const amount = own(spec.resources?.[side], name);
    if (amount === undefined || compareQuantities(total, amount) <= 0) continue;
    if (side === 'limits' && !isHugePages(name)) continue;
    const where = ['resources', side, name];
    const message = `The containers’ ${side} add up to ${total}. Use at least that.`;
    at.as(`resources.${side}[${name}]`).invalid(where, message, {
      fixes: [at.fixTo(where, total, false)],
    });
  }
}

// Matches validatePodResourceConsistency.
function validatePodTotals(spec: api.PodSpec, at: Cursor<api.PodSpec>): void {
  for (const side of SIDES) compareWithContainers(spec, at, side);
  spec.containers?.forEach(({ resources }, index) => {
    for (const [name, limit] of Object.entries(resources.limits ?? {})) {
      const podLimit = own(spec.resources?.limits, name);
      if (podLimit === undefined || compareQuantities(limit, podLimit) <= 0) continue;
      const message = `This is above the whole pod’s limit of ${podLimit}. Lower it, or raise that.`;
      const where = ['containers', index, 'resources', 'limits', name];
      at.as(`resources.containers[${index}][${name}].limits`).invalid(where, message);
    }
  });
}

const validatePodAmounts: Rule<api.ResourceRequirements, PodContext> = (resources, at, context) => {
  at.absent('claims', 'Claims belong to a container’s resources. Move them there.');
  validateAmounts(resources, at, context, 'pod');
  at.field('claims', validateClaimUses, context);
};

/** Matches validatePodResources. */
export const validatePodResources: Rule<api.PodSpec, PodContext> = (spec, at, context) => {
  if (!spec.resources || !at.gates.PodLevelResources) return;
  if (spec.os?.name === 'windows') {
    return at.absent('resources', 'A Windows pod takes resources only on its containers.');
  }
  at.field('resources', validatePodAmounts, context);
  validatePodTotals(spec, at);
};
