import { LIBRARY } from '../../../src/core/helm/functions/library.ts';
import type { ParameterType } from '../../../src/core/helm/template/signature.ts';
import type { Random } from '../fuzz/random.ts';

const words = (text: string) => text.trim().split(/\s+/);
const quoted = (...texts: string[]) => texts.map((text) => JSON.stringify(text));

/** What they give differs from run to run. `templates.txt` tries its shape. */
const BY_CHANCE =
  /^(?:rand|gen|now|ago|shuffle|uuid|bcrypt|htpasswd|encrypt|keys|values|date$|date_?in|htmlDate|derive)/i;
const FUNCTIONS = [...LIBRARY.functions.keys()].filter((name) => !BY_CHANCE.test(name));

/** What these give is a struct, which some verbs print with an address in memory. */
const NESTABLE = FUNCTIONS.filter((name) => !/date|^semver$/i.test(name));

const PIECES = [
  ...words(
    'a b ab Foo fooBar HTTPServer x1 2nd é 日本 😀 0 12 007 1.5 1e3 0x1f true no null ~ 2001-01-01 1:20',
  ),
  ...words('- _ . / : # , " \' \\ % $ * ? [ ] { } < & = + @ | > ! `'),
  ...' | | |  |\n|\t|: | #|- |some longer words that fill up a line |\n\n'.split('|'),
];
const VERSIONS = words(
  '1.2.3 v1.2 1 0.0.3 0.2.0 1.3.0-beta.2 1.3.0-beta.11 2.0.0+meta 1.34.0-gke.1 01.2.3 1.2.3.4',
);
const BOUNDS = words('1.2.3 1.2 1 1.x 1.2.x * 0.0.3 0.2 0 0.0 1.3.0-0 1.3-beta.2 v2 1.34-0');
const PATTERNS = quoted(
  ...words(
    'a ^a o+ [a-z]* \\d+ (o)(.) (?P<x>l+) \\s* $ ^ (?i)FOO \\b . a|b [^a-z0-9-]+ ( (?=a) \\pL',
  ),
  '',
);
const VERBS = words('v v s s d d q t f f e g x X o b c U T % z');

const TEXTS: readonly [RegExp, readonly string[]][] = [
  [
    /^fromYaml/,
    quoted(
      'a: 1\nb: [x, 2.0, yes]',
      '- 1\n- {a: ~}',
      '',
      '# c\n---\na: 0x10',
      '{"a": 1e3}',
      'a: &x {b: 1}\nc: {<<: *x}',
      '1: 2',
    ),
  ],
  [
    /fromJson/i,
    quoted('{"a":[1,2.5,null]}', '[1,"a"]', 'null', '', '{"a":12345678901234567890}', '3'),
  ],
  [/^fromToml/, quoted('a = 1\nb = 1.5\n[c]\nd = ["x"]', '[[a]]\nb = true', '')],
  [
    /^b64dec/,
    quoted('YQ==', 'YWI=', 'YQ', 'YQ=', '/w==', 'Y Q==', 'YW\nJj', 'YQ==YQ==', '====', ''),
  ],
  [/^b32dec/, quoted('ME======', 'MFRGG===', 'me', '')],
  [
    /^url/,
    quoted(
      'https://u:p@h.io:80/a%20b?q=1#f',
      'h.io/a',
      '//h/a',
      'mailto:a@b',
      'h:80',
      '/a?b',
      'http://[::1]:2',
      'a b',
      ':a',
      '',
    ),
  ],
  [
    /[dD]ate|[dD]uration/,
    quoted(
      '2006-01-02',
      '2024-02-29',
      '1h30m',
      '-90s',
      '95',
      '2400h',
      'Jan 2 15:04',
      'Mar 7 09:05',
    ),
  ],
  [
    /^(?:type|kind)Is/,
    quoted(
      'string',
      'map',
      'slice',
      'invalid',
      'float64',
      'int',
      'int64',
      '[]string',
      'map[string]interface {}',
    ),
  ],
  [/^(?:dict|[gs]et|unset|hasKey|pluck|pick|omit|dig|index)$/, quoted('a', 'b', 'c', 'g', 'nope')],
];

