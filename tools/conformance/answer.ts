// Answers conformance cases, one JSON line in and one out, through the core's public API.
import fs from 'node:fs';
import readline from 'node:readline';
import { gunzipSync } from 'node:zlib';
import { memoByText } from '../../src/core/base/memo.ts';
import {
  analyze,
  type AnalyzedDocument,
  type AnalyzeOptions,
  createAnalyzer,
  generate,
  type Parameters,
  place,
  previewStaticPod,
  readCluster,
} from '../../src/core/index.ts';
import { SERVICE_RANGE } from '../oracle/control-plane.ts';

interface Question extends Pick<
  AnalyzeOptions,
  'version' | 'gates' | 'kruiseGates' | 'podSecurity'
> {
  id: string;
  yaml: string;
  readOnly?: boolean;
  generator?: string;
  params?: Parameters;
  previous?: string;
  /** Paths of gzipped CustomResourceDefinitions that the cluster has. */
  crds?: string[];
  cluster?: string;
  profile?: AnalyzeOptions['kruise'];
  /** Objects that were applied before `yaml`. */
  context?: string;
  /** An override policy that is applied before `yaml`, and may itself be refused. */
  policy?: string;
  /** The node that finds `yaml` among its static pods. */
  staticPodOn?: string;
}

function decision(documents: readonly AnalyzedDocument[]) {
  const has = (verdict: string) => documents.some((document) => document.verdict === verdict);
  const accepted = documents.length > 0 && !has('rejected');
  return { accepted, unchecked: accepted && has('unchecked') };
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

async function verdict(question: Question) {
  const { yaml, context = '', policy = '', crds = [], previous, profile } = question;
  const { version, gates, kruiseGates } = question;
  const files = [
    { name: 'context', text: context },
    { name: 'policy', text: policy },
    { name: 'yaml', text: yaml },
    ...crds.map(definitionFile),
  ];
  const analysis = await analyzer.analyze(files, {
    version,
    gates,
    // Only the cases that have a context were recorded with the default plugins.
    defaultAdmission: question.context !== undefined,
    kruise: profile,
    kruiseGates,
    baselines: previous ? [previous] : undefined,
    update: 'replace',
    serviceRanges: [SERVICE_RANGE],
  });
  const inFile = (name: string) => analysis.documents.filter(({ file }) => file === name);
  const documents = inFile('yaml');
  return {
    ...decision([...inFile('policy'), ...documents]),
    errors: documents.flatMap((document) => document.errors),
    warnings: documents.flatMap((document) => document.warnings),
    object: documents[0]?.stored,
  };
}

async function onNode({ yaml, staticPodOn: nodeName = '', version, gates }: Question) {
  const source = { type: 'file', location: '/etc/kubernetes/manifests/pod.yaml' } as const;
  const { outcome, findings } = await previewStaticPod(yaml, { nodeName, source, version, gates });
  const accepted = outcome === 'accepted';
  return {
    accepted,
    unchecked: accepted && findings.some((finding) => finding.source === 'unchecked'),
    errors: findings.filter((finding) => finding.source === 'error'),
  };
}

async function violations({ yaml, version, podSecurity }: Question) {
  const { documents } = await analyze(yaml, { version, podSecurity, defaultAdmission: false });
  const checks = documents
    .flatMap(({ errors, warnings }) => [...errors, ...warnings])
    .flatMap(({ reason }) => /^PodSecurity: (.+)/.exec(reason)?.[1] ?? []);
  return { ...decision(documents), violations: [...new Set(checks)] };
}

async function fittingNodes({ yaml, cluster = '' }: Question) {
  const { documents } = await analyze(yaml, { defaultAdmission: false });
  const verdicts = place(documents, readCluster(cluster)).explain(0, 'arrival');
  const fitting = verdicts.filter(({ reasons }) => reasons.length === 0);
  return {
    ...decision(documents),
    feasible: fitting.map(({ node }) => node),
    scores: Object.fromEntries(fitting.map(({ node, total }) => [node, total])),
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
  if (question.staticPodOn) return onNode(question);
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
