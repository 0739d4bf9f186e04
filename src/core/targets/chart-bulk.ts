// What is in a chart's folder, and in no render of it.
import { unlessThrown } from '../base/errors.ts';
import { memoByObject, memoByText } from '../base/memo.ts';
import type { FileClasses, FileRole } from '../files/classify.ts';
import { ChartFault } from '../helm/chart/chart-file.ts';
import { isAlwaysIgnored, readIgnoreFile } from '../helm/chart/ignore.ts';
import { treeOf } from '../render/memory-tree.ts';
import { baseNameOf, folderOf, isWithin, joinPath, relativePath } from '../render/paths.ts';
import type { SourceFile } from '../render/tree.ts';

/** Values are not among them: `.helmignore` keeps those out of the package, not out of use. */
const IGNORABLE = new Set<FileRole>(['template', 'helper', 'chart-crd', 'chart-file', 'subchart']);
const FOR_READERS = /\.(md|md\.gotmpl|png|jpe?g|gif|svg)$/i;
const ANY_TOP_FILE = /\.Files\.Glob[ (]+["`][*?{[]|\.Files(?![.\w])/;
/** Any use of a chart's files but that of one whose name is written out. */
const ANY_FILE = /\.Files\b(?!\.(Get|GetBytes|Lines) +"[^"]*")/;
const READ_BY_HELM = /^(values\.(yaml|schema\.json)|requirements\.yaml|Chart\.lock)$/;
/** What stands before a file's name where a template or a value gives it. */
const LEADS = ['"', '`', "'", ': ', '- '];

const readsFiles = memoByObject(({ text }: SourceFile) => text.includes('.Files'));
const readsAnyFile = memoByObject(({ text }: SourceFile) => ANY_FILE.test(text));
const readsAnyTopFile = memoByObject(({ text }: SourceFile) => ANY_TOP_FILE.test(text));

/** The render says what is wrong with a file that cannot be read. */
const rulesIn = (file: SourceFile | undefined) =>
  (file && unlessThrown(ChartFault, () => readIgnoreFile(file))) ?? isAlwaysIgnored;

/** Only the `.helmignore` of the chart that is installed counts, also for its subcharts. */
function installedChart(folder: string, classes: FileClasses): string {
  const isSubchart = classes.get(joinPath(folder, 'Chart.yaml'))?.role === 'subchart';
  return isSubchart ? installedChart(folderOf(folderOf(folder)), classes) : folder;
}

/**
 * Says whether Helm ignores a file, or none of `files` asks for one that git ignores or that is a
 * page or picture beside Chart.yaml.
 */
export function bulkFinder(
  files: readonly SourceFile[],
  classes: FileClasses,
  gitIgnores: (name: string) => boolean,
) {
  const code = files.filter(({ name }) =>
    /^(template|helper|values)$/.test(classes.get(name)?.role ?? ''),
  );
  /** None for a chart that reads no file at all. */
  const codeOf = memoByText((chart) => {
    const own = code.filter(({ name }) => isWithin(name, chart));
    return own.some(readsFiles) ? own : [];
  });
  return (name: string): boolean => {
    const { role, folder } = classes.get(name) ?? {};
    if (!role || folder === undefined) return false;
    const chart = installedChart(folder, classes);
    const base = baseNameOf(name);
    const isOptional =
      (role === 'values' || role === 'chart-file') &&
      !READ_BY_HELM.test(relativePath(folder, name));
    const mayReadIt = (file: SourceFile) =>
      readsFiles(file) &&
      ((role === 'chart-file' && readsAnyFile(file)) || file.text.includes(base));
    if (isOptional && gitIgnores(name) && !codeOf(chart).some(mayReadIt)) return true;
    if (!IGNORABLE.has(role)) return false;
    const ignores = rulesIn(treeOf(files).read(joinPath(chart, '.helmignore')));
    const parts = relativePath(chart, name).split(/(?<=\/)/);
    if (parts.some((_part, last) => ignores(parts.slice(0, last + 1).join('')))) return true;
    if (role !== 'chart-file' || folderOf(name) !== folder || !FOR_READERS.test(name)) return false;
    const asksForIt = (file: SourceFile) =>
      (readsFiles(file) && readsAnyTopFile(file)) ||
      (file.text.includes(base) && LEADS.some((lead) => file.text.includes(lead + base)));
    return !codeOf(chart).some(asksForIt);
  };
}
