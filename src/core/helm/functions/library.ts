import { remembered } from '../../base/memo.ts';
import { CAPABILITY_METHODS } from '../chart/capabilities.ts';
import { FILES_METHODS } from '../chart/files.ts';
import { Dict } from '../go/value.ts';
import { fn, type Functions, type Library, type TemplateFunction } from '../template/signature.ts';
import { LOOKUP } from '../trace/origin.ts';
import { PATHS, URLS } from './addresses.ts';
import { BUILT_IN } from './built-in.ts';
import { CERTIFICATES } from './certificates.ts';
import { CHOICES } from './choices.ts';
import { DATES, TIME_METHODS } from './dates.ts';
import { DICTS, FAILING_DICTS, VALUES_METHODS } from './dicts.ts';
import { ENCODINGS } from './encodings.ts';
import { FORMATS } from './formats.ts';
import { LETTER_CASE } from './letter-case.ts';
import { FAILING_LISTS, LISTS } from './lists.ts';
import { NUMBERS } from './numbers.ts';
import { PASSWORDS } from './passwords.ts';
import { FAILING_PATTERNS, PATTERNS } from './patterns.ts';
import { RANDOM } from './random.ts';
import { STRINGS } from './strings.ts';
import { VERSION_METHODS, VERSIONS } from './versions.ts';

const ENGINE: Functions = {
  include: fn('run string any', (run, name, dot) =>
    run.include(run.definition(name), dot ?? undefined),
  ),
  tpl: fn('run string any', (run, text, dot) => run.renderText(text, dot ?? undefined)),
  // As in `helm template`, there is no cluster to ask, and no names are resolved.
  lookup: fn('run string string string string', (run) => {
    run.lookup ??= run.site;
    run.tracer?.drewOn(LOOKUP);
    return new Dict();
  }),
  getHostByName: fn('string', () => ''),
};

/** The functions, and the same again under names such as `mustFirst`. */
function withTwins(prefix: string, functions: Functions): Functions {
  const twins = Object.entries(functions).map(([name, call]) => [
    prefix + name.charAt(0).toUpperCase() + name.slice(1),
    call,
  ]);
  return { ...functions, ...Object.fromEntries(twins) };
}

function methodsByName(byType: Readonly<Record<string, Functions>>): Library['methods'] {
  const byName = new Map<string, Map<string, TemplateFunction>>();
  for (const [type, methods] of Object.entries(byType)) {
    for (const [name, method] of Object.entries(methods)) {
      remembered(byName, name, () => new Map()).set(type, method);
    }
  }
  return byName;
}

/** Go's functions, Sprig's and Helm's. */
export const LIBRARY: Library = {
  functions: new Map(
    [
      BUILT_IN,
      CERTIFICATES,
      CHOICES,
      DATES,
      DICTS,
      ENCODINGS,
      ENGINE,
      FORMATS,
      LETTER_CASE,
      LISTS,
      NUMBERS,
      PASSWORDS,
      PATTERNS,
      RANDOM,
      STRINGS,
      URLS,
      VERSIONS,
      withTwins('must', { ...FAILING_DICTS, ...FAILING_LISTS, ...FAILING_PATTERNS }),
      withTwins('os', PATHS),
    ].flatMap((functions) => Object.entries(functions)),
  ),
  methods: methodsByName({
    'time.Time': TIME_METHODS,
    '*semver.Version': VERSION_METHODS,
    'common.Values': VALUES_METHODS,
    'engine.files': FILES_METHODS,
    ...CAPABILITY_METHODS,
  }),
};
