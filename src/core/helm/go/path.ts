// Go's package path.
import { joinPath } from '../../render/paths.ts';

export function cleanPath(path: string): string {
  // Nothing is above the root.
  const joined = joinPath('', path).replace(/^(?:\/\.\.(?![^/]))+/, '');
  return joined || (path.startsWith('/') ? '/' : '.');
}

export function baseOf(path: string): string {
  return path.split('/').findLast(Boolean) ?? (path ? '/' : '.');
}

export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') ? path.slice(dot) : '';
}
