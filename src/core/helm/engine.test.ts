import fc from 'fast-check';
import { expect, test } from 'vitest';
import { treeOf } from '../render/memory-tree.ts';
import { CHART, CONTEXT, filesOf, renderShop, SHOP, targetOf } from './fixtures/shop.ts';
import { createHelmRenderer } from './renderer.ts';

const withTemplate = (text) =>
  renderShop({ 'shop/Chart.yaml': CHART, 'shop/templates/a.yaml': text });

const TOKENS =
  `{{ {{ }} }} {{- -}} /* */ ( ) | := = , . .a $ $x $x.b " \` ' \\ "s" 1 -1.5e3 0x nil true if else end range with
define block template break continue print list dict include tpl toYaml index é 😀 - \n`.split(
    / +/,
  );

test('any text renders, or fails at a place within it', () => {
  const soup = fc
    .array(fc.oneof(fc.constantFrom(...TOKENS), fc.constant(' ')), { maxLength: 30 })
    .map((tokens) => tokens.join(''));
  const renderer = createHelmRenderer();
  const template = SHOP['shop/templates/deployment.yaml'];
  const damaged = fc
    .tuple(fc.nat(template.length), fc.nat(9), soup)
    .map(([at, cut, added]) => template.slice(0, at) + added + template.slice(at + cut));
  fc.assert(
    fc.property(
      fc.oneof(
        soup,
        soup.map((text) => `{{ ${text} }}`),
        damaged,
      ),
      (text) => {
        const texts = { ...SHOP, 'shop/templates/deployment.yaml': text };
        const { objects, findings } = renderShop(texts, renderer);
        for (const { file, range } of [
          ...findings,
          ...objects.flatMap((object) => object.locate(['spec'])),
        ]) {
          expect(
            range.start >= 0 && range.start <= range.end && range.end <= texts[file].length,
          ).toBe(true);
        }
      },
    ),
    { seed: 1, numRuns: 800 },
  );
});

test.each([
  '{{ range 100000000000 }}{{ end }}',
  '{{ range until 100000 }}{{ range until 100000 }}x{{ end }}{{ end }}',
  '{{ until 1000000000 }}',
  '{{ repeat 1000000000 "ab" }}',
  '{{ $s := "ab" }}{{ range 60 }}{{ $s = print $s $s }}{{ end }}',
  '{{ $l := list 1 }}{{ range 60 }}{{ $l = list $l $l }}{{ end }}{{ toYaml $l }}',
  '{{ $d := dict }}{{ $_ := set $d "d" $d }}{{ toJson $d }}',
  '{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}',
  '{{ $t := "{{ tpl . . }}" }}{{ tpl $t $t }}',
  '{{ range 1000 }}{{ printf "%999999d" 1 }}{{ end }}',
  '{{ repeat 100000 "\\n" | indent 100000 }}',
  '{{ regexMatch "(a{100}){10}b" (repeat 1000000 "a") }}',
  '{{ range 1000 }}{{ genPrivateKey "rsa" }}{{ end }}',
])('%s is stopped, and reads unchecked', (text) => {
  expect(withTemplate(text).findings).toMatchObject([{ source: 'unchecked', reason: 'Limit' }]);
});

test('so is a file of very many actions', () => {
  expect(withTemplate('{{1}}'.repeat(1e6)).findings).toMatchObject([
    { source: 'unchecked', reason: 'Limit' },
  ]);
});

test('a template reaches no prototype', () => {
  const reads = [
    '.Values.constructor',
    '.Values.__proto__',
    '(dict).toString',
    'index .Release "valueOf"',
    '.Files.Get "../mine.yaml"',
  ];
  const { objects } = withTemplate(
    `{{ $_ := set .Values "__proto__" (dict "a" 1) | merge (dict) }}a: "{{ .Values.a }}${reads.map((read) => `{{ ${read} }}`).join('')}"`,
  );
  expect(objects[0].value).toEqual({ a: 'map[a:1]' });
  expect(withTemplate('{{ (list).length }}').findings).toMatchObject([{ source: 'error' }]);
  expect(withTemplate('{{ constructor }}').findings).toMatchObject([{ source: 'error' }]);
});

test('rendering again gives what a first render does, and keeps the objects that are equal', () => {
  const fixed = filesOf({
    ...SHOP,
    'shop/templates/a.yaml': 'seen: {{ toJson .Values.global }} \nfile: {{ .Files.Get "note" }}',
    'shop/templates/z.yaml':
      '{{ if .Values.password }}{{ $_ := set .Values.global "made" (dict "by" .Values.password) }}{{ end }}',
  });
  const choices = {
    'mine.yaml': [
      '',
      'password: a',
      'password: b',
      'global: {tolerations: [{key: a}]}',
      'global: {tolerations: [{key: b}], x: 1}',
      'image: null',
      'a: [',
    ],
    'shop/note': ['a', 'b'],
    'shop/templates/_a.tpl': ['', '{{ define "shop.image" }}other{{ end }}', '{{'],
  };
  const variants = Object.entries(choices).map(([name, texts]) =>
    fc.constantFrom(...texts.map((text) => ({ name, text }))),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(...variants), { minLength: 2, maxLength: 8 }), (states) => {
      const renderer = createHelmRenderer();
      let earlier = [];
      for (const state of states) {
        const render = (by) => by.render(targetOf(choices), treeOf([...fixed, ...state]), CONTEXT);
        const [again, first] = [render(renderer), render(createHelmRenderer())];
        expect([again.print?.(), again.findings]).toEqual([first.print?.(), first.findings]);
        const values = again.objects.map(({ value }) => value);
        for (const value of values)
          expect(
            earlier.find((old) => JSON.stringify(old) === JSON.stringify(value)) ?? value,
          ).toBe(value);
        earlier = values;
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});
