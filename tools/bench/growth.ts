import type { AnalyzeOptions } from '../../src/core/index.ts';
import { FEATURES, type Growing } from './feature-growth.ts';
import { applications, appName, deployment, deployments, joined, lines, times } from './inputs.ts';
import { LOOK_UPS } from './look-ups.ts';
import { megabytesOf, race, type Row } from './measure.ts';
import { builtCore } from './setup.ts';

interface Case {
  measure: string;
  size: number;
  text: (size: number) => string;
  options?: (text: string) => AnalyzeOptions;
}

const withEnv = (count: number, entry: (index: number) => string) =>
  deployment(0).replace('env:\n', `env:\n${lines(count, (i) => `            - ${entry(i)}\n`)}`);

const asItem = (text: string) => `- ${text.trimEnd().replaceAll('\n', '\n  ')}\n`;

const service = (index: number) => `apiVersion: v1
kind: Service
metadata: {name: ${appName(index)}, namespace: team}
spec: {selector: {app.kubernetes.io/name: ${appName(index)}}, ports: [{port: 80, targetPort: http}]}
`;

const CASES: readonly Case[] = [
  {
    measure: 'a file of 10 MB',
    size: 6300,
    text: (size) => joined(deployments(size)),
  },
  {
    measure: 'a List of 2,000 Deployments',
    size: 2000,
    text: (size) => `apiVersion: v1\nkind: List\nitems:\n${deployments(size).map(asItem).join('')}`,
  },
  {
    measure: '2,000 env entries',
    size: 2000,
    text: (size) => withEnv(size, (i) => `{name: KEY_${i}, value: v${i}}`),
  },
  {
    measure: 'a 5 MB ConfigMap',
    size: 100_000,
    text: (size) =>
      `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: |\n${lines(size, (i) => `    ${`${i}`.padEnd(45, '.')}\n`)}`,
  },
  {
    measure: '5,000 findings in one object',
    size: 5000,
    text: (size) => withEnv(size, (i) => `{name: KEY_${i}, ${i % 2 ? 'value: 1' : 'valu: a'}}`),
  },
  {
    measure: '5,000 objects with broken references',
    size: 5000,
    text: (size) => joined(applications(size)).replace(/^( {12,}name: \w+)\w-/gm, '$1-'),
  },
  {
    measure: '4,000 Services over as many Deployments',
    size: 4000,
    text: (size) =>
      joined(deployments(size).concat(times(size, service))).replace(/team-\d+/g, 'team'),
  },
  {
    measure: '1,000 Deployments as updates',
    size: 1000,
    text: (size) => joined(deployments(size)),
    options: (text) => ({ baselines: [text.replaceAll('value: info', 'value: warn')] }),
  },
  {
    measure: '1,000 Deployments on 1.31, restricted',
    size: 1000,
    text: (size) => joined(deployments(size)),
    options: () => ({ version: '1.31', podSecurity: 'restricted' }),
  },
  ...Object.entries(LOOK_UPS).map(([shape, text]) => ({
    measure: `4,000 ${shape}`,
    size: 4000,
    text,
    options: () => ({ policyScope: 'all' as const }),
  })),
];

const asGrowing = ({ measure, size, text, options }: Case): Growing => ({
  measure: `\`analyze\`, ${measure}`,
  size,
  async prepare(count) {
    const [{ createAnalyzer }, input] = [await builtCore(), text(count)];
    const settings = options?.(input);
    return async () => {
      const analyzer = createAnalyzer();
      return [analyzer, await analyzer.analyze([{ name: '', text: input }], settings)];
    };
  },
});

/** Each input beside a tenth of it, to show anything that grows faster than its input. */
export async function* growthRows(): AsyncIterable<Row> {
  const beside = (value: number) => ({
    other: { name: 'a tenth of it', value },
    target: { within: 15 },
  });
  for (const { measure, size, prepare } of [...CASES.map(asGrowing), ...FEATURES]) {
    const [whole, tenth] = [await prepare(size), await prepare(size / 10)];
    // Ten runs in a row make as much garbage as the whole does, and pay for collecting it.
    const tenths = async () => {
      for (let count = 0; count < 10; count++) await tenth();
    };
    const time = await race(4, { whole, tenths });
    yield { measure, ours: time.whole, ...beside(time.tenths / 10) };
    const [ours, theirs] = [await megabytesOf(whole, 1), await megabytesOf(tenth, 5)];
    yield { measure: `${measure}, heap`, unit: 'MB', ours, ...beside(theirs) };
  }
}
