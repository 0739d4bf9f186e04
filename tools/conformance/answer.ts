// Answers conformance cases, one JSON line in and one out, through the core's public API.
import readline from 'node:readline';
import { analyze, type AnalyzeOptions } from '../../src/core/index.ts';

interface Question {
  id: string;
  yaml: string;
  readOnly?: boolean;
  version?: string;
  previous?: string;
  podSecurity?: AnalyzeOptions['podSecurity'];
}

async function asRead({ yaml }: Question) {
  const { documents } = await analyze(yaml);
  const unreadable =
    documents.length === 0 || documents.some(({ written, kind }) => !written || !kind);
  return unreadable ? { error: true } : { object: documents[0]?.written };
}

async function verdict({ yaml, version, previous }: Question) {
  const { documents } = await analyze(yaml, {
    version,
    baselines: previous ? [previous] : undefined,
    update: 'replace',
  });
  return {
    accepted:
      documents.length > 0 && documents.every((document) => document.verdict !== 'rejected'),
    errors: documents.flatMap((document) => document.errors),
    warnings: documents.flatMap((document) => document.warnings),
    object: documents[0]?.stored,
  };
}

async function violations({ yaml, version, podSecurity }: Question) {
  const { documents } = await analyze(yaml, { version, podSecurity });
  const checks = documents
    .flatMap(({ errors, warnings }) => [...errors, ...warnings])
    .flatMap(({ reason }) => /^PodSecurity: (.+)/.exec(reason)?.[1] ?? []);
  return { violations: [...new Set(checks)] };
}

function answer(question: Question): Promise<object> | object {
  if (question.readOnly) return asRead(question);
  if (question.podSecurity) return violations(question);
  return verdict(question);
}

const withoutBigInts = (_key: string, value: unknown) =>
  typeof value === 'bigint' ? Number(value) : value;

for await (const line of readline.createInterface({ input: process.stdin })) {
  if (!line.trim()) continue;
  const question = JSON.parse(line) as Question;
  try {
    console.log(JSON.stringify({ id: question.id, ...(await answer(question)) }, withoutBigInts));
  } catch (error) {
    console.error(question.id, error);
    process.exitCode = 1;
  }
}
