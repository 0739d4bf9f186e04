import { describe, expect, test } from 'vitest';
import { isMap, isScalar, isSeq, parseDocument } from 'yaml';
import { analyze } from '../../src/core/index.ts';
import { answerCodec, caseFileNames, manifestsOf, readCases } from './cases.ts';
import { SERVICE_RANGE } from './control-plane.ts';
import { parsePath, toYaml } from './manifests.ts';
import { compare, ourVerdict } from './verdict.ts';

/** Follows a path as far as it is written, with another parser than ours. */
function follow(root, path) {
  let [node, key, depth] = [root, undefined, 0];
  for (const step of path) {
    const pair = isMap(node) && node.items.find((item) => item.key.value === step);
    const child = pair ? pair.value : isSeq(node) && node.items[step];
    if (!child) break;
    [node, key, depth] = [child, pair ? pair.key : undefined, depth + 1];
  }
  return { node, key, isWritten: depth === path.length };
}

function expectOnItsToken({ path, onKey, range, field }, root, manifest) {
  const { node, key, isWritten } = follow(root, path);
  const onValue = isWritten && isScalar(node) && !onKey;
  const token = onValue ? node : key;
  if (token) expect([range.start, range.end], field).toEqual(token.range.slice(0, 2));
  else expect(range.start, field).toBe(node.range[0]);

  // A path that stops short of a value which the server names would mark too much.
  const named = parsePath(field, manifest);
  const stopsShort = path.length < named.length && path.every((step, i) => step === named[i]);
  expect(stopsShort && follow(root, named).isWritten, `${field} is written`).toBe(false);
}

describe.each(caseFileNames())('%s', (file) => {
  const codec = answerCodec(file);

  test.each(Object.entries(readCases(file)))('%s', async (_name, item) => {
    expect(item.answer, `Run: npm run oracle -- record ${file}`).toBeDefined();
    const { manifest, previous } = manifestsOf(item);
    const text = toYaml(manifest);
    const { documents, diagnostics } = await analyze(text, {
      version: item.version,
      gates: item.gates,
      defaultAdmission: false,
      serviceRanges: [SERVICE_RANGE],
      baselines: previous && [toYaml(previous)],
      update: item.apply ? 'apply' : 'replace',
    });

    expect(compare(codec.toVerdict(item, item.answer), ourVerdict(documents[0]))).toBeUndefined();
    const root = parseDocument(text).contents;
    for (const diagnostic of diagnostics) {
      const isServers = diagnostic.source === 'error' || diagnostic.source === 'warning';
      if (isServers) expectOnItsToken(diagnostic, root, manifest);
    }
  });
});
