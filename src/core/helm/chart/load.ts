import { groupBy } from '../../base/collections.ts';
import { joinPath } from '../../render/paths.ts';
import { startOf } from '../../render/source-findings.ts';
import type { FileRange, FileTree } from '../../render/tree.ts';
import { layersOf, type ValuesLayer } from '../values/layer.ts';
import { filesInArchive } from './archive.ts';
import { ChartFault, type ChartFile, rangeIn } from './chart-file.ts';
import { isAlwaysIgnored, readIgnoreFile } from './ignore.ts';
import { type Metadata, readMetadata, readRequirements, type Requirements } from './metadata.ts';

/** Files by their names within a chart. */
export interface Folder {
  names: readonly string[];
  read(name: string): ChartFile | undefined;
}

export interface Chart {
  metadata: Metadata;
  requirements: Requirements;
  /** The documents of `values.yaml`. */
  defaults: readonly ValuesLayer[];
  schema: ChartFile | undefined;
  templates: Folder;
  /** What `.Files` shows. */
  files: Folder;
  /** What `charts/` holds. */
  charts: readonly Chart[];
}

const OWN_FILE = /^(?:Chart\.(?:yaml|lock)|values\.(?:yaml|schema\.json))$/;
const DEEPEST = 20;

function roleOf(name: string, isOld: boolean) {
  if (name.startsWith('templates/')) return 'template';
  if (name.startsWith('charts/') && !name.endsWith('.prov')) return 'chart';
  return OWN_FILE.test(name) || (!isOld && /^requirements\.(?:yaml|lock)$/.test(name))
    ? 'own'
    : 'file';
}

function archived(file: ChartFile): Folder {
  const files = filesInArchive(file);
  return { names: [...files.keys()], read: (name) => files.get(name) };
}

function loadSubchart(
  parent: Folder,
  name: string,
  names: readonly string[],
  at: FileRange,
  depth: number,
): Chart {
  const prefix = `charts/${name}/`;
  const file = parent.read(names[0] ?? '');
  const here = file ? rangeIn(file) : at;
  if (depth > DEEPEST)
    throw new ChartFault(
      here,
      `This is not checked: subcharts nest at most ${DEEPEST} deep.`,
      'Limit',
      'unchecked',
    );
  if (file && name.endsWith('.tgz')) return loadFolder(archived(file), here, depth);
  const inner = names
    .filter((one) => one.startsWith(prefix))
    .map((one) => one.slice(prefix.length));
  return loadFolder({ names: inner, read: (one) => parent.read(prefix + one) }, here, depth);
}

function loadFolder(folder: Folder, at: FileRange, depth: number): Chart {
  const find = (name: string) => (folder.names.includes(name) ? folder.read(name) : undefined);
  const main = find('Chart.yaml');
  if (!main) throw new ChartFault(at, 'Helm expects a chart here, and finds no Chart.yaml.');
  const metadata = readMetadata(main);
  const older = find('requirements.yaml');
  const values = find('values.yaml');
  const byRole = groupBy(folder.names, (name) => roleOf(name, metadata.fields.APIVersion === 'v1'));
  const subcharts = groupBy(byRole.get('chart') ?? [], (name) => name.split('/')[1] ?? '');
  return {
    metadata,
    requirements: readRequirements(older && readRequirements(older).dependencies ? older : main),
    defaults: values ? layersOf(values) : [],
    schema: find('values.schema.json'),
    templates: { ...folder, names: byRole.get('template') ?? [] },
    files: { ...folder, names: byRole.get('file') ?? [] },
    charts: [...subcharts]
      .filter(([name]) => !/^[_.]/.test(name))
      .map(([name, names]) => loadSubchart(folder, name, names, at, depth + 1)),
  };
}

/** Loads a chart's folder or archive, and notes in `reads` the files that it is made of. */
export function loadChart(path: string, tree: FileTree, reads: Set<string>): Chart {
  const archive = path.endsWith('.tgz') ? tree.read(path) : undefined;
  if (archive) {
    reads.add(path);
    return loadFolder(archived(archive), rangeIn(archive), 0);
  }
  const [main, rules] = [joinPath(path, 'Chart.yaml'), joinPath(path, '.helmignore')];
  reads.add(main).add(rules);
  const ignoreFile = tree.read(rules);
  const ignores = ignoreFile ? readIgnoreFile(ignoreFile) : isAlwaysIgnored;
  const prefix = main.slice(0, -'Chart.yaml'.length);
  const namesIn = (inner: string): string[] =>
    (tree.list(joinPath(path, inner)) ?? [])
      .map((name) => inner + name)
      .filter((name) => !ignores(name))
      .flatMap((name) => (name.endsWith('/') ? namesIn(name) : name));
  const names = namesIn('');
  for (const name of names) reads.add(prefix + name);
  return loadFolder({ names, read: (name) => tree.read(prefix + name) }, startOf(main), 0);
}
