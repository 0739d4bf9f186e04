import { type Finding, findingAt } from '../../base/finding.ts';
import { valueAt } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import { formatFloat } from '../go/float.ts';
import type { PrintedObject, Release } from '../release/release.ts';
import type { TemplateRun } from '../release/run.ts';

const isLarge = (value: unknown): value is number =>
  typeof value === 'number' && Number.isSafeInteger(value) && Math.abs(value) >= 1e6;

/** As they would be printed. */
const largeNumbersRead = memoByObject(({ log }: TemplateRun) =>
  log.seen
    .flat()
    .filter(isLarge)
    .map((number) => formatFloat(number)),
);

/** Helm reads every number as a float, and Go prints a large one with an exponent. As a number it reads back well, but not as text. */
export function largeNumbersIn(object: PrintedObject, release: Release): Finding[] {
  const { run, manifest, read } = object;
  if (!largeNumbersRead(run).some((printed) => manifest.text.includes(printed))) return [];
  const trace = release.traceOf(object);
  return trace.spans.flatMap(({ link, start, end }) => {
    const number = link?.how === 'is' && valueAt(release.outcome.inputs.values, link.slot.path);
    const printed = manifest.text.slice(start, end);
    if (!isLarge(number) || printed !== formatFloat(number)) return [];
    const path = trace.pathAt(start);
    const text = valueAt(read.value, path);
    if (typeof text !== 'string' || !text.includes(printed)) return [];
    // In a text that is YAML itself, it is a number again.
    if (text.includes('\n') && `${text}\n`.includes(`: ${printed}\n`)) return [];
    const intents = [{ op: 'set', path, value: text.replace(printed, String(number)) } as const];
    const message = `Helm prints ${number} as ${printed}. Put the number in quotes.`;
    return findingAt('advice', 'NumberWithExponent', path, message, {
      fixes: [{ title: `Change to "${number}"`, safe: false, intents }],
    });
  });
}
