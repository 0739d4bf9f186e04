import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyIntents } from '../yaml/edit.ts';
import { analyze, createAnalyzer } from '../index.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { shapeAt } from '../schema/shape.ts';
import { customKinds, customKindSchema } from './shape.ts';

const definition = (spec) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'widgets.example.com' },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Widget', plural: 'widgets' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', properties: { spec } } },
      },
      {
        name: 'v2',
        served: false,
        storage: false,
        schema: { openAPIV3Schema: { type: 'object' } },
      },
    ],
  },
});

const WIDGET = { apiVersion: 'example.com/v1', kind: 'Widget' };
const widget = (spec, head = 'apiVersion: example.com/v1\nkind: Widget') =>
  `${head}\nmetadata: {name: w}\nspec: ${spec}\n`;

const withRule = (rule, schema, more = {}) => ({
  ...schema,
  'x-kubernetes-validations': [{ rule, ...more }],
});

const SPEC = {
  type: 'object',
  required: ['size'],
  properties: {
    size: { type: 'integer', format: 'int32', description: 'How many.' },
    color: { type: 'string', enum: ['Red', 'Blue'], default: 'Red' },
    version: { type: 'string' },
    ports: { type: 'array', items: { type: 'integer' } },
  },
  'x-kubernetes-validations': [
    {
      rule: 'self.size < 10',
      fieldPath: '.size',
      messageExpression: "'%d is <b>too</b> many'.format([self.size])",
    },
  ],
};

async function check(text, source) {
  const definitionText = typeof source === 'string' ? source : JSON.stringify(source);
  const { documents, diagnostics } = await analyze(`${text}---\n${definitionText}`);
  const problems = diagnostics
    .filter(({ document, source: who }) => document === 0 && who !== 'advice')
    .map((problem) => ({ ...problem, token: text.slice(problem.range.start, problem.range.end) }));
  return { verdict: documents[0].verdict, document: documents[0], documents, problems };
}

describe('one mistake is one problem, on its token', () => {
  test.each([
    ['{size: 1, colr: Red}', 'colr', 'Did you mean “color”?', [{ op: 'rename', key: 'color' }]],
    ['{size: 1, color: blue}', 'blue', 'Use Red or Blue.', [{ op: 'set', value: 'Blue' }]],
    ['{size: 1, version: 1.10}', '1.10', 'Put it in quotes.', [{ op: 'set', value: '1.10' }]],
    ['{size: "1"}', '"1"', 'Remove the quotes.', [{ op: 'set', value: 1 }]],
    ['{size: 1, ports: {http: 80}}', 'ports', 'must be a list', undefined],
    ['{}', 'spec', 'Add size', undefined],
    ['{size: 12}', '12', '12 is <b>too</b> many', undefined],
  ])('%s', async (spec, token, message, intents) => {
    const { verdict, problems } = await check(widget(spec), definition(SPEC));
    expect(verdict).toBe('rejected');
    expect(problems).toMatchObject([{ token, message: expect.stringContaining(message) }]);
    if (intents) expect(problems[0].fixes[0].intents).toMatchObject(intents);
  });

  test('a choice between fields', async () => {
    const properties = { a: { type: 'string' }, b: { type: 'string' } };
    const schema = {
      type: 'object',
      properties,
      oneOf: [{ required: ['a'] }, { required: ['b'] }],
    };
    const { problems } = await check(widget('{}'), definition(schema));
    expect(problems).toMatchObject([{ token: 'spec', message: 'Set exactly one of a and b.' }]);
  });

  test('a version that is not served', async () => {
    const text = widget('{}', 'apiVersion: example.com/v2\nkind: Widget');
    const { verdict, problems } = await check(text, definition(SPEC));
    expect(verdict).toBe('rejected');
    expect(problems).toMatchObject([
      { token: 'example.com/v2', fixes: [{ title: 'Change to example.com/v1' }] },
    ]);
  });
});

