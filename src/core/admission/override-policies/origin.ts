import {
  childOf,
  isObject,
  itemsOf,
  type Json,
  type JsonObject,
  mapOf,
  own,
  stringAt,
  valueAt,
} from '../../base/json.ts';
import { type Path, pointerOf } from '../../base/path.ts';
import { formatQuantity, milliValue, parseQuantity, wholeValue } from '../../base/quantity.ts';
import { patch } from './patch.ts';
import { aKind, Denial } from './run.ts';
import { type Origin, SIDES } from './types.ts';

const POD_SPECS = new Map<unknown, Path>([
  ['Pod', ['spec']],
  ['Deployment', ['spec', 'template', 'spec']],
]);
const MERGED = ['labels', 'annotations', 'nodeSelector', 'tolerations'];
const SCALED = ['cpu', 'memory', 'storage', 'ephemeral-storage'];

export const editsMetadata = ({ type }: Origin) => type === 'labels' || type === 'annotations';
export const editsContainer = ({ type }: Origin) =>
  type === 'resourceRequirements' || type === 'resourceOversell';
export const knowsPodSpecOf = (kind: unknown) => POD_SPECS.has(kind);
export const overwrites = ({ type = '' }: Origin) => !MERGED.includes(type);

/** Why an entry fails on every object, if it does. */
export function originFault(origin: Origin): { key: string; message: string } | undefined {
  const { type, operation } = origin;
  if (!type) return { key: 'type', message: 'An origin entry needs a type.' };
  if (!overwrites(origin) || (operation !== 'add' && operation !== 'remove')) return undefined;
  return { key: 'operation', message: `${type} can only be replaced, so ${operation} fails.` };
}

/** From the pod's spec, or from the metadata. */
export const fieldOf = (origin: Origin): Path =>
  editsContainer(origin)
    ? ['containers', origin.containerCount ?? 0, 'resources']
    : [origin.type ?? ''];

export const wrongKind = (type: string | undefined, kind: string) =>
  `Origin ${type} works only on Pods and Deployments, and fails on ${aKind(kind)}.`;

function mergeMaps(current: Json | undefined, given: JsonObject | undefined, operation?: string) {
  const entries = Object.entries(mapOf(current));
  if (operation === 'remove') {
    return Object.fromEntries(entries.filter(([key]) => own(given, key) === undefined));
  }
  return operation ? Object.fromEntries([...entries, ...Object.entries(given ?? {})]) : current;
}

const identityOf = (toleration: Json) =>
  JSON.stringify(
    ['key', 'operator', 'value', 'effect'].map((key) => stringAt(toleration, [key]) ?? ''),
  );

function mergeTolerations(current: Json | undefined, { tolerations = [], operation }: Origin) {
  // With no operation, upstream writes the list that it never filled.
  if (!operation) return undefined;
  const given = new Set(tolerations.map(identityOf));
  const others = itemsOf(current).filter((one) => !given.has(identityOf(one)));
  const merged = operation === 'remove' ? others : [...tolerations, ...others];
  return merged.length > 0 ? merged : undefined;
}

function scale(name: string, amount: string, factor: number): string {
  const isCpu = name === 'cpu';
  const units = Number(isCpu ? milliValue(amount) : wholeValue(amount));
  const scaled = BigInt(Math.trunc(units * factor));
  return isCpu
    ? formatQuantity(scaled * 1_000_000n, 'decimal')
    : formatQuantity(scaled * 1_000_000_000n, 'binary');
}

function oversell(
  current: Json | undefined,
  { resourcesOversell }: Origin,
  source: Path,
): JsonObject {
  const resources = { ...mapOf(current) };
  for (const side of SIDES) {
    for (const name of SCALED) {
      const [factor, amounts] = [resourcesOversell?.[side]?.[name], resources[side]];
      const written = childOf(amounts, name);
      const amount = typeof written === 'object' ? undefined : parseQuantity(String(written));
      if (factor === undefined || !amount?.nanos || !isObject(amounts)) continue;
      if (!factor.trim() || !Number.isFinite(Number(factor) * Number(amount.nanos))) {
        throw new Denial(
          [...source, 'resourcesOversell', side, name],
          'Its factor is not a number.',
        );
      }
      resources[side] = { ...amounts, [name]: scale(name, amount.text, Number(factor)) };
    }
  }
  return resources;
}

function newValue(origin: Origin, current: Json | undefined, source: Path): Json | undefined {
  const { type = '', replace, operation } = origin;
  if (type === 'resourceOversell') return oversell(current, origin, source);
  const given = childOf(origin, type);
  if (replace || overwrites(origin)) return given;
  if (type === 'tolerations') return mergeTolerations(current, origin);
  return mergeMaps(current, isObject(given) ? given : undefined, operation);
}

/** Every entry reads the object as the rule found it. Matches getJSONPatchesByOrigin. */
export function applyOrigins(origins: readonly Origin[], object: JsonObject): void {
  const edits = origins.map((origin, index) => {
    const source = ['overriders', 'origin', index];
    const fault = originFault(origin);
    if (fault) throw new Denial([...source, fault.key], fault.message);
    const root = editsMetadata(origin) ? ['metadata'] : POD_SPECS.get(object.kind);
    if (!root) {
      throw new Denial(
        [...source, 'type'],
        wrongKind(origin.type, stringAt(object, ['kind']) ?? ''),
        'PolicyWrongKind',
      );
    }
    const path = [...root, ...fieldOf(origin)];
    const { type, containerCount = 0 } = origin;
    // A patch counts a negative index from the end.
    const fromEnd = type === 'resourceRequirements' && containerCount < 0;
    if (editsContainer(origin) && !fromEnd && valueAt(object, path.slice(0, -1)) === undefined) {
      const message = `There is no container at index ${containerCount}. containerCount is an index, from 0.`;
      throw new Denial([...source, 'containerCount'], message);
    }
    return { source, path, value: newValue(origin, valueAt(object, path), source) };
  });
  for (const { source, path, value } of edits) {
    const op = value === undefined ? 'remove' : 'replace';
    if (value !== undefined || valueAt(object, path) !== undefined) {
      patch(object, { op, path: pointerOf(path), value }, source);
    }
  }
}
