// The `{{ … }}` of a Go template, read just far enough to tell what its strings are for.
import { countWhile } from '../base/collections.ts';
import { type Range, shift } from '../base/text.ts';

const STRING = /"(?:\\.|[^"\\\n])*"?|`[^`]*`?/.source;
const REMARK = /\/\*[^]*?(?:\*\/|$)/.source;
const ACTION = new RegExp(`\\{\\{(?:${REMARK}|${STRING}|(?!\\}\\})[^])*(?:\\}\\}|$)`, 'g');
const TOKEN = new RegExp(`${REMARK}|${STRING}|[(|)]|:?=|[\\w.$]+`, 'g');

/** Their strings name, compare or complain, and none reaches the output. */
const TAKES_NAMES =
  /^(?:define|block|template|include|required|fail|index|get|set|unset|dig|pick|omit|pluck|hasKey|has|lookup|eq|ne|contains|has(?:Pre|Suf)fix|trim\w+|regex\w+|split\w*|join|replace|semverCompare|kindIs|typeIs\w*|date|gen[A-Z]\w+|[$\w]*\.[\w.]+)$/;
const KEY_OF_NAME = /^"(?:key|secret|name|\w+Name|providedValues|path|field|valueKey|component)"$/;
const FORMAT_OF_NAME = /^"[-./]*(?:%[sdv][-./\w]*)+"$|ERROR/;
const NO_VALUE = /^"(?:true|false|(?:[^a-z\d]|\\[nt])*)"$/i;

/** The inside of a string or a comment in an action. */
export interface Literal extends Range {
  role: 'remark' | 'name' | 'format' | 'value';
}

/** Each of `calls` has the words of an open call, up to the string. */
function roleOf(string: string, calls: readonly (readonly string[])[]): Literal['role'] {
  const [call = [], outer = []] = calls.toReversed();
  const [callee = ''] = call;
  const namesInDict = (words: readonly string[]) =>
    words[0] === 'dict' && (words.length % 2 === 0 || KEY_OF_NAME.test(words.at(-2) ?? ''));
  const isResult =
    call.length > (callee === 'set' ? 3 : 2) && /^(?:set|required|replace)$/.test(callee);
  const buildsName =
    /^(?:include|template|required|index|get|hasKey|lookup)$/.test(outer[0] ?? '') &&
    !/^(?:dict|list)$/.test(callee);
  const isCondition = /^(?:if|else|fail)$/.test(calls[0]?.[0] ?? '');
  if (isCondition || buildsName || (TAKES_NAMES.test(callee) && !isResult)) return 'name';
  if (namesInDict(call) || namesInDict(outer) || NO_VALUE.test(string)) return 'name';
  if (callee !== 'printf' || call.length > 2) return 'value';
  return FORMAT_OF_NAME.test(string) ? 'name' : 'format';
}

function* literalsOf(action: string): Generator<Literal> {
  const calls: string[][] = [[]];
  for (const { index, 0: token } of action.matchAll(TOKEN)) {
    const call = calls.at(-1) ?? [];
    const inside = (margin: number) => ({
      start: index + margin,
      end: index + token.length - margin,
    });
    if (token.startsWith('/*')) yield { ...inside(2), role: 'remark' };
    else if (token === ')') calls.pop();
    else if (/^(?:\||:?=|with|range)$/.test(token)) call.length = 0;
    else call.push(token);
    if (token === '(') calls.push([]);
    if (/^["`]/.test(token)) yield { ...inside(1), role: roleOf(token, calls) };
  }
}

/** Stands for each character of an action. */
export const MASK = '\0';

const CONDITION = /^\{\{-?\s*(?:if|else|\/\*)/;
const ALIAS =
  /^\{\{-?\s*(?:(?<opens>with) |(?<variable>\$\w+) := )\$?(?<path>\.Values[\w.]*)\s*-?\}\}$/;
const REFERENCE = new RegExp(`${STRING}|(?<![\\w.)$])(\\$\\w+|(?=\\.))(\\.[\\w.]*)?`, 'g');

/**
 * Rewrites actions, in their order, to name from `.Values` what `with` or a variable stands for. One
 * that only gives such a name, or is a condition, prints nothing.
 */
function createResolver(): (source: string) => string | undefined {
  const dots: (string | undefined)[] = [];
  const variables = new Map<string, string>();
  return (source) => {
    const dot = dots.at(-1);
    const resolved = source.replaceAll(REFERENCE, (whole, variable?: string, fields = '') => {
      const base = variable === '' ? dot : variables.get(variable ?? '');
      return base ? `${base}${String(fields).replace(/^\.$/, '')}` : whole;
    });
    const { opens, variable, path } = ALIAS.exec(resolved)?.groups ?? {};
    const keyword = /^\{\{-?\s*(if|with|range|define|block|end)\b/.exec(source)?.[1];
    if (keyword === 'end') dots.pop();
    else if (keyword) dots.push(keyword === 'if' ? dot : opens && path);
    if (variable && path) variables.set(variable, path);
    return path || CONDITION.test(source) ? undefined : resolved;
  };
}

export class Actions {
  readonly text: string;
  readonly masked: string;
  readonly #all: (Range & { source: string; printed: string | undefined })[];

  constructor(text: string) {
    this.text = text;
    this.masked = text.replaceAll(ACTION, ({ length }) => MASK.repeat(length));
    const resolve = createResolver();
    this.#all = Array.from(text.matchAll(ACTION), ({ index, 0: source }) => ({
      start: index,
      end: index + source.length,
      source,
      printed: resolve(source),
    }));
  }

  within({ start, end }: Range) {
    const before = (offset: number) => countWhile(this.#all, (action) => action.start < offset);
    return this.#all.slice(before(start), before(end));
  }

  /** Those that the output is made of, which conditions are not. */
  printedIn(range: Range): string[] {
    return this.within(range).flatMap(({ printed }) => printed ?? []);
  }

  literalsIn(range: Range): Literal[] {
    return this.within(range).flatMap(({ start, source }) =>
      Array.from(literalsOf(source), (literal) => shift(literal, start)),
    );
  }
}
