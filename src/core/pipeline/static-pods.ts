import { admitStaticPod } from '../admission/static-pods/admit.ts';
import { mirrorOf } from '../admission/static-pods/changes.ts';
import type { NodeInputs } from '../admission/static-pods/node.ts';
import {
  type FirstValue,
  readFirst,
  typeKey,
  wholeNumbers,
} from '../admission/static-pods/read.ts';
import { mebibytes } from '../base/bytes.ts';
import { type Finding, findingAt, isError } from '../base/finding.ts';
import { gatesFor } from '../base/gates.ts';
import { type JsonObject, mapOf } from '../base/json.ts';
import { formatPath, type Path } from '../base/path.ts';
import { byteLength, type Range, shift } from '../base/text.ts';
import { supportedVersion } from '../base/versions.ts';
import { quoted } from '../base/wording.ts';
import { loadSchema } from '../schema/built-in.ts';
import { decode } from '../schema/decode.ts';
import type { Pod } from '../schema/generated/types.ts';
import type { StructShape } from '../schema/shape.ts';
import { locate } from '../yaml/locate.ts';
import { unalias, type YamlNode } from '../yaml/node.ts';
import type { Root } from '../yaml/parse/piece.ts';
import type { AnalyzeOptions } from './analysis.ts';
import { explainFault } from './server/decode-findings.ts';
import { toProblems } from './findings/problems.ts';

export type StaticPodOptions = NodeInputs & Pick<AnalyzeOptions, 'version' | 'gates'>;

/** `item` is the pod's position in a PodList, and `path` starts at that pod. */
export type StaticPodFinding = Finding & { range: Range; item: number };

export interface StaticPodPreview {
  /** `unread`: the node does not get as far as the text. `invalid`: it is a Pod, but a bad one. */
  outcome: 'accepted' | 'invalid' | 'not-a-pod' | 'unread';
  /** What the node runs. Empty unless it is accepted. */
  pods: JsonObject[];
  /** What the node then publishes to the API server. */
  mirrors: JsonObject[];
  /** Each pod's `namespace/name` on the node, also where it is invalid. */
  names: string[];
  /** Ranges count from the start of the text. */
  findings: StaticPodFinding[];
}

/** A manifest of exactly this size already fails. */
const KUBELET_LIMIT = 10 * 1024 * 1024;

/** `podsIn` has read these, in any case. */
const TYPE_KEY = /^(kind|apiVersion)$/i;

const failed = (outcome: StaticPodPreview['outcome'], findings: StaticPodFinding[]) => ({
  outcome,
  findings,
  pods: [],
  mirrors: [],
  names: [],
});

function refusal(reason: string, message: string, path: Path = []): Finding {
  return findingAt('error', reason, path, message);
}

function whyUnread(text: string, { type, location }: NodeInputs['source']): Finding | undefined {
  if (type === 'file' && /(^|\/)\.[^/]*$/.test(location)) {
    return refusal('HiddenFile', 'The node skips a file whose name starts with a dot. Rename it.');
  }
  if (byteLength(text) < KUBELET_LIMIT) return undefined;
  return refusal('TooLarge', `A node reads only manifests under ${mebibytes(KUBELET_LIMIT)}.`);
}

/** The pods in a manifest, or why it has none. */
function podsIn(
  root: Root | undefined,
  isJson: boolean,
  { type }: NodeInputs['source'],
): Finding | YamlNode[] {
  const object = mapOf(root?.node.value);
  const { path, value: kind } = typeKey(object, 'kind', isJson);
  const version = typeKey(object, 'apiVersion', isJson);
  if (kind === 'PodList' && type === 'file') {
    return refusal(
      'NotAPod',
      'Only a URL may serve a PodList. Give each pod a file of its own.',
      path,
    );
  }
  if (!root || (kind !== 'Pod' && kind !== 'PodList')) {
    const found = kind ? `, not a ${quoted(kind)}` : ', with “kind: Pod”';
    return refusal('NotAPod', `A node takes only a Pod${found}.`, path);
  }
  if (!/^\/?v1$/.test(version.value))
    return refusal('NotAPod', 'A Pod needs “apiVersion: v1”.', version.path);
  if (kind === 'Pod') return [root.node];
  const map = unalias(root.node);
  const items = map.kind === 'map' ? map.find('items')?.entry.node : undefined;
  const list = items && unalias(items);
  if (list?.kind === 'list') return [...list.items];
  return list?.value ? refusal('NotAPod', 'Write the pods as a list.', ['items']) : [];
}

