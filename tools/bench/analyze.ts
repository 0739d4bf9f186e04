import assert from 'node:assert/strict';
import { applications, deployments, joined, publicManifests, times } from './inputs.ts';
import { race, type Row } from './measure.ts';
import { builtCore, loadPeer } from './setup.ts';

/** Each round gets other text, so that no cache of anybody's helps. */
const VARIANTS = 20;

/** Reading, defaults, all rules, advice and ranges, from a fresh analyzer. */
export async function* analyzeRows(): AsyncIterable<Row> {
  const { analyze } = await builtCore();
  const ajv = await loadPeer('ajv');
  const slower = {
    Monokle: await loadPeer('monokle'),
    'yaml-language-server': await loadPeer('yaml-language-server'),
  };
  // A peer that is set up wrongly finds nothing, and is very fast.
  for (const check of [ajv, ...Object.values(slower)]) {
    assert.equal(await check(joined(deployments(10))), 1);
  }

  async function against(
    name: string,
    peer: typeof ajv,
    measure: string,
    texts: string[],
    rounds: number,
  ) {
    const text = (round: number) => texts[round % texts.length] ?? '';
    const { ours, theirs } = await race(rounds, {
      ours: (round) => analyze(text(round)),
      theirs: (round) => peer(text(round)),
    });
    const target = peer === ajv ? { ahead: 2 } : undefined;
    return { measure: `\`analyze\`, ${measure}`, ours, other: { name, value: theirs }, target };
  }
  const variants = (make: typeof deployments, count: number) =>
    times(VARIANTS, (i) => joined(make(count, i * count)));
  const againstAjv = (measure: string, texts: string[], rounds: number) =>
    against('js-yaml + ajv', ajv, measure, texts, rounds);

  yield await againstAjv('1 Deployment', variants(deployments, 1), 6000);
  yield await againstAjv('100 Deployments', variants(deployments, 100), 120);
  yield await againstAjv('1,000 Deployments', variants(deployments, 1000), 30);
  yield await againstAjv('1,000 objects of 5 kinds', variants(applications, 1000), 30);

  const readable: string[] = [];
  for (const text of publicManifests())
    await ajv(text).then(
      () => readable.push(text),
      () => {},
    );
  if (readable.length > 0) {
    const count = readable.length.toLocaleString('en');
    yield await againstAjv(`${count} public manifests`, [joined(readable)], 30);
  }
  for (const [name, peer] of Object.entries(slower)) {
    yield await against(name, peer, '1,000 Deployments', variants(deployments, 1000), 6);
  }
}
