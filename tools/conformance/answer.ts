// Answers conformance cases, one JSON line in and one out, through the core's public API.
import fs from 'node:fs';
import readline from 'node:readline';
import { gunzipSync } from 'node:zlib';
import { isObject, valueAt } from '../../src/core/base/json.ts';
import { memoByText } from '../../src/core/base/memo.ts';
import {
  analyze,
  type AnalyzeOptions,
  createAnalyzer,
  generate,
  type Parameters,
  place,
  readCluster,
} from '../../src/core/index.ts';
import { SERVICE_RANGE } from '../oracle/control-plane.ts';

interface Question {
  id: string;
  yaml: string;
  readOnly?: boolean;
  generator?: string;
  params?: Parameters;
  version?: string;
  previous?: string;
  /** Paths of gzipped CustomResourceDefinitions that the cluster has. */
  crds?: string[];
  cluster?: string;
  profile?: AnalyzeOptions['kruise'];
  podSecurity?: AnalyzeOptions['podSecurity'];
}

async function asRead({ yaml }: Question) {
  const { documents } = await analyze(yaml);
  const unreadable =
    documents.length === 0 || documents.some(({ written, kind }) => !written || !kind);
  return unreadable ? { error: true } : { object: documents[0]?.written };
}

// One analyzer for all cases, so that each definition is read and compiled once.
// Verdicts were recorded by posting each manifest to the server.
const analyzer = createAnalyzer({ client: 'http' });
const unzipped = memoByText((name) => gunzipSync(fs.readFileSync(name)).toString());
const definitionFile = (name: string) => ({ name, text: unzipped(name) });

async function verdict({ yaml, version, previous, crds = [] }: Question) {
  const files = [{ name: '', text: yaml }, ...crds.map(definitionFile)];
  const analysis = await analyzer.analyze(files, {
    version,
    baselines: previous ? [previous] : undefined,
    update: 'replace',
    serviceRanges: [SERVICE_RANGE],
  });
  const documents = analysis.documents.filter(({ file }) => file === '');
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

async function fittingNodes({ yaml, cluster = '' }: Question) {
  const { documents } = await analyze(yaml);
  const verdicts = place(documents, readCluster(cluster)).explain(0, 0);
  const fitting = verdicts.filter(({ reasons }) => reasons.length === 0);
  return {
    feasible: fitting.map(({ node }) => node),
    scores: Object.fromEntries(fitting.map(({ node, total }) => [node, total])),
  };
}

/** These were recorded from Kruise's webhook alone, before a server would count a generation. */
async function defaulted({ yaml, profile }: Question) {
  const [document] = (await analyze(yaml, { kruise: profile })).documents;
  const generation = valueAt(document?.written, ['metadata', 'generation']);
  const metadata = document?.stored?.metadata;
  return {
    object: { ...document?.stored, metadata: isObject(metadata) && { ...metadata, generation } },
  };
}

function generated({ generator = '', params = {} }: Question) {
  const { object } = generate(generator, params);
  return object ? { object } : { error: true };
}

function answer(question: Question): Promise<object> | object {
  if (question.generator) return generated(question);
  if (question.readOnly) return asRead(question);
  if (question.podSecurity) return violations(question);
  if (question.profile) return defaulted(question);
  if (question.cluster) return fittingNodes(question);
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
