import { parseCidr } from '../../base/ip.ts';
import { quoted } from '../../base/wording.ts';

/** Why an API server would not start with these ranges for cluster IPs. */
export function serviceRangesFault(texts: readonly string[]): string | undefined {
  const malformed = texts.find((text) => !parseCidr(text));
  if (malformed !== undefined) {
    return `${quoted(malformed)} is not a Service range. Write one as in 10.96.0.0/12.`;
  }
  const families = new Set(texts.map((text) => parseCidr(text)?.network.family));
  return families.size < texts.length
    ? 'Give at most one Service range for each IP family.'
    : undefined;
}
