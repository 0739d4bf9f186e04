import { parseArgs } from 'node:util';
import { sum } from '../core/base/collections.ts';
import { count, grouped } from '../core/base/wording.ts';
import { printSnapshot } from '../core/snapshot/format.ts';
import { type ClusterReader, takeSnapshot } from '../core/snapshot/take.ts';
import { SNAPSHOT_FLAGS } from './flags.ts';
import { openCluster } from './kubectl.ts';
import { print } from './output.ts';
import { tell } from './printable.ts';

function withProgress(reader: ClusterReader): ClusterReader {
  let [asked, answered] = [0, 0];
  return {
    ...reader,
    async list(resource, only) {
      asked++;
      const listed = await reader.list(resource, only);
      const found = listed.fault ?? grouped(listed.objects.length);
      tell(`[${++answered}/${asked}] ${resource.kind}: ${found}`);
      return listed;
    },
  };
}

/** Returns the exit code. */
export async function snapshot(args: string[]): Promise<number> {
  const { context } = parseArgs({ args, options: SNAPSHOT_FLAGS }).values;
  if (process.stdout.isTTY)
    throw new Error(
      'A snapshot is large. Send it to a file: manifest-designer snapshot > cluster.json',
    );
  tell('Asking kubectl what the cluster serves…');
  const taken = await takeSnapshot(withProgress(await openCluster(context)));
  await print(printSnapshot(taken));
  for (const [what, why] of Object.entries(taken.leftOut)) tell(`Left out: ${what}. ${why}`);
  const objects = sum(Object.values(taken.objects), ({ length }) => length);
  tell(`Wrote ${count(objects, 'object')} of ${taken.name}, which runs ${taken.version}.`);
  return 0;
}
