import { memoByObject, remembered } from '../../base/memo.ts';
import { baseNameOf } from '../../render/paths.ts';
import { compileGlob } from '../go/glob.ts';
import { ChartFault, type ChartFile, rangeIn } from './chart-file.ts';

/** Takes a name within the chart. A folder's ends in `/`. */
export type Ignores = (name: string) => boolean;

function compileRule(line: string): Ignores | undefined {
  const [, negated, rooted, glob = '', folderOnly] = /^(!?)(\/?)(.*?)(\/?)$/s.exec(line) ?? [];
  const pattern = line.includes('**') ? null : compileGlob(glob, false);
  if (!pattern) return undefined;
  // Most names lack a rule's longest plain stretch, which is far quicker to find out.
  const stretch = /[[\\]/.test(glob)
    ? ''
    : glob.split(/[*?]/).reduce((a, b) => (a.length < b.length ? b : a));
  return (name) => {
    if ((folderOnly && !name.endsWith('/')) || !name.includes(stretch)) return Boolean(negated);
    const path = name.replace(/\/$/, '');
    return (
      pattern.testExact(rooted || glob.includes('/') ? path : baseNameOf(path)) !== Boolean(negated)
    );
  };
}

export const isAlwaysIgnored: Ignores = (name) => /^templates\/\.[^/]+\/?$/.test(name);

/** Unlike git, Helm takes `!a` to ignore all that is not `a`. */
export const readIgnoreFile = memoByObject((file: ChartFile): Ignores => {
  const rules = [isAlwaysIgnored];
  for (const { 0: line, index: start } of file.text.matchAll(/\S(?:.*\S)?/g)) {
    if (line.startsWith('#')) continue;
    const rule = compileRule(line);
    const at = rangeIn(file, { start, end: start + line.length });
    if (!rule)
      throw new ChartFault(
        at,
        'Helm cannot read this pattern. It knows *, ? and [a-z], but not **.',
      );
    rules.push(rule);
  }
  const known = new Map<string, boolean>();
  return (name) => remembered(known, name, () => rules.some((rule) => rule(name)));
});