function ignoredDocuments({ start }: Range): StaticPodFinding {
  const message = 'The node reads only the first document. Give each pod a file of its own.';
  const range = { start, end: start + '---'.length };
  return { ...refusal('IgnoredDocument', message), source: 'advice', range, item: 0 };
}

function decodePod(node: YamlNode, shape: StructShape, { text, isJson }: FirstValue) {
  const written = mapOf(node.value);
  const sourceText = (path: Path) => {
    const { start, end } = locate(node, path);
    return text.slice(start, end);
  };
  const { object, faults } = decode(written, shape, ({ path }) => TYPE_KEY.test(formatPath(path)));
  const findings = faults.map((fault): Finding => {
    const finding = explainFault(fault, shape, written, sourceText);
    if (fault.type !== 'unknownField') return finding;
    return { ...finding, source: 'advice', message: `The node ignores this. ${finding.message}` };
  });
  for (const path of isJson ? wholeNumbers(object, shape) : []) {
    if (/[.e]/i.test(sourceText(path))) {
      findings.push(
        refusal('WrongType', 'In JSON, write this whole number with digits only.', path),
      );
    }
  }
  // Decoding is where JSON becomes a generated type.
  return { pod: { ...object, apiVersion: 'v1', kind: 'Pod' } as Pod, written, shape, findings };
}

/** What a node's kubelet makes of a manifest in its static pod directory, or at its manifest URL. */
export async function previewStaticPod(
  text: string,
  options: StaticPodOptions,
): Promise<StaticPodPreview> {
  const version = supportedVersion(options.version);
  const shape = (await loadSchema(version)).shape('Pod');
  if (shape.type !== 'struct') throw new Error('Pod is not a struct.');
  const unread = whyUnread(text, options.source);
  if (unread) return failed('unread', [{ ...unread, range: { start: 0, end: 0 }, item: 0 }]);

  const document = readFirst(text);
  const root = document.root?.node;
  const place = (findings: readonly Finding[], node = root, item = 0) =>
    toProblems(findings).map((finding): StaticPodFinding => {
      const { path, onKey, range = node ? locate(node, path, onKey) : undefined } = finding;
      return {
        ...finding,
        item,
        range: shift(range ?? { start: 0, end: 0 }, document.start),
      };
    });
  const nodes =
    document.findings.find(isError) ?? podsIn(document.root, document.isJson, options.source);
  if (!Array.isArray(nodes)) return failed('not-a-pod', place([nodes]));

  const candidates = nodes.map((node) => decodePod(node, shape, document));
  const placeAll = () =>
    candidates.flatMap(({ findings }, item) => place(findings, nodes[item], item));
  if (candidates.some(({ findings }) => findings.some(isError))) {
    return failed('not-a-pod', placeAll());
  }

  const gates = gatesFor(version, options.gates);
  for (const candidate of candidates) {
    candidate.findings = candidate.findings.concat(await admitStaticPod(candidate, options, gates));
  }
  const findings = placeAll().concat(document.ignored ? ignoredDocuments(document.ignored) : []);
  const pods = candidates.map(({ pod }) => pod);
  const names = pods.flatMap(({ metadata: { namespace, name } }) =>
    name ? [`${namespace}/${name}`] : [],
  );
  if (findings.some(isError)) return { ...failed('invalid', findings), names };
  return { outcome: 'accepted', pods, mirrors: pods.map(mirrorOf), names, findings };
}
