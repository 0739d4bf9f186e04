import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { deployments, joined, times } from './inputs.ts';
import { race, type Row } from './measure.ts';
import { PEERS, PROJECT } from './setup.ts';

function exiting(status: number, program: string, ...args: string[]) {
  return () => assert.equal(spawnSync(program, args).status, status);
}

const node = (status: number, ...args: string[]) => exiting(status, process.execPath, ...args);

const SCHEMAS = path.join(PEERS, 'generated/{{.ResourceKind}}.json');

/** How far ahead of kubeconform we mean to be, by thousands of Deployments. */
const AHEAD = [
  { thousands: 1, ahead: 1 },
  { thousands: 8, ahead: 2 },
];

/** The whole process, from start to exit. */
export async function* commandRows(): AsyncIterable<Row> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'bench-'));
  const file = (name: string, text: string) => {
    fs.writeFileSync(path.join(folder, name), text);
    return path.join(folder, name);
  };
  const cli = path.join(PROJECT, 'dist/lib/cli.js');
  const [one, many] = [1, 1000].map((n) => file(`${n}.yaml`, joined(deployments(n))));
  assert(one && many);

  const small = await race(45, {
    ours: node(0, cli, 'check', one),
    bare: node(0, file('empty.js', '')),
  });
  yield {
    measure: '`check`, 1 Deployment',
    ours: small.ours,
    other: { name: 'bare `node`', value: small.bare },
    target: { within: 2 },
  };
  const large = await race(18, {
    ours: node(1, cli, 'check', many),
    peer: node(1, path.join(PEERS, 'ajv-command.js'), many),
  });
  yield {
    measure: '`check`, 1,000 Deployments',
    ours: large.ours,
    other: { name: 'js-yaml + ajv', value: large.peer },
    target: { ahead: 2 },
  };

  const kubeconform = process.env.KUBECONFORM;
  for (const { thousands, ahead } of AHEAD) {
    if (!kubeconform) break;
    const files = times(thousands, (i) =>
      file(`part-${i}.yaml`, joined(deployments(1000, i * 1000))),
    );
    const words = ['-strict', '-schema-location', SCHEMAS, ...files];
    // It also exits with 1 where it finds no schema, and is very fast then.
    const { stdout } = spawnSync(kubeconform, ['-summary', ...words], { encoding: 'utf8' });
    assert.match(stdout, new RegExp(`Invalid: ${thousands * 100}, Errors: 0`));
    const { ours, peer } = await race(12, {
      ours: node(1, cli, 'check', ...files),
      peer: exiting(1, kubeconform, ...words),
    });
    yield {
      measure: `\`check\`, ${thousands},000 Deployments`,
      ours,
      other: { name: 'kubeconform', value: peer },
      target: { ahead },
    };
  }
  fs.rmSync(folder, { recursive: true });
}
