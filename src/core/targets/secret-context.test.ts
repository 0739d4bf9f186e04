import { expect, test } from 'vitest';
import { createInspector } from '../pipeline/analyzer.ts';
import { secretContextOf } from './secret-context.ts';

test.each([
  ['door', '4711', true],
  ['door', '20250131', true],
  ['word', 'marmalade', true],
  ['port', '5432', false],
  ['timeoutSeconds', '3600', false],
  ['retries', '3', false],
])(
  'a chart’s value %s: %s that flows into a Secret is secret: %s',
  async (key, value, isSecret) => {
    const values = `${key}: ${value}\n`;
    const files = Object.entries({
      'Chart.yaml': 'apiVersion: v2\nname: app\nversion: 1.0.0\n',
      'values.yaml': values,
      'templates/a.yaml': `apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {a: "{{ .Values.${key} }}"}`,
    }).map(([name, text]) => ({ name, text }));
    const { objects } = await createInspector().inspect(files);
    const { flows } = await secretContextOf(files, [], objects);
    expect(flows.map(({ range }) => values.slice(range.start, range.end))).toEqual(
      isSecret ? [value] : [],
    );
  },
);
