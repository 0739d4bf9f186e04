import { deployments, joined, times } from './inputs.ts';
import { heapMegabytes, median, megabytesOf, race, type Row, timed } from './measure.ts';
import { builtCore } from './setup.ts';

const EDITS = 2000;

/** In files of 1,000 documents, to stay below the limit for a file. */
const workspaceOf = (thousands: number) =>
  times(thousands, (i) => ({ name: `${i}.yaml`, text: joined(deployments(1000, i * 1000)) }));

export async function* scaleRows(): AsyncIterable<Row> {
  const { createAnalyzer } = await builtCore();
  const [small, large] = [workspaceOf(1), workspaceOf(10)];
  const tenfold = (value: number) => ({ name: '1,000', value });

  const time = await race(9, {
    small: () => createAnalyzer().analyze(small),
    large: () => createAnalyzer().analyze(large),
  });
  const measure = '10,000 Deployments';
  yield {
    measure: `${measure}, time`,
    ours: time.large,
    other: tenfold(time.small),
    target: { within: 12 },
  };

  const keeping = (files: typeof small) => async () => {
    const analyzer = createAnalyzer();
    return [analyzer, await analyzer.analyze(files)];
  };
  const target = { within: 12, atMost: 400 };
  yield {
    measure: `${measure}, heap`,
    unit: 'MB',
    ours: await megabytesOf(keeping(large), 1),
    other: tenfold(await megabytesOf(keeping(small), 5)),
    target,
  };

  const empty = await heapMegabytes();
  const analyzer = createAnalyzer();
  const edit = (count: number) => {
    const edited = count % large.length;
    const files = large.map((file, i) =>
      i === edited ? { ...file, text: file.text.replace('value: info', `value: v${count}`) } : file,
    );
    return timed(() => analyzer.analyze(files));
  };
  await edit(0);
  const before = (await heapMegabytes()) - empty;
  const samples: number[] = [];
  for (let count = 1; count <= EDITS; count++) samples.push(await edit(count));
  yield { measure: `${measure}, one edit`, ours: median(samples) };
  yield {
    measure: `${measure}, heap after 2,000 edits`,
    unit: 'MB',
    ours: (await heapMegabytes()) - empty,
    other: { name: 'before', value: before },
    target: { within: 1.05 },
  };
  // Keeps the analyzer alive until the heap has been read.
  await edit(0);
}
