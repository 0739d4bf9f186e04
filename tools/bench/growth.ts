import type { AnalyzeOptions } from '../../src/core/index.ts';
import { applications, appName, deployment, deployments, joined, times } from './inputs.ts';
import { LOOK_UPS } from './look-ups.ts';
import { race, type Row } from './measure.ts';
import { builtCore } from './setup.ts';

interface Case {
  measure: string;
  size: number;
  text: (size: number) => string;
  options?: (text: string) => AnalyzeOptions;
  /** How many times longer than a tenth of it it may take. */
  within?: number;
}

const lines = (count: number, line: (index: number) => string) => times(count, line).join('');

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
    within: 15,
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
    measure: `8,000 ${shape}`,
    size: 8000,
    text,
    options: () => ({ policyScope: 'all' as const }),
    within: 15,
  })),
];

/** Each input beside a tenth of it, to show anything that grows faster than its input. */
export async function* growthRows(): AsyncIterable<Row> {
  const { analyze } = await builtCore();
  for (const { measure, size, text, options, within = 20 } of CASES) {
    const entrant = (input: string) => {
      const settings = options?.(input);
      return () => analyze(input, settings);
    };
    const { whole, tenth } = await race(12, {
      whole: entrant(text(size)),
      tenth: entrant(text(size / 10)),
    });
    yield {
      measure: `\`analyze\`, ${measure}`,
      ours: whole,
      other: { name: 'a tenth of it', value: tenth },
      target: { within },
    };
  }
}
