import { append } from '../../base/collections.ts';
import type { Gates } from '../../base/gates.ts';
import { isEmpty } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { nameOf, repeats } from '../../base/repeats.ts';
import { quoted } from '../../base/wording.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import { inField } from '../../rules/within.ts';
import type * as api from '../../schema/generated/types.ts';
import { warnAboutClaimSpec } from './claim.ts';
import { warnIfRetiredSource } from '../deprecations.ts';
import { filesOf, filesOfItems, type ProjectedFile } from './projected-volumes.ts';
import { FILE_SOURCES } from './files.ts';

/** The server warns about each pair, and stops sending long before this many. */
const MAX_COMPARED = 40;
const MAX_DEPTH = 64;
const NO_FIELD = () => '';

interface OwnedFile extends ProjectedFile {
  /** Absent outside a projected volume. */
  source?: api.VolumeProjection;
}

function foldersOf(name: string): string[] {
  const steps = name.split('/').slice(0, -1).slice(0, MAX_DEPTH);
  return steps.map((_, index) => steps.slice(0, index + 1).join('/'));
}

function remember(index: Map<string, OwnedFile[]>, key: string, file: OwnedFile): void {
  if ((index.get(key)?.length ?? 0) < MAX_COMPARED) append(index, key, file);
}

const isNested = ({ name }: OwnedFile) => name.includes('/');

// Matches checkVolumeMappingForOverlap.
function warnAboutOverlaps(files: readonly OwnedFile[], at: Cursor<api.Volume>): void {
  if (!files.some(isNested) && repeats(files, nameOf).length === 0) return;
  const [byName, byFolder] = [new Map<string, OwnedFile[]>(), new Map<string, OwnedFile[]>()];
  const sent = new Set<string>();
  for (const written of files) {
    const file = { ...written, name: written.name.replace(/(?<!\/)\/+$/, '') };
    if (!file.name) continue;
    const folders = foldersOf(file.name);
    const above = [...folders, file.name].flatMap((name) => byName.get(name) ?? []);
    let echoOf: Path | undefined;
    for (const other of [...above, ...(byFolder.get(file.name) ?? [])]) {
      const pair = JSON.stringify([file.name, ownerOf(file), other.name, ownerOf(other)]);
      if (sent.has(pair)) continue;
      sent.add(pair);
      const message = `This path collides with ${quoted(other.name)} in the same volume. Change one.`;
      at.as(NO_FIELD).warn(file.where, message, { echoOf });
      echoOf ??= at.pathTo(file.where);
    }
    remember(byName, file.name, file);
    for (const folder of folders) remember(byFolder, folder, file);
  }
}

/** The object that a file comes from. The server words its warning with it, and sends each wording once. */
function ownerOf({ source = {} }: OwnedFile): string {
  const { secret, configMap, clusterTrustBundle: bundle } = source;
  return `${Object.keys(source).join()} ${(secret ?? configMap ?? bundle)?.name ?? bundle?.signerName}`;
}

/** For a source that names no files, an older server goes through those of the one before it again. */
function projectedFiles(sources: readonly api.VolumeProjection[], gates: Gates): OwnedFile[] {
  const all: OwnedFile[] = [];
  let previous: OwnedFile[] = [];
  sources.forEach((source, index) => {
    if (isEmpty(source)) return;
    const files = filesOf(source).map(({ name, where }) => ({
      name,
      where: ['projected', 'sources', index, ...where],
      source,
    }));
    const listsFiles =
      files.length > 0 || (source.secret ?? source.configMap ?? source.downwardAPI)?.items;
    for (const file of listsFiles || gates.ProjectedFilesComparedOnce ? files : previous)
      all.push(file);
    previous = files;
  });
  return all;
}

const warnAboutFiles: Rule<api.Volume> = (volume, at) => {
  for (const key of FILE_SOURCES) {
    const items = volume[key]?.items;
    if (!items || items.length < 2) continue;
    warnAboutOverlaps(filesOfItems(key, items), at);
  }
  const sources = volume.projected?.sources;
  if (!sources) return;
  const empty = sources.findIndex(isEmpty);
  if (empty >= 0) {
    at.as(NO_FIELD).warn(
      ['projected', 'sources', empty],
      'This source is empty, and adds no files.',
    );
  }
  warnAboutOverlaps(projectedFiles(sources, at.gates), at);
};

const warnAboutEphemeral = inField('volumeClaimTemplate', inField('spec', warnAboutClaimSpec));

export const warnAboutVolume: Rule<api.Volume> = (volume, at) => {
  for (const key in volume) warnIfRetiredSource(at, key);
  at.field('ephemeral', warnAboutEphemeral);
  if (at.gates.VolumePathWarnings) warnAboutFiles(volume, at);
};
