import { groupBy, smallest } from '../base/collections.ts';
import { createInspector } from '../pipeline/analyzer.ts';
import { indexBaselines } from '../pipeline/baselines.ts';
import { PLAIN } from '../render/object.ts';
import { compareSides } from './compare-sides.ts';
import type { Impact } from './impact.ts';
import { type Entry, type Revision, scopesIn, type Side, sideOf, type SideTarget } from './side.ts';

/** What applying the files does to the objects of their `baselines`. A target that has none is left out. */
export async function compareWithBaselines({ files, options: all }: Revision): Promise<Impact> {
  const { baselines = [], ...options } = all ?? {};
  const held = {
    files: baselines.map((text, index) => ({ name: `baseline ${index + 1}.yaml`, text })),
    options: { ...options, targets: undefined },
  };
  const [ofHeld, ofFiles] = [
    createInspector({ withoutHints: true }),
    createInspector({ withoutHints: true }),
  ];
  const earlier = await ofHeld.inspect(held.files, held.options);
  const later = await ofFiles.inspect(files, options);
  const scopes = scopesIn([earlier, later]);
  const loose = sideOf('old', held, earlier, scopes).targets.flatMap(({ entries }) => entries);
  const next = sideOf('new', { files, options }, later, scopes);

  const byValue = new Map(loose.map((entry) => [entry.written, entry]));
  const find = indexBaselines([...byValue.keys()]);
  const pairs = next.targets
    .flatMap(({ entries }) => entries)
    .flatMap((entry) => {
      const baseline = byValue.get(find(entry.identity) ?? {});
      return baseline ? { entry, baseline } : [];
    });
  const byTarget = groupBy(pairs, ({ entry }) => entry.owner);
  const matched = new Set(pairs.map(({ baseline }) => baseline));
  const rest = loose.filter((entry) => !matched.has(entry));
  // A baseline with no manifest may be that of a target which cannot be rendered.
  const broken = next.targets.filter(({ build }) => build === 'failed');
  const main =
    broken[0] ??
    smallest([...byTarget], ([, own]) => -own.length)?.[0] ??
    next.targets.find(({ target }) => target.id === PLAIN.id);

  next.targets = next.targets.filter((one) => byTarget.has(one) || one === main);
  const old: Side = { ...held, name: 'old', targets: [] };
  old.targets = next.targets.map((target) => {
    const owner: SideTarget = { ...target, side: old, build: 'whole', reads: new Set(), gaps: [] };
    const own = (byTarget.get(target) ?? []).map(({ entry, baseline }) => ({
      ...baseline,
      key: entry.key,
    }));
    owner.entries = [...own, ...(target === main ? rest : [])].map((one): Entry => ({
      ...one,
      owner,
    }));
    return owner;
  });
  return compareSides(old, next, ({ target }) => ofFiles.tryOutIn(files, options, target.id));
}
