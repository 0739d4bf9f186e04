import { deployments, joined, times } from './inputs.ts';
import { heapMegabytes, median, race, type Row, timed } from './measure.ts';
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

  async function kept(files: typeof small) {
    const before = heapMegabytes();
    const analyzer = createAnalyzer();
    const analysis = await analyzer.analyze(files);
    return { megabytes: heapMegabytes() - before, analyzer, analysis };
  }
  const smallHeap = (await kept(small)).megabytes;
  const empty = heapMegabytes();
  const { megabytes, analyzer } = await kept(large);
  const target = { within: 12, atMost: 400 };
  yield {
    measure: `${measure}, heap`,
    unit: 'MB',
    ours: megabytes,
    other: tenfold(smallHeap),
    target,
  };

  const edit = (count: number) => {
    const edited = count % large.length;
    const files = large.map((file, i) =>
      i === edited ? { ...file, text: file.text.replace('value: info', `value: v${count}`) } : file,
    );
    return timed(() => analyzer.analyze(files));
  };
  await edit(0);
  const before = heapMegabytes() - empty;
  const samples: number[] = [];
  for (let count = 1; count <= EDITS; count++) samples.push(await edit(count));
  yield { measure: `${measure}, one edit`, ours: median(samples) };
  yield {
    measure: `${measure}, heap after 2,000 edits`,
    unit: 'MB',
    ours: heapMegabytes() - empty,
    other: { name: 'before', value: before },
    target: { within: 1.05 },
  };
  // Keeps the analyzer alive until the heap has been read.
  await edit(0);
}