describe('what cannot be decided reads unchecked', () => {
  const INTEGERS = { type: 'array', maxItems: 1000, items: { type: 'integer' } };
  const many = JSON.stringify(Array.from({ length: 1000 }, (_, index) => index));
  const long = 'a'.repeat(200_000);
  const multiplying = (depth) => ({
    type: 'object',
    properties: depth
      ? { list: { type: 'array', default: [{}, {}], items: multiplying(depth - 1) } }
      : {},
  });
  // The server's estimate takes a map's keys to be empty.
  const doubling = `self.all(key, [key]${'.map(x, x + x)'.repeat(40)}.size() > 0)`;
  const COUNTS = { type: 'object', maxProperties: 1, additionalProperties: { type: 'integer' } };

  test.each([
    [
      'an unknown name',
      '1',
      withRule('self > google.protobuf.NullValue.NULL_VALUE', { type: 'integer' }),
      'google',
    ],
    [
      'types that the definition’s check left open',
      '1',
      withRule("[].all(x, true) && self < 'a'", { type: 'integer' }),
      'int and string',
    ],
    ['nested loops', many, withRule('self.all(a, self.all(b, b >= 0))', INTEGERS), 'too much work'],
    [
      'an overrun beside an error',
      many,
      withRule('self[9999] > 0 || self.all(a, self.all(b, b >= 0))', INTEGERS),
      'too much work',
    ],
    ['text that doubles', '{ab: 1}', withRule(doubling, COUNTS), 'too much work'],
    [
      'a large pattern on long text',
      long,
      { type: 'string', pattern: '(a|b){900}c' },
      'too much work',
    ],
    [
      'the same under not',
      long,
      { type: 'string', not: { pattern: '(a|b){900}c' } },
      'too much work',
    ],
    ['defaults that multiply', '{}', multiplying(30), 'too many values'],
    ['a definition with errors', '1', { type: 'int' }, 'has errors'],
    ['a rule that does not parse', '1', withRule('self >', { type: 'integer' }), 'has errors'],
  ])('%s', async (_name, spec, schema, why) => {
    const { verdict, problems } = await check(widget(spec), definition(schema));
    expect(verdict).toBe('unchecked');
    expect(problems).toMatchObject([
      { source: 'unchecked', message: expect.stringContaining(why) },
    ]);
  });

  test('a definition that is half typed', async () => {
    const half =
      'apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec: {group: [';
    expect((await check(widget('1'), half)).problems).toMatchObject([{ reason: 'NoDefinition' }]);
  });

  test('a slip in the kind', async () => {
    const { problems } = await check(
      widget('1', 'apiVersion: example.com/v1\nkind: Wigdet'),
      definition(SPEC),
    );
    expect(problems).toMatchObject([
      { source: 'unchecked', fixes: [{ title: 'Change to Widget' }] },
    ]);
  });
});

describe('a definition’s own rules', () => {
  const TEXTS = { type: 'array', maxItems: 5, items: { type: 'string', maxLength: 9 } };
  const analyzeRule = (rule, version, schema = TEXTS) =>
    analyze(JSON.stringify(definition(withRule(rule, schema))), { version });
  const verdictOn = async (...args) => (await analyzeRule(...args)).documents[0].verdict;

  test.each([
    ['format.uuid().validate(self[0]).hasValue()', '1.31', '1.32'],
    ['quantity(self[0]) == quantity(self[1])', '1.31', '1.32'],
    ['self.all(index, text, index < 3)', '1.32', '1.33'],
    ['dyn("a").contains("a")', '1.32', '1.33'],
    ['isSemver(self[0])', '1.33', '1.34'],
  ])('%s is refused by %s and taken by %s', async (rule, before, since) => {
    expect(await verdictOn(rule, before)).toBe('rejected');
    expect(await verdictOn(rule, since)).toBe('accepted');
  });

  test('optMap() after a loop, which 1.31 often refuses, is unchecked there', async () => {
    const rule = 'self[?0].optMap(x, x).optMap(y, y).hasValue()';
    expect(await verdictOn(rule, '1.31')).toBe('unchecked');
    expect(await verdictOn(rule, '1.32')).toBe('accepted');
  });

  test.each(['self.sort() == self', 'string(1).contains("a")'])(
    '%s is refused by 1.34, and unchecked after it',
    async (rule) => {
      expect(await verdictOn(rule, '1.34')).toBe('rejected');
      expect(await verdictOn(rule, '1.35')).toBe('unchecked');
    },
  );

  test.each([
    'google.protobuf.NullValue.NULL_VALUE == 0',
    'google.protobuf.Duration{seconds: 1} == duration("1s")',
    '[].max() == 1',
    '{}.a[?1].hasValue()',
  ])('%s is unchecked', async (rule) => {
    expect(await verdictOn(rule, '1.34')).toBe('unchecked');
  });

  test.each([
    ['self.sise > 1', SPEC, 'Did you mean “size”?'],
    ['self.size == 1.5', SPEC, 'does not work on int and double'],
    ['self.ports.all(a, self.ports.all(b, a < b))', SPEC, 'Add maxItems'],
  ])('%s is one problem', async (rule, schema, message) => {
    const { diagnostics } = await analyzeRule(rule, '1.34', schema);
    expect(diagnostics).toMatchObject([{ message: expect.stringContaining(message) }]);
  });
});

