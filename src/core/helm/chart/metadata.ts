import { isObject, type Json, type JsonObject, valueAt } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import { formatPath, type Path } from '../../base/path.ts';
import { quoted } from '../../base/wording.ts';
import type { FileRange } from '../../render/tree.ts';
import { locate } from '../../yaml/locate.ts';
import { floatKey } from '../../yaml/parse/resolve.ts';
import { parseVersion } from '../go/semver.ts';
import { ChartFault, type ChartFile, rangeIn, readChartYaml } from './chart-file.ts';

/** Under the names that templates know them by. */
export type Dependency = {
  Name: string;
  Version: string;
  Repository: string;
  Condition: string;
  Tags: string[];
  Enabled: boolean;
  ImportValues: Json[];
  Alias: string;
};

export interface Metadata {
  name: string;
  version: string;
  kubeVersion: string;
  isLibrary: boolean;
  /** All of `.Chart` that does not depend on the release. */
  fields: JsonObject;
  locate(path: Path): FileRange;
}

export interface Requirements {
  dependencies: Dependency[] | undefined;
  locate(path: Path): FileRange;
}

/** Reads fields as Helm does, which takes a number or a boolean for text. */
function readerOf(file: ChartFile) {
  const root = readChartYaml(file.text, (range) => rangeIn(file, range));
  const at = (path: Path) => rangeIn(file, locate(root, path));
  const refuse = (path: Path, message: string): never => {
    throw new ChartFault(at(path), message);
  };
  const find = (path: Path) => valueAt(root.value, path) ?? undefined;
  const rawText = (...path: Path): string => {
    const value = find(path) ?? '';
    if (typeof value === 'object') return refuse(path, `${formatPath(path)} must be text.`);
    return typeof value === 'number' && !Number.isInteger(value) ? floatKey(value) : String(value);
  };
  const text = (...path: Path) =>
    rawText(...path)
      .replace(/\s/g, ' ')
      .replace(/\p{C}/gu, '');
  const list = <T>(path: Path, read: (...path: Path) => T): T[] => {
    const items = find(path) ?? [];
    if (!Array.isArray(items)) return refuse(path, `${formatPath(path)} must be a list.`);
    return items.map((_item, index) => read(...path, index));
  };
  const map = (...path: Path) => {
    const value = find(path);
    return isObject(value) ? value : refuse(path, `${formatPath(path) || 'This'} must be a map.`);
  };
  return { at, refuse, find, rawText, text, list, map };
}

export const readMetadata = memoByObject((file: ChartFile): Metadata => {
  const { at, refuse, find, rawText, text, list, map } = readerOf(file);
  const [name, version, type] = [text('name'), text('version'), text('type')];
  if (!name) refuse(['name'], 'A chart needs a name.');
  if (/^\.\.?$|\//.test(name)) refuse(['name'], `${quoted(name)} cannot be the name of a chart.`);
  if (!parseVersion(version)) refuse(['version'], 'A chart needs a version such as 1.0.0.');
  if (!['', 'application', 'library'].includes(type))
    refuse(['type'], 'Use application or library.');
  if (typeof (find(['deprecated']) ?? false) !== 'boolean')
    refuse(['deprecated'], 'Use true or false.');
  const annotated =
    find(['annotations']) === undefined ? undefined : Object.keys(map('annotations'));
  const fields = {
    Name: name,
    Version: version,
    Type: type,
    APIVersion: text('apiVersion') || 'v1',
    AppVersion: text('appVersion'),
    KubeVersion: text('kubeVersion'),
    Description: text('description'),
    Home: text('home'),
    Icon: text('icon'),
    Condition: text('condition'),
    Tags: text('tags'),
    Deprecated: find(['deprecated']) === true,
    Keywords: list(['keywords'], text),
    Sources: list(['sources'], text),
    Maintainers: list(['maintainers'], (...path) => {
      map(...path);
      return {
        Name: text(...path, 'name'),
        Email: text(...path, 'email'),
        URL: text(...path, 'url'),
      };
    }),
    Annotations:
      annotated && Object.fromEntries(annotated.map((key) => [key, rawText('annotations', key)])),
  };
  return {
    name,
    version,
    kubeVersion: fields.KubeVersion,
    isLibrary: type === 'library',
    fields,
    locate: at,
  };
});

/** Of a `Chart.yaml`, or of the `requirements.yaml` that older charts have. */
export const readRequirements = memoByObject((file: ChartFile): Requirements => {
  const { at, refuse, find, text, list, map } = readerOf(file);
  const names = new Set<string>();
  const dependencies = list(['dependencies'], (...path): Dependency => {
    const { enabled } = map(...path);
    const [Name, Alias] = [text(...path, 'name'), text(...path, 'alias')];
    if (!/^[\w-]*$/.test(Alias))
      refuse([...path, 'alias'], 'An alias has only letters, digits, - and _.');
    if (names.has(Alias || Name))
      refuse(path, `Two dependencies are named ${quoted(Alias || Name)}. Give one an alias.`);
    names.add(Alias || Name);
    return {
      Name,
      Alias,
      Version: text(...path, 'version'),
      Repository: text(...path, 'repository'),
      Condition: text(...path, 'condition'),
      Tags: list([...path, 'tags'], text),
      Enabled: enabled === true,
      ImportValues: list([...path, 'import-values'], (...item) => find(item) ?? null),
    };
  });
  return {
    dependencies: find(['dependencies']) === undefined ? undefined : dependencies,
    locate: at,
  };
});
