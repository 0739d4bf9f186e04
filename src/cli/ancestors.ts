import { existsSync } from 'node:fs';
import path from 'node:path';

/** A path in full, and the folders above it, as far as the root of its git repository if it has one. */
export function ancestorsOf(given: string): { folders: string[]; gitRoot?: string } {
  const folders: string[] = [];
  for (let folder = path.resolve(given); folder !== folders.at(-1); folder = path.dirname(folder)) {
    folders.push(folder);
    if (existsSync(path.join(folder, '.git'))) return { folders, gitRoot: folder };
  }
  return { folders };
}
