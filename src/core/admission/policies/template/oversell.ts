import { type Json, valueAt } from '../../../base/json.ts';
import type { Path } from '../../../base/path.ts';
import { patch, pointerTo } from '../patch.ts';
import { Denial, MAY_REFUSE, type Run, TEMPLATE } from '../run.ts';
import type { Template } from '../types.ts';

export const FACTORS = [
  { factor: 'cpuFactor', resource: 'cpu' },
  { factor: 'memoryFactor', resource: 'memory' },
  { factor: 'diskFactor', resource: 'ephemeral-storage' },
] as const;

const DECIMAL = /^([+-]?(?=\.?\d)\d{0,40})(?:\.(\d{0,40}))?(?:e([+-]?\d{1,2}))?$/i;
/** The only units that the webhook reads. */
const BYTES = /^(\d+)(?:([KMGT])(i?))?$/;

interface Ratio {
  over: bigint;
  under: bigint;
}

export function parseFactor(text: string): Ratio | undefined {
  const match = DECIMAL.exec(text);
  if (!match) return undefined;
  const [, whole, fraction = '', exponent = '0'] = match;
  const places = fraction.length - Number(exponent);
  const over = BigInt(`${whole}${fraction}`) * 10n ** BigInt(Math.max(-places, 0));
  return { over, under: 10n ** BigInt(Math.max(places, 0)) };
}

export function isFraction(text = ''): boolean {
  const ratio = parseFactor(text);
  return ratio !== undefined && ratio.over > 0n && ratio.over < ratio.under;
}

/** Exact, with halves rounded away from zero. */
const times = (amount: bigint, { over, under }: Ratio) =>
  (2n * amount * over + (over < 0n ? -under : under)) / (2n * under);

const textOf = (amount: Json | undefined) =>
  typeof amount === 'object' ? undefined : amount?.toString();

function cpuRequest(
  limit: string | undefined,
  request: string | undefined,
  ratio: Ratio,
  source: Path,
  run: Run,
) {
  if (limit === undefined) {
    const message = 'With no CPU limit to take a share of, the request becomes 0m.';
    run.note({ reason: 'PolicyOversellZero', path: source, message });
  }
  if (limit === undefined || request === '0') return '0m';
  const [, digits, milli] = /^(\d+)(m?)$/.exec(limit) ?? [];
  if (!digits) {
    throw new Denial(
      source,
      `It cannot read the CPU limit ${limit}. Write that in cores or millicores.`,
    );
  }
  return `${times(BigInt(digits) * (milli ? 1n : 1000n), ratio)}m`;
}

function byteRequest(limit: string, ratio: Ratio, source: Path, run: Run): Json {
  const [, digits, unit, binary] = BYTES.exec(limit) ?? [];
  if (!digits) {
    const message = `The webhook reads only bytes, Ki, Mi, Gi, Ti, M, G and T, so a limit of ${limit} gives a request of 0.`;
    run.note({ reason: 'PolicyOversellZero', path: source, message });
    return 0;
  }
  const power = BigInt(unit ? 'KMGT'.indexOf(unit) + 1 : 0);
  const bytes = times(BigInt(digits) * (binary ? 1024n : 1000n) ** power, ratio);
  return Number.isSafeInteger(Number(bytes)) ? Number(bytes) : bytes;
}

/** Sets each request to a share of its limit. `root` leads to the container's resources. */
export function applyOversell(
  { operation, resourcesOversell }: Template,
  root: Path,
  run: Run,
): void {
  for (const { factor, resource } of FACTORS) {
    const ratio = parseFactor(resourcesOversell?.[factor] ?? '');
    if (!ratio) continue;
    const source = [...TEMPLATE, 'resourcesOversell', factor];
    const target = [...root, 'requests', resource];
    const limit = textOf(valueAt(run.object, [...root, 'limits', resource]));
    const request = textOf(valueAt(run.object, target));
    const isDisk = factor === 'diskFactor';
    const lacksLimit = factor !== 'cpuFactor' && (limit === undefined || (isDisk && limit === '0'));
    if (lacksLimit && (!isDisk || limit === '0')) {
      const message = `There is no ${resource} limit to take a share of. ${MAY_REFUSE} such an object.`;
      run.note({ reason: 'PolicyOversellNoLimit', path: source, message });
    }
    const path = pointerTo(target);
    if (operation === 'remove') {
      if (request !== undefined && !(isDisk && lacksLimit)) {
        patch(run.object, { op: 'remove', path }, source);
      }
    } else if (!lacksLimit) {
      const value =
        factor === 'cpuFactor'
          ? cpuRequest(limit, request, ratio, source, run)
          : byteRequest(limit ?? '', ratio, source, run);
      patch(run.object, { op: 'replace', path, value }, source);
    }
  }
}
