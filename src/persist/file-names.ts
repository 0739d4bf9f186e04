/** A relative path with no way out of the folder that it is unpacked in. */
export function safeFileName(name: string): string {
  const parts = name.replaceAll(/\p{Cc}/gu, '').split(/[/\\]/);
  return parts.filter((part) => !/^(\.*|[a-z]:)$/i.test(part)).join('/') || 'untitled.yaml';
}

/** `name`, or else the first of `name-2`, `name-3` and so on that is free. */
export function freeFileName(name: string, taken: ReadonlySet<string>): string {
  let free = name;
  for (let copy = 2; taken.has(free); copy++) free = name.replace(/(\.[^./]+)?$/, `-${copy}$1`);
  return free;
}
