import { type Json, stringOf, valueAt } from '../../../base/json.ts';
import { type Path, pointerOf } from '../../../base/path.ts';
import { patch } from '../patch.ts';
import { Denial, type Run, TEMPLATE } from '../run.ts';
import type { Template } from '../types.ts';

export const FACTORS = [
  { factor: 'cpuFactor', resource: 'cpu' },
  { factor: 'memoryFactor', resource: 'memory' },
  { factor: 'diskFactor', resource: 'ephemeral-storage' },
] as const;

const DECIMAL = /^([+-]?(?=\.?\d)\d{0,40})(?:\.(\d{0,40}))?(?:e([+-]?\d{1,2}))?$/i;
/** The only units that the webhook reads. */
const BYTE_UNIT = /([KMGT])(i?)$/;

interface Ratio {
  over: bigint;
  under: bigint;
}

export function parseFactor(text: string): Ratio | undefined {
  const match = DECIMAL.exec(text.trim());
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

/** One factor at work on a container. */
interface Share {
  resource: string;
  limit: Json | undefined;
  ratio: Ratio;
  source: Path;
}

/** The limit without its unit, which must be text for a whole number. */
function countIn({ resource, limit, source }: Share, unit: string): bigint {
  const digits = typeof limit === 'string' ? limit.slice(0, limit.length - unit.length) : '';
  if (/^[+-]?\d+$/.test(digits)) return BigInt(digits);
  throw new Denial(
    source,
    `It cannot read the ${resource} limit. Write that as a whole number in quotes, with a unit such as m or Mi.`,
  );
}

function cpuRequest(share: Share, request: Json | undefined): string {
  if (share.limit === undefined || request === '0') return '0m';
  const unit = stringOf(share.limit).endsWith('m') ? 'm' : '';
  return `${times(countIn(share, unit) * (unit ? 1n : 1000n), share.ratio)}m`;
}

/** Nothing for a unit that the webhook does not know. */
function byteRequest(share: Share): Json | undefined {
  const [unit = '', prefix = '', binary] = BYTE_UNIT.exec(stringOf(share.limit)) ?? [];
  if (!unit && /\D/.test(stringOf(share.limit))) return undefined;
  const power = BigInt(unit ? 'KMGT'.indexOf(prefix) + 1 : 0);
  const bytes = times(countIn(share, unit) * (binary ? 1024n : 1000n) ** power, share.ratio);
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
    const limit = valueAt(run.object, [...root, 'limits', resource]);
    if (!ratio || (factor === 'diskFactor' && limit === undefined)) continue;
    const source = [...TEMPLATE, 'resourcesOversell', factor];
    const share = { resource, limit, ratio, source };
    const target = [...root, 'requests', resource];
    const [path, request] = [pointerOf(target), valueAt(run.object, target)];
    const lacksLimit = `There is no ${resource} limit to take a share of`;
    if (
      factor === 'diskFactor'
        ? limit === '0'
        : factor === 'memoryFactor' && limit === undefined && operation !== 'remove'
    ) {
      throw new Denial(source, `${lacksLimit}.`, 'PolicyOversellNoLimit');
    }
    // Also a removal works the request out, and so fails on a limit that it cannot read.
    const value =
      factor === 'cpuFactor'
        ? cpuRequest(share, request)
        : limit === undefined
          ? 0
          : byteRequest(share);
    if (operation === 'remove') {
      if (request !== undefined) patch(run.object, { op: 'remove', path }, source);
      continue;
    }
    if (limit === undefined || value === undefined) {
      const why =
        limit === undefined
          ? lacksLimit
          : 'The webhook reads only bytes, Ki, Mi, Gi, Ti, M, G and T';
      run.note({
        reason: 'PolicyOversellNoLimit',
        path: source,
        message: `${why}, so the request becomes 0.`,
      });
    }
    patch(run.object, { op: 'replace', path, value: value ?? 0 }, source);
  }
}
