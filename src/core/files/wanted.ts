import type { SourceFile } from '../render/tree.ts';
import { classify, KUSTOMIZATION_NAME } from './classify.ts';
import { DATA_NAME, TYPE_KEY } from './recognise.ts';

/** Whether to look at a path found in a folder or an archive. Hidden folders are skipped. */
export function mayBeManifestPath(path: string): boolean {
  const isHidden = /(^|\/)(\.[^./]|node_modules\/|__MACOSX\/)/.test(path);
  return !isHidden && (DATA_NAME.test(path) || KUSTOMIZATION_NAME.test(path));
}

/** Whether to keep a file found there. False for a `package.json` or a Compose file. */
export function isAboutKubernetes(file: SourceFile): boolean {
  const role = classify([file]).get(file.name)?.role;
  return TYPE_KEY.test(file.text) || (role !== 'other' && role !== 'manifest');
}
