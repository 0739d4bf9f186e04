// Here, as only the command line may import both itself and the page's features.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createAnalyzer } from '../core/pipeline/analyzer.ts';
import { makeShareable } from '../features/share/shareable.ts';
import { FORMATS } from './check.ts';
import { asTerminal } from './formats/terminal.ts';
import { reportOn } from './report.ts';

// Plain words under plain keys, so that nothing but its being a Secret's gives a value away.
const VALUE = /walrus|d2FscnVz|86753/;
const HEAD = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n';
const SECRETS = [
  `${HEAD}  labels:\n    app: shop\ntype: Opaque\ndata:\n  first: d2FscnVz\n  second: d2FscnVz\n`,
  `# first is walrus\n---\n${HEAD}stringData:\n  first: walrus # walrus\n  file: |\n    a: walrus\n    b: walrus\n  last: "walrus"\n  count: 86753\n`,
  'apiVersion: v1\ndata:\n  first: d2FscnVz\nkind: Secret\nmetadata:\n  name: db\ntype: Opaque\n',
  `${HEAD}stringData: {first: walrus, second: 'walrus'}\n`,
  'apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: Secret\n  metadata:\n    name: db\n  stringData:\n    first: walrus\n    second: walrus\n',
  JSON.stringify(
    { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'db' }, data: { first: 'd2FscnVz' } },
    null,
    2,
  ),
];
const NEIGHBOUR =
  'apiVersion: v1\nkind: Service\nmetadata:\n  name: web\nspec:\n  ports:\n  - port: 80\n';
const PASTED = [
  '-----BEGIN CERTIFICATE-----\nwalrus\n-----END CERTIFICATE-----',
  '---\nuser: walrus\n---\nwalrus: walrus',
  '---\napiVersion: v1\nkind: Config\nusers:\n  a: walrus',
  '[walrus]\nuser = walrus',
  '{\n  "user": "walrus"\n}',
];
const TYPED = [
  'a,walrus',
  'a: walrus',
  '*walrus',
  '&walrus',
  '!walrus',
  '{walrus}',
  '[walrus',
  '"a"walrus',
  'a #walrus',
  '“a”walrus',
  '|walrus',
];

const shifted = (lines, by) =>
  lines.map((line) =>
    by > 0 ? ' '.repeat(by) + line : line.replace(new RegExp(`^ {0,${-by}}`), ''),
  );

/** Each takes the lines, a place among them, and a number to choose by. */
const DAMAGE = {
  indent: (lines, at, n) =>
    lines.toSpliced(
      at,
      1 + (n % 4),
      ...shifted(lines.slice(at, at + 1 + (n % 4)), [1, 2, 4, 6, -1, -2, -4][n % 7]),
    ),
  separate: (lines, at, n) =>
    lines.toSpliced(at, 0, ['---', '...', '--- walrus', '```', 'EOF'][n % 5]),
  remove: (lines, at) => lines.toSpliced(at, 1),
  repeat: (lines, at) => lines.toSpliced(at, 0, lines[at]),
  comment: (lines, at) => lines.with(at, `# ${lines[at]}`),
  join: (lines, at) => lines.toSpliced(at, 2, lines.slice(at, at + 2).join(' ')),
  conflict: (lines, at, n) => {
    const both = lines.slice(at, at + 1 + (n % 3));
    return lines.toSpliced(
      at,
      both.length,
      '<<<<<<< HEAD',
      ...both,
      '=======',
      ...both,
      '>>>>>>> main',
    );
  },
  paste: (lines, _at, n) =>
    lines.flatMap((line) =>
      /^ +first: /.test(line)
        ? [line.replace(/:.*/, ': |'), ...(' '.repeat(4 * (n % 2)) + PASTED[n % 5]).split('\n')]
        : line,
    ),
  unquoted: (lines, _at, n) =>
    lines.map((line) => line.replace(/(?<=first: )\w+/, TYPED[n % TYPED.length])),
  nextLine: (lines, _at, n) =>
    lines.flatMap((line) =>
      line.replace(/(?<=^ +first:) (\w+)$/, `\n${' '.repeat(2 * (n % 2))}$1:`).split('\n'),
    ),
  slip: (lines, at, n) => {
    const column = n % (lines[at].length + 1);
    const slipped =
      lines[at].slice(0, column) +
      ['', ' ', '\t', '#', '"', ':', '- ', '{', 'x'][n % 9] +
      lines[at].slice(column + (n % 2));
    return lines.with(at, slipped);
  },
};

