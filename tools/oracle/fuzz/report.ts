import { Document, visit } from 'yaml';
import { groupBy } from '../../../src/core/base/collections.ts';
import { toJson } from '../manifests.ts';
import type { Disagreement } from '../verdict.ts';
import { shrink, toCase } from './shrink.ts';
import type { Outcome, Trial } from './trial.ts';

export interface Failure extends Outcome {
  trial: Trial;
  disagreement: Disagreement;
}

/** The same for one disagreement in any kind, at any index and with any value. */
function signatureOf({ type, detail }: Disagreement): string {
  const first = detail
    .replace(/(spec\.jobTemplate\.)?(spec\.)?template\./g, '')
    .replace(/\[[^\]]*\]/g, '[]')
    .replace(/initContainers/g, 'containers')
    .replace(type === 'stored' ? / is .*/s : /; .*/s, '')
    .replace(/"[^"]*"/g, '"…"');
  return `${type}: ${first.slice(0, 160)}`;
}

function printCase(trial: Trial): string {
  const document = new Document({ case: toCase(trial) }, { aliasDuplicateObjects: false });
  visit(document, { Collection: (_key, node, parents) => void (node.flow = parents.length > 6) });
  const text = document.toString({ lineWidth: 0, singleQuote: true, flowCollectionPadding: false });
  return text
    .replace(/^.*\n/, '')
    .replace(/a{300,}/g, (run) => `a*${run.length}`)
    .trimEnd();
}

type Run = (trial: Trial) => Promise<Outcome | undefined>;

async function printExample(failure: Failure, run: Run): Promise<void> {
  const signature = signatureOf(failure.disagreement);
  let last: Outcome = failure;
  const smallest = await shrink(failure.trial, async (trial) => {
    const outcome = await run(trial);
    if (!outcome?.disagreement || signatureOf(outcome.disagreement) !== signature) return false;
    if (outcome.theirs.errors.length > last.theirs.errors.length) return false;
    last = outcome;
    return true;
  });
  console.log(printCase(smallest));
  const notes = [
    ...(smallest.fromLive ? ['The edits go on the object as stored.'] : []),
    ...smallest.drift.map((edit) => `In between, the stored object gets ${toJson(edit)}`),
    last.disagreement?.detail ?? '',
    ...(last.theirs.messages ?? []).slice(0, 6).map((message) => `server: ${message}`),
  ];
  for (const note of notes) console.log(`  # ${note.slice(0, 260)}`);
}

/** Prints each kind of disagreement, commonest first, and a shrunken example of the first `shown`. */
export async function report(failures: Failure[], shown: number, run: Run): Promise<void> {
  const groups = groupBy(failures, ({ disagreement }) => signatureOf(disagreement));
  const sorted = [...groups].sort(([, a], [, b]) => b.length - a.length);
  for (const [rank, [signature, group]] of sorted.slice(0, shown * 3).entries()) {
    console.log(`${group.length}× ${signature}`);
    const [plainest] = group.toSorted((a, b) => a.theirs.errors.length - b.theirs.errors.length);
    if (plainest && rank < shown) await printExample(plainest, run);
  }
  if (sorted.length > shown * 3) console.log(`… and ${sorted.length - shown * 3} more kinds`);
}
