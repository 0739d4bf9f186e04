import { findingAt } from '../base/finding.ts';
import { memoByObject } from '../base/memo.ts';
import { baseNameOf } from '../render/paths.ts';
import type { SourceFile } from '../render/tree.ts';
import type { Entry } from './document.ts';

function standIn(kind: string, command: string) {
  const message = `What this makes is not checked. To check it, open the output of ${command}.`;
  const finding = findingAt('unchecked', 'NotRendered', [], message);
  return memoByObject(({ name, text }: SourceFile): Entry => ({
    text,
    identity: { apiVersion: '', kind, name: baseNameOf(name), namespace: '' },
    object: undefined,
    isSmall: true,
    readerFindings: [finding],
    answer: undefined,
  }));
}

/** By a file's role, the unchecked entry that stands for the objects that it would make. */
export const UNRENDERED = new Map([
  ['kustomization', standIn('Kustomization', 'kustomize build')],
  ['template', standIn('Template', 'helm template')],
]);
