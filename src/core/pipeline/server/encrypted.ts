import { type Finding, findingAt } from '../../base/finding.ts';
import { isObject, type Json, type JsonObject, stringOf, valueAt } from '../../base/json.ts';
import type { Review } from '../../update/try-out.ts';

const CIPHERTEXT = /^ENC\[AES256_GCM,.*\]$/s;
/** Base64, so that it is fit for a Secret's `data` too. */
const STAND_IN = 'ENCRYPTED+BY+SOPS+++';
/** No rule about one of their values depends on another. */
const DATA_FIELDS = new Set(['data', 'stringData', 'binaryData']);

const isCiphertext = (value: Json | undefined) => CIPHERTEXT.test(stringOf(value));

function holdsCiphertext(value: Json | undefined): boolean {
  if (typeof value !== 'object' || value === null) return isCiphertext(value);
  return Object.values(value).some(holdsCiphertext);
}

function withStandIns(data: Json | undefined): Json | undefined {
  if (!isObject(data)) return data;
  const entries = Object.entries(data);
  return Object.fromEntries(entries.map(([key, one]) => [key, isCiphertext(one) ? STAND_IN : one]));
}

function unchecked(field: string): Finding {
  const message = 'SOPS has encrypted values here, so they are not checked.';
  return findingAt('unchecked', 'Encrypted', [field], message, { onKey: true });
}

/** Reviews what a cluster would receive once SOPS has decrypted it, as far as that can be known. */
export function reviewEncrypted(
  { sops: _sops, ...written }: JsonObject,
  review: (decrypted: JsonObject) => Review,
): Review {
  const fields = Object.keys(written).filter((field) => holdsCiphertext(written[field]));
  if (fields.includes('apiVersion') || fields.includes('kind'))
    return { findings: [unchecked('sops')] };

  const data = fields.filter((field) => DATA_FIELDS.has(field));
  const standIns = data.map((field) => [field, withStandIns(written[field])]);
  const answer = review({ ...written, ...Object.fromEntries(standIns) });
  const holds = ({ path, reason, onKey }: Finding) => {
    const field = String(path[0]);
    if (reason === 'UnknownField' || !fields.includes(field)) return true;
    if (!DATA_FIELDS.has(field) || path.length < 2) return false;
    return onKey || !isCiphertext(valueAt(written, path));
  };
  const marks = (fields.length > 0 ? fields : ['sops']).map(unchecked);
  const findings = [...answer.findings.filter(holds), ...marks];
  // Admission, advice and placement would go by values that are not known.
  return data.length < fields.length ? { findings } : { ...answer, findings };
}
