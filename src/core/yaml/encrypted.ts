import { type Json, stringAt } from '../base/json.ts';

/** SOPS signs all the values of a file, the readable ones too. */
export const isEncrypted = (document: Json | undefined) =>
  stringAt(document, ['sops', 'mac']) !== undefined;

export const ENCRYPTED_REASON =
  'This is encrypted with SOPS, and would no longer decrypt after a change here. Change it with “sops edit”.';
