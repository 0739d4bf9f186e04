import fs from 'node:fs';
import { DEFAULT_VERSION } from '../../../src/core/base/versions.ts';
import { createHelmRenderer } from '../../../src/core/helm/renderer.ts';
import { treeOf } from '../../../src/core/render/memory-tree.ts';
import { type ChartTexts, GIVEN } from './real-helm.ts';

/** A template or a whole chart, and what Helm made of it. Null stands for a failure. */
export interface Trial {
  input: string | ChartTexts;
  answer: string | null;
}

export const ANSWERS_FILE = new URL('answers.jsonl', import.meta.url);

export const readLines = (name: string) =>
  fs
    .readFileSync(new URL(name, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => /^[^#]/.test(line));

const AROUND_TEMPLATES: ChartTexts = {
  'Chart.yaml':
    'apiVersion: v2\nname: trial\nversion: 1.2.3\nappVersion: 1.10\nmaintainers: [{name: a}]\n',
  'values.yaml': fs.readFileSync(new URL('values.yaml', import.meta.url), 'utf8'),
  [GIVEN]: 'unset: null\n',
  '.helmignore': `${GIVEN}\n`,
  'files/a.txt': 'one\ntwo\n',
  'files/b.conf': 'k: "v" é',
  'files/deep/c.txt': '{{ .Release.Name }}',
};

/** Each template has its own copy of the values, and its output is in base64, to be any bytes. */
export function chartFor(templates: readonly string[]): ChartTexts {
  const dot = '(set (omit . "Values") "Values" (deepCopy .Values))';
  const lines = templates.map(
    (_text, index) => `t${index}: "{{ include "trial/templates/_${index}" ${dot} | b64enc }}"\n`,
  );
  const files = templates.map((text, index) => [`templates/_${index}`, text]);
  return {
    ...AROUND_TEMPLATES,
    ...Object.fromEntries(files),
    'templates/all.yaml': lines.join(''),
  };
}

export const outputsIn = (printed: string) =>
  Array.from(printed.matchAll(/^t\d+: "(.*)"$/gm), ([, encoded = '']) =>
    Buffer.from(encoded, 'base64').toString(),
  );

function render(texts: ChartTexts): string | null {
  const files = Object.entries(texts).map(([name, text]) => ({ name: `chart/${name}`, text }));
  const target = {
    id: 'chart',
    renderer: 'helm',
    folder: 'chart',
    values: GIVEN in texts ? [`chart/${GIVEN}`] : [],
  } as const;
  const rendering = createHelmRenderer().render(target, treeOf(files), {
    version: DEFAULT_VERSION,
  });
  const fails = rendering.findings.some(
    ({ source, reason }) => source !== 'advice' && reason !== 'Lookup',
  );
  return fails ? null : (rendering.print?.() ?? null);
}

export function ourAnswer(input: Trial['input']): string | null {
  if (typeof input !== 'string') return render(input);
  return outputsIn(render(chartFor([input])) ?? '')[0] ?? null;
}