/** Seeded templates, which mostly give each function the types that it takes. */
class TemplateMaker {
  private readonly random: Random;

  constructor(random: Random) {
    this.random = random;
  }

  call(depth: number, name = this.random.pick(FUNCTIONS)): string {
    const { random } = this;
    const { parameters = [], rest } = LIBRARY.functions.get(name) ?? {};
    const types = [...parameters, ...(rest ? this.times(3, () => rest) : [])];
    const args = types.map((type, index) => this.argument(name, type, index, depth));
    if (random.percent(2)) args.pop();
    return args.length > 0 && random.percent(25) && args.at(-1) !== 'nil'
      ? `${args.pop()} | ${[name, ...args].join(' ')}`
      : [name, ...args].join(' ');
  }

  block(depth: number): string {
    return this.times(3, () => this.statement(depth), 1).join('');
  }

  private times<T>(most: number, make: () => T, least = 0): T[] {
    return Array.from({ length: least + this.random.below(most + 1 - least) }, make);
  }

  private argument(name: string, type: ParameterType, index: number, depth: number): string {
    const { random } = this;
    if (name === 'printf' && index === 0)
      return JSON.stringify(this.times(3, () => this.directive(), 1).join('|'));
    if (name === 'semverCompare' && index === 0) return JSON.stringify(this.range());
    if (name.startsWith('semver')) return JSON.stringify(random.pick(VERSIONS));
    if (/regex/i.test(name) && index === 0) return random.pick(PATTERNS);
    if (/regexReplace/i.test(name) && index === 2)
      return random.pick(quoted('', '-', '$1', '${2}x', '$1x', '$$', '$x', '[$0]'));
    const texts = TEXTS.find(([names]) => names.test(name))?.[1];
    if (texts && (type === 'string' || (type === 'any' && index > 0 && random.percent(50))))
      return random.pick(texts);
    if (random.percent(3)) return this.value('any', depth);
    const takesList =
      /^(?:must)?(?:append|push|prepend|first|last|rest|initial|reverse|compact|uniq|without|slice|concat)$/i;
    if (
      (takesList.test(name) && (index === 0 || name === 'concat')) ||
      (/has$|chunk|join/i.test(name) && index === 1)
    )
      return this.value('list', depth);
    return this.value(
      /^(?:add|sub|mul|div|mod|m[ai][xn]|round|ceil|floor)/.test(name) && type === 'any'
        ? random.pick(['int', 'float'])
        : type,
      depth,
    );
  }

  private directive(): string {
    const { random } = this;
    const sometimes = (choices: string) => (random.percent(25) ? random.pick(words(choices)) : '');
    const verb = random.pick(VERBS);
    const flags = sometimes('dxXobq'.includes(verb) ? '+ - 0 # -0 +0' : '+ - 0');
    return `%${flags}${sometimes('1 5 12')}${sometimes('.0 .2 .10 .')}${random.percent(4) ? '[2]' : ''}${verb}`;
  }

  private range(): string {
    const { random } = this;
    const condition = () =>
      random.pick(['', '=', '!=', '>', '<', '>=', '<=', '~', '^', '>= ']) + random.pick(BOUNDS);
    return random.percent(60)
      ? condition()
      : condition() + random.pick([' ', ', ', ' || ', ',']) + condition();
  }

