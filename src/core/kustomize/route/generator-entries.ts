import { bytesOfBase64, isBase64 } from '../../base/base64.ts';
import { keysOf, stringOf } from '../../base/json.ts';
import { fileOf, isBinary } from '../../render/file-bytes.ts';
import { joinPath } from '../../render/paths.ts';
import type { FileEdit, SourceFile } from '../../render/tree.ts';
import { ENCRYPTED_REASON } from '../../yaml/encrypted.ts';
import { Refused } from '../../yaml/edit/refusal.ts';
import { lineStart, withLineEnds } from '../../yaml/lines.ts';
import { CIPHERTEXT } from '../generate/data.ts';
import { ENV_FILE } from '../generate/pairs.ts';
import type { Spot } from '../trace/spot.ts';
import { child, listIn, type Traced } from '../trace/traced.ts';
import type { EntryPlans, FieldEdit } from './entries.ts';
import { nameForPatch } from './patch-files.ts';
import { editsFor, type Scene } from './scene.ts';
import { appending, editSettings, type Plan, removing, setting } from './write.ts';

/** What a source holds for a value of `data`, if it can hold it. */
function contentOf({ resource }: Scene, value: string | undefined): string | undefined {
  if (value === undefined || resource.id.kind !== 'Secret') return value;
  if (!isBase64(value)) return undefined;
  const file = fileOf('', bytesOfBase64(value));
  return isBinary(file) ? undefined : file.text;
}

/** kustomize takes one pair of quotes off a literal. */
const literalOf = (key: string, content: string) =>
  `${key}=${/^(["']).*\1$/s.test(content) ? `"${content}"` : content}`;

function writable({ tree }: Scene, name: string): SourceFile {
  const file = tree.read(name) ?? { name, text: '' };
  if (file.text.includes(CIPHERTEXT)) throw new Refused('unsafe', ENCRYPTED_REASON);
  return file;
}

function editLine(scene: Scene, { document }: Spot, line: string | undefined): FileEdit[] {
  const { name, text } = writable(scene, document.file);
  const { start, end } = document.node;
  const whole = {
    start: lineStart(text, start),
    end: text.indexOf('\n', end) + 1 || text.length,
    text: '',
  };
  return [{ file: name, splices: [line === undefined ? whole : { start, end, text: line }] }];
}

/** With its last key goes an entry that only merges. */
function dropItem(scene: Scene, item: Spot): FileEdit[] {
  const [list, entry] = [item.parent, item.parent?.parent];
  const written = entry?.node?.value;
  const rest = keysOf(written).filter(
    (key) => !['name', 'namespace', 'behavior', 'type'].includes(key),
  );
  const isSpent =
    entry && entry.at('behavior').node?.value === 'merge' && rest.length === 1 && !list?.at(1).node;
  return editSettings(scene, item, removing(isSpent ? entry : item));
}

/** Changes the literal, line or file that holds a value. */
function reviseItem(scene: Scene, by: Spot, content: string): FileEdit[] | undefined {
  const written =
    by.role === ENV_FILE
      ? by.document.text.slice(by.document.node.start)
      : stringOf(by.node?.value);
  const key = /^[^=\r\n]*/.exec(written)?.[0] ?? '';
  if (by.role === ENV_FILE)
    return /[\r\n]/.test(content) ? undefined : editLine(scene, by, `${key}=${content}`);
  if (by.path.at(-2) === 'literals')
    return editSettings(scene, by, setting(by, literalOf(key, content)));
  const { name } = writable(scene, joinPath(by.owner, written.replace(/^[^=]*=/, '')));
  return editsFor(scene.tree, new Map([[name, { name, text: content }]]));
}

/** A generator that reads an env file gets a line there, which keeps a secret out of the kustomization. */
function addItem(scene: Scene, generator: Traced, key: string, content: string): FileEdit[] {
  const env = listIn(generator, 'envs').at(-1);
  const literals = child(generator, 'literals').by;
  const file =
    env && !literals.node && !/[\r\n]/.test(content)
      ? writable(scene, joinPath(env.by.owner, stringOf(env.value)))
      : undefined;
  if (!file || scene.isShared(file.name))
    return editSettings(scene, literals, appending(literals, literalOf(key, content)));
  const { name, text } = file;
  const line = withLineEnds(text)(
    /[^\n]$/.test(text) ? `\n${key}=${content}` : `${key}=${content}\n`,
  );
  return [{ file: name, splices: [{ start: text.length, end: text.length, text: line }] }];
}

function addEntry(scene: Scene, key: string, content: string): FileEdit[] | undefined {
  const { overlay, resource, value } = scene;
  if (!overlay || overlay.isDefiner || !resource.patchable) return undefined;
  const { name, namespace } = nameForPatch(scene, resource.patchable.id);
  const { by } = child(
    overlay.settings,
    resource.id.kind === 'Secret' ? 'secretGenerator' : 'configMapGenerator',
  );
  const entry = {
    name,
    namespace: namespace || undefined,
    behavior: 'merge',
    // A merge keeps the data, but not the rest.
    type: value.type === 'Opaque' ? undefined : value.type,
    literals: [literalOf(key, content)],
    options: value.immutable ? { immutable: true } : undefined,
  };
  return editSettings(scene, by, appending(by, entry));
}

const isItem = (by: Spot) =>
  by.role === ENV_FILE || ['literals', 'files'].includes(String(by.path.at(-2)));

/** The ways to change a value that a generator made, or to add one to its data. */
export function generatorPlans(
  scene: Scene,
  { path, field, wanted }: FieldEdit,
): EntryPlans | undefined {
  const { generator } = scene.resource;
  const { by, over } = field;
  const isData = generator !== undefined && path.length === 2 && path[0] === 'data';
  const text = typeof wanted === 'string' ? wanted : undefined;
  const content = isData ? contentOf(scene, text) : text;
  if (field.value !== undefined && isItem(by) && scene.mayEdit(by)) {
    const drop: Plan = () =>
      by.role === ENV_FILE ? editLine(scene, by, undefined) : dropItem(scene, by);
    const revise: Plan = () => (content === undefined ? undefined : reviseItem(scene, by, content));
    // A replacement may have copied it here, and then it is not this object's to drop.
    if (!isData) return { plans: [revise] };
    return { plans: [...(over?.value === wanted ? [drop] : []), revise], release: drop };
  }
  if (!isData || content === undefined || (by.role === 'patch' && scene.owns(by))) return undefined;
  const key = String(path[1]);
  return {
    plans: [
      () =>
        scene.mayEdit(generator.by)
          ? addItem(scene, generator, key, content)
          : addEntry(scene, key, content),
    ],
  };
}
