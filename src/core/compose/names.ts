import { stringAt, type JsonObject, type Json } from '../base/json.ts';

export const nameOf = (object: JsonObject) => stringAt(object, ['metadata', 'name']) || 'app';

/** `wanted`, or the first of `wanted-2`, `wanted-3`… that is not taken. */
export function freeName(wanted: string, taken: readonly unknown[]): string {
  const used = new Set(taken);
  let name = wanted;
  for (let number = 2; used.has(name); number++) name = `${wanted}-${number}`;
  return name;
}

/** `wanted`, or the first port after it that is not taken. */
export function freePort(wanted: number, taken: readonly unknown[]): number {
  const used = new Set(taken);
  let port = wanted;
  while (used.has(port)) port++;
  return port;
}

export const nameIn = (item: Json | undefined) => stringAt(item, ['name']);