  private value(type: ParameterType, depth: number): string {
    const { random } = this;
    const member = () => this.value('any', depth - 1);
    const fromValues = (keys: string) => `$.Values.${random.pick(words(keys))}`;
    const isBuilt = depth > 0 && random.percent(55);
    switch (type) {
      case 'string':
        return random.percent(15)
          ? fromValues('s empty text tpl')
          : JSON.stringify(
              this.times(random.pick([1, 3, 6, 14]), () => random.pick(PIECES)).join(''),
            );
      case 'int':
        return random.pick(words('0 1 2 3 4 5 7 10 -1 -3 0x10'));
      case 'float':
        return random.pick(words('0.5 2.5 -1.25 0.125 1e6 1234567.0 1e21 0.00001 3.0 0.1 99.995'));
      case 'bool':
        return random.pick(['true', 'false', '$.Values.t']);
      case 'time':
        return '(toDate "2006-01-02 15:04:05" "2024-02-29 13:04:05")';
      case 'list':
        return isBuilt
          ? `(list ${this.times(4, member).join(' ')})`
          : random.pick([fromValues('list none map.b.d'), '(splitList "," "b,a,c")', '(until 3)']);
      case 'map': {
        const key = () =>
          random.percent(70) ? random.pick(quoted('a', 'b', 'c')) : this.value('string', 0);
        return isBuilt
          ? `(dict ${this.times(4, () => `${key()} ${member()}`).join(' ')})`
          : `(deepCopy ${fromValues('map other blank')})`;
      }
      default:
        if (depth > 0 && random.percent(10))
          return `(${this.call(depth - 1, random.pick(NESTABLE))})`;
        if (random.percent(20))
          return random.pick([fromValues('n0 n big f no0 unset nope'), '(add 1 2)']);
        return this.value(
          random.pick(['string', 'string', 'int', 'float', 'bool', 'list', 'map']),
          depth,
        );
    }
  }

  private statement(depth: number): string {
    const { random } = this;
    const action = (text: string) =>
      `${random.pick(['{{', '{{ ', '{{- ', '{{\n'])}${text}${random.pick(['}}', ' }}', ' -}}'])}`;
    const inner = () => this.block(depth - 1);
    const otherwise = () => (random.percent(40) ? action('else') + inner() : '');
    const any = () => random.pick([this.value('any', 1), this.value('any', 0), '$a', '.']);
    switch (random.below(depth > 0 ? 11 : 6)) {
      case 0:
        return random.pick(['x', ' y ', '\n  z\n', '}} ', '{{/* c */}}', '{{- /* c */ -}} ']);
      case 1:
        return action(`$a ${random.pick([':=', '='])} ${any()}`);
      case 2:
        return action(random.pick(['.', '$a', '$a', '.a', '$a.b', '(.b).c']));
      case 3:
      case 4:
      case 5:
        return action(
          `${random.pick(['and', 'or', 'print', 'default', 'list'])} ${any()} ${any()}`,
        );
      case 6:
      case 7:
      case 8: {
        const word = random.pick(['if', 'with']);
        const chained = random.percent(25) ? action(`else ${word} ${any()}`) + inner() : '';
        return (
          action(`${word} ${random.pick(['', '', '$a := '])}${any()}`) +
          inner() +
          chained +
          otherwise() +
          action('end')
        );
      }
      default: {
        const jump = random.percent(30)
          ? action(`if ${any()}`) + action(random.pick(['break', 'continue'])) + action('end')
          : '';
        const head = `range ${random.pick(['', '$a := ', '$a = ', '$a, $b := '])}${this.value(random.pick(['list', 'map', 'map', 'int']), 1)}`;
        return action(head) + inner() + jump + inner() + otherwise() + action('end');
      }
    }
  }
}

/** Takes each function in turn, and now and then the language itself, or a slip of the hand in it. */
export function randomTemplate(random: Random, index: number): string {
  const maker = new TemplateMaker(random);
  const favoured = [
    'toYaml',
    'toYaml',
    'toYamlPretty',
    'printf',
    'printf',
    'semverCompare',
    'merge',
    'mergeOverwrite',
    'toToml',
  ];
  if (index % 4 > 0) {
    const name =
      index % 4 === 1
        ? random.pick(favoured)
        : FUNCTIONS[(Math.floor(index / 4) * 2 + (index % 2)) % FUNCTIONS.length];
    return `{{ $r := ${maker.call(2, name)} }}{{ printf "%T" $r }} {{ $r }}`;
  }
  const text = `{{ $a := 0 }}{{ with .Values.map }}${maker.block(2)}{{ end }}`;
  if (random.percent(70)) return text;
  const at = random.below(text.length);
  return (
    text.slice(0, at) +
    random.pick(['', '', ' ', '(', '"', '|', '.', '-', '$', ',', '}']) +
    text.slice(at + random.below(2))
  );
}
