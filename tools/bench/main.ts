// npm run bench [SECTION…] prints the table of docs/performance.md. SKIP_BUILD=1 reuses dist/.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import os from 'node:os';
import { analyzeRows } from './analyze.ts';
import { commandRows } from './command.ts';
import { growthRows } from './growth.ts';
import { formatRow, type Section, TABLE_HEAD } from './measure.ts';
import { featureRows } from './page/features.ts';
import { loadingRows } from './page/loading.ts';
import { openingRows } from './page/opening.ts';
import { snapshotRows } from './page/snapshot.ts';
import { targetRows } from './page/targets.ts';
import { admissionRows, typingRows } from './page/typing.ts';
import { placementRows } from './placement.ts';
import { policyRows } from './policies.ts';
import { repositoryRows } from './repositories.ts';
import { scaleRows } from './scale.ts';
import { preparePeers, run } from './setup.ts';

const SECTIONS: Record<string, Section> = {
  analyze: analyzeRows,
  command: commandRows,
  scale: scaleRows,
  growth: growthRows,
  placement: placementRows,
  loading: loadingRows,
  typing: typingRows,
  features: featureRows,
  policies: policyRows,
  admission: admissionRows,
  targets: targetRows,
  opening: openingRows,
  snapshot: snapshotRows,
  repositories: repositoryRows,
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !(name in SECTIONS));
if (unknown)
  throw new Error(`There is no section ${unknown}: ${Object.keys(SECTIONS).join(', ')}.`);

if (process.send) {
  for await (const row of SECTIONS[named[0] ?? '']?.() ?? []) console.log(formatRow(row));
  process.disconnect?.();
} else {
  if (!process.env.SKIP_BUILD) run('npm', ['run', '--silent', 'build']);
  await preparePeers();
  const cpus = os.cpus();
  console.log(
    `${cpus.length} × ${cpus[0]?.model}, Node.js ${process.versions.node}\n\n${TABLE_HEAD}`,
  );
  // Each in a process of its own, as one section's heap would weigh on the next.
  for (const name of named.length > 0 ? named : Object.keys(SECTIONS)) {
    const [status] = await once(fork(import.meta.filename, [name]), 'exit');
    if (status === 0) continue;
    console.error(`The section ${name} failed.`);
    process.exitCode = 1;
  }
}
