import { spend, spendOnText } from './budget.ts';
import { type Directive, format, show } from './format.ts';
import { integerOf, typeOf, type Value } from './value.ts';

const DIRECTIVE =
  /%([-+# 0]*)(?:\[(\d+)\](?=\*))?(\*|\d+)?(?:(\.)(?!$)(?:\[(\d+)\](?=\*))?(\*|\d+)?)?(?:\[([^\]]*)\])?(.?)/gsu;
const WIDEST = 1e6;

/** Matches `fmt.Sprint`, which puts a space between two values where neither is text. */
export function sprint(values: readonly Value[]): string {
  const isSpaced = (index: number) =>
    index > 0 && typeof values[index] !== 'string' && typeof values[index - 1] !== 'string';
  return values.map((value, index) => (isSpaced(index) ? ' ' : '') + show(value)).join('');
}

/** Matches `fmt.Sprintf`, with the marks that it prints for a mistake. */
export function sprintf(layout: string, values: readonly Value[]): string {
  let next = 0;
  let isReordered = false;
  let isBadIndex = false;
  let faults = '';

  const moveTo = (index: string | undefined) => {
    if (index === undefined) return;
    isReordered = true;
    if (/^\d+$/.test(index) && +index >= 1 && +index <= values.length) next = +index - 1;
    else isBadIndex = true;
  };
  const measure = (written: string | undefined, fault: string) => {
    if (written === undefined) return undefined;
    const size = Number(
      written !== '*' ? written : next < values.length ? integerOf(values[next++]) : NaN,
    );
    if (Math.abs(size) <= WIDEST && (size >= 0 || fault === 'WIDTH')) return size;
    faults += `%!(BAD${fault})`;
    return undefined;
  };
  const print = (how: Directive) => {
    if (how.verb === '') return '%!(NOVERB)';
    if (how.verb === '%') return '%';
    if (isBadIndex) return `%!${how.verb}(BADINDEX)`;
    return next < values.length ? format(values[next++], how) : `%!${how.verb}(MISSING)`;
  };

  const text = layout.replace(DIRECTIVE, (_all, ...parts: (string | undefined)[]) => {
    const [flags = '', widthAt, widthText, dot, precisionAt, precisionText, at, verb = ''] = parts;
    spend(2);
    [isBadIndex, faults] = [false, ''];
    moveTo(widthAt);
    const width = measure(widthText, 'WIDTH') ?? 0;
    moveTo(precisionAt);
    const precision = dot ? measure(precisionText ?? '0', 'PREC') : undefined;
    moveTo(at);
    spendOnText(Math.abs(width) + (precision ?? 0));
    const aligned = width < 0 ? `${flags}-` : flags;
    return faults + print({ verb, flags: aligned, width: Math.abs(width), precision });
  });
  if (isReordered || next >= values.length) return text;
  const extra = values
    .slice(next)
    .map((value) => (value == null ? '<nil>' : `${typeOf(value)}=${show(value)}`));
  return `${text}%!(EXTRA ${extra.join(', ')})`;
}