const damaged = fc
  .record({
    secret: fc.constantFrom(...SECRETS),
    steps: fc.array(fc.tuple(fc.constantFrom(...Object.values(DAMAGE)), fc.nat(), fc.nat()), {
      minLength: 1,
      maxLength: 3,
    }),
    before: fc.constantFrom('', `${NEIGHBOUR}---\n`),
    after: fc.constantFrom('', `\n---\n${NEIGHBOUR}`),
    lineEnd: fc.constantFrom('\n', '\r\n'),
  })
  .map(({ secret, steps, before, after, lineEnd }) => {
    const lines = steps.reduce(
      (all, [damage, at, n]) => damage(all, at % all.length, n),
      secret.split('\n'),
    );
    return (before + lines.join('\n') + after).replaceAll('\n', lineEnd);
  });

async function logsOf(files) {
  const analysis = await createAnalyzer().analyze(files);
  const report = reportOn(files, analysis, '1.34');
  const evidence = { files, diagnostics: analysis.diagnostics };
  const formats = [...Object.values(FORMATS), asTerminal];
  return Promise.all(formats.map(async (format) => format(report, evidence)));
}

test('no value of a damaged Secret is in a link or in any format of check', async () => {
  const staysOut = async (text) => {
    const files = [{ name: 'a.yaml', text }];
    const shareable = await makeShareable({
      name: '',
      workspace: { files, settings: { baselines: [text] } },
    });
    const link = JSON.stringify(shareable.snapshotWith(new Set()));
    for (const output of [link, ...(await logsOf(files))]) expect(output).not.toMatch(VALUE);
  };
  await fc.assert(fc.asyncProperty(damaged, staysOut), { seed: 1, numRuns: 1000 });
});

test.each([
  [`${HEAD}stringData: {password: abc,walrus}\n`, undefined],
  [`${HEAD}stringData: {password: abc,walrus!}\n`, 'This key cannot contain “…”'],
  [`${HEAD}stringData:\n  password:\nwalrus:\n`, 'There is no field “…” here.'],
  [`${HEAD}data:\n  password: walrus!\n`, 'data.password'],
  [
    'apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{name: a, image: a, env: [{name: DB_PASSWORD, value: 86753}]}]}',
    'Without quotes, … is a number',
  ],
])('check says what is wrong with %j, and not the value', async (text, said) => {
  for (const log of await logsOf([{ name: 'a.yaml', text }])) {
    expect(log).not.toMatch(VALUE);
    if (said) expect(log).toContain(said);
  }
});

test('check names an object, even if a Secret has its name for a value', async () => {
  const files = [
    { name: 'a.yaml', text: `${HEAD}stringData: {host: web}\n` },
    { name: 'b.yaml', text: NEIGHBOUR.replace('80', '0') },
  ];
  const [text] = await logsOf(files);
  expect(text).toContain('(Service web, ');
});

test('check names a file, even if a Secret has a word of its name', async () => {
  const files = [
    { name: 'a.yaml', text: `${HEAD}stringData: {note: walrus guards the gateway}\n` },
    { name: 'app/kustomization.yaml', text: 'resources: [gateway.yaml]\n' },
  ];
  const [text] = await logsOf(files);
  expect(text).toContain('gateway.yaml');
});
