import fc from 'fast-check';
import { expect, test } from 'vitest';
import { serialize } from './format.ts';
import { fromFragment, toFragment } from './link.ts';

const RUNS = { seed: 1, numRuns: 60 };
const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('\uFEFFa\r\n', '\ud800', ''));
const snapshots = fc.record({
  name: text,
  workspace: fc.record({
    files: fc.uniqueArray(fc.record({ name: fc.string({ minLength: 1 }), text }), {
      selector: ({ name }) => name,
    }),
    settings: fc.record(
      { version: fc.constant('1.33'), baselines: fc.array(text) },
      { requiredKeys: [] },
    ),
  }),
});

test('any workspace comes back from its link, also with punctuation after it', async () => {
  const roundTrips = async (snapshot) => {
    const fragment = await toFragment(snapshot);
    expect(fragment).toMatch(/^#w1=[\w-]+$/);
    expect(await fromFragment(`${fragment}).`)).toEqual(snapshot);
  };
  await fc.assert(fc.asyncProperty(snapshots, roundTrips), RUNS);
});

test('a link that is cut or altered never opens as something else', async () => {
  const refuses = async (snapshot, place) => {
    const fragment = await toFragment(snapshot);
    const at = 4 + (place % (fragment.length - 4));
    await expect(fromFragment(fragment.slice(0, at))).rejects.toThrow('damaged or cut short');
    const altered = `${fragment.slice(0, at)}A${fragment.slice(at + 1)}`;
    expect(await fromFragment(altered).catch(() => snapshot)).toEqual(snapshot);
  };
  await fc.assert(fc.asyncProperty(snapshots, fc.nat(), refuses), RUNS);
});

test('a link holds 10 MiB and no more', async () => {
  const named = (name) => ({ name, workspace: { files: [], settings: {} } });
  const room = 10 * 2 ** 20 - serialize(named('')).length;
  const opened = await fromFragment(await toFragment(named('a'.repeat(room))));
  expect(opened.name).toHaveLength(room);
  await expect(toFragment(named('a'.repeat(room + 1)))).rejects.toThrow('10 MiB');
});

test('a link of the wrong shape names the place', async () => {
  const twice = { name: 'a', text: '' };
  const fragment = await toFragment({
    name: '',
    workspace: { files: [twice, twice], settings: {} },
  });
  await expect(fromFragment(fragment)).rejects.toThrow('damaged at workspace.files');
});
