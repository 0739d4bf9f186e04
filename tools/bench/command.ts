import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { deployments, joined } from './inputs.ts';
import { race, type Row } from './measure.ts';
import { PEERS, PROJECT } from './setup.ts';

function node(status: number, ...args: string[]) {
  return () => assert.equal(spawnSync(process.execPath, args).status, status);
}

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
  fs.rmSync(folder, { recursive: true });
}