test('objects follow edits to their definition', async () => {
  const analyzer = createAnalyzer();
  const verdictWith = async (...definitions) => {
    const texts = [widget('5'), ...definitions.map((one) => JSON.stringify(definition(one)))];
    const { documents } = await analyzer.analyze(
      texts.map((text, index) => ({ name: `${index}`, text })),
    );
    return documents[0].verdict;
  };
  expect(await verdictWith({ type: 'integer' })).toBe('accepted');
  expect(await verdictWith(withRule('self < 5', { type: 'integer' }))).toBe('rejected');
  expect(await verdictWith()).toBe('unchecked');
});

function pathsOf(value, path = []) {
  if (typeof value !== 'object' || value === null) return [path];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return [path, ...entries.flatMap(([key, child]) => pathsOf(child, [...path, key]))];
}

test('no damage to a definition or its object throws', async () => {
  const whole = definition(SPEC);
  const paths = pathsOf(whole).filter((path) => path[0] === 'spec');
  const damage = fc.record({
    op: fc.constant('set'),
    path: fc.constantFrom(...paths),
    value: fc.jsonValue({ maxDepth: 2 }),
  });
  const property = fc.asyncProperty(damage, fc.jsonValue({ maxDepth: 2 }), async (intent, spec) => {
    const broken = applyIntents(whole, [intent]);
    const { verdict, problems } = await check(widget(JSON.stringify(spec)), broken);
    expect(verdict === 'accepted' || problems.length > 0).toBe(true);
    customKindSchema([broken], WIDGET);
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

test('no rule throws', async () => {
  const tokens =
    `self oldSelf .size .ports .?color ( ) [ ] { } , : ? . 1 1u 1.5 'a' b'a' null ! - + / == < && in
    has( size( .all(x, .map(x, .transformMap(i,x, .optMap(x, x .orValue( .format( .matches( .min() dyn( cel.bind( timestamp(`.split(
      /\s+/,
    );
  const rules = fc
    .array(fc.constantFrom(...tokens), { minLength: 1, maxLength: 6 })
    .map((parts) => parts.join(' '));
  const property = fc.asyncProperty(rules, fc.nat(2), async (start, closers) => {
    const schema = withRule(start + ')'.repeat(closers), SPEC);
    const { verdict, problems } = await check(widget('{size: 1, ports: [1]}'), definition(schema));
    expect(verdict === 'accepted' || problems.length > 0).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

test('a kind’s shape has its descriptions, choices and defaults', () => {
  const definitions = [definition(SPEC)];
  const { shape } = customKindSchema(definitions, WIDGET);
  expect(Object.fromEntries(shapeAt(shape, ['spec']).fields)).toMatchObject({
    size: { shape: { type: 'int32' }, required: true, description: 'How many.' },
    color: { shape: { choices: ['Red', 'Blue'] }, default: 'Red' },
    ports: { shape: { type: 'list', item: { type: 'int64' } } },
  });
  expect(shapeAt(shape, ['metadata', 'labels']).type).toBe('map');
  expect(customKindSchema(definitions, WIDGET).shape).toBe(shape);
  expect(customKinds(definitions)).toEqual([WIDGET]);
});

test.each([
  [
    'with',
    definition({ type: 'object', 'x-kubernetes-preserve-unknown-fields': true }),
    'accepted',
  ],
  ['without', '', 'unchecked'],
])('a pod template is found %s a definition', async (_name, source, verdict) => {
  const spec = '{strategy: {canary: {}}, template: {spec: {containers: [{name: a, image: b}]}}}';
  const { document } = await check(widget(spec), source);
  expect(document.verdict).toBe(verdict);
  expect(podTemplatePath(document.stored ?? document.written)).toEqual(['spec', 'template']);
});

test('copies of a definition are each judged by their own name and schema', async () => {
  const sound = definition({ type: 'string' });
  const copies = [
    sound,
    { ...sound, metadata: { name: 'gadgets.example.com' } },
    sound,
    definition({ type: 'text' }),
    sound,
  ];
  const { documents } = await analyze(copies.map((one) => JSON.stringify(one)).join('\n---\n'));
  expect(documents.map(({ verdict }) => verdict)).toEqual([
    'accepted',
    'rejected',
    'accepted',
    'rejected',
    'accepted',
  ]);
});
