import { expect, test } from 'vitest';
import { evaluate } from '../../src/core/admission/kruise/formula.ts';
import { parseCron } from '../../src/core/base/cron.ts';
import { parseCidr, parseIP } from '../../src/core/base/ip.ts';
import { parseQuantity } from '../../src/core/base/quantity.ts';
import { nextRuns } from '../../src/core/compose/next-runs.ts';
import { parseCommand } from '../../src/core/generate/parse-command.ts';
import { analyze } from '../../src/core/index.ts';
import { placeOf } from '../../src/core/language/place.ts';
import { makeShareable } from '../../src/features/share/shareable.ts';
import { definitionOf, widgetOf } from '../oracle/custom/trial.ts';
import { Random } from '../oracle/fuzz/random.ts';

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const RUNS = Number(process.env.FUZZ_RUNS ?? 100);

/** Long enough to overflow the stack of a parser that recurses. */
const LONG = 20_000;

function checkWith(schema) {
  const objects = [
    definitionOf('a.io', schema),
    widgetOf('a.io', { spec: 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!' }),
  ];
  return analyze(objects.map((object) => JSON.stringify(object)).join('\n'));
}

const YAML = `a|: |:|- |\n| |  |#|"|'|{|}|[|]|,|&a |*a|!|<<|?|>|\t|---|\r|kind: Secret|data|\\`;

/** Each with the pieces of its language, between bars. */
const PARSERS = {
  quantities: ['0|1|9|.|e|E|-|+|m|Ki|Ei| |e999999999|n', parseQuantity],
  addresses: ['0|1|255|.|:|::|/|ffff|%|00|1.2.3.4', (text) => [parseIP(text), parseCidr(text)]],
  schedules: [
    '*|* |0 |1|9|31 |-|/|,|?| |MON|feb|@every |@daily|h|ns|.|TZ=|UTC |* * * * ',
    (text) => nextRuns(parseCron(text), 'UTC', 0, 3),
  ],
  commands: [
    `a| |=|,|'|"|\\|$(|\n|-|-- |--image=a |--env=|--port=|--labels=|--overrides=|{|__proto__|--requests=`,
    (text) => parseCommand(`kubectl run ${text}`),
  ],
  formulas: [
    'cpu|1|0|9|.|%|m|Gi|+|-|*|/|(|)|,|max(|min(|*cpu|e9',
    (text) => evaluate(text, 'cpu', parseQuantity('2')),
  ],
  rules: [
    `self|.|(|)|[|]|{|}|1|-|!|+|?|:|'|&&|==|,|.all(a,|.size()|+self|.matches(|has(|.?a|.split('')|1?1:`,
    (rule) => checkWith({ type: 'string', 'x-kubernetes-validations': [{ rule }] }),
  ],
  patterns: [
    'a|(|)|(a+)+|*|+|?|{1000}|{|[|]|^|$|\\|\\p{L}|(?i)|(?:|.',
    (pattern) => checkWith({ type: 'string', pattern }),
  ],
  YAML: [YAML, analyze],
  'the place of the cursor': [YAML, (text) => placeOf(text, text.length >> 1)],
  'the search for Secrets': [
    YAML,
    (text) =>
      makeShareable({ name: '', workspace: { files: [{ name: 'a.yaml', text }], settings: {} } }),
  ],
};

function soupOf(pieces, random) {
  const some = (most) =>
    Array.from({ length: random.below(most) }, () => random.pick(pieces)).join('');
  if (random.percent(90)) return some(12);
  const repeated = random.pick(pieces) + some(3);
  return some(4) + repeated.repeat(LONG / repeated.length) + some(4);
}

test.each(Object.entries(PARSERS))(
  'no text makes the reading of %s throw',
  async (_name, [pieces, parse]) => {
    for (let index = 0; index < RUNS; index++) {
      const text = soupOf(pieces.split('|'), new Random(SEED, index));
      const read = async () => {
        await parse(text);
      };
      await expect(read(), JSON.stringify(text.slice(0, 200))).resolves.toBeUndefined();
    }
  },
  60_000 + RUNS * 100,
);
