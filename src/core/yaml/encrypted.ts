import { type Json, stringAt } from '../base/json.ts';
import { objectsIn } from './read.ts';

/** SOPS signs all the values of a file, the readable ones too. */
export const isEncrypted = (document: Json | undefined) =>
  stringAt(document, ['sops', 'mac']) !== undefined;

/** One signature covers all of a file's documents, so none may be added or removed either. */
export const isEncryptedText = (text: string) =>
  text.includes('sops') && objectsIn(text).some(isEncrypted);

export const ENCRYPTED_REASON =
  'This file is encrypted with SOPS, and would no longer decrypt after a change here. Change it with “sops edit”.';
