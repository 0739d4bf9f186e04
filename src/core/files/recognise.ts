import { isObject, type Json, type JsonObject, stringAt, stringOf } from '../base/json.ts';
import { isBinary } from '../render/file-bytes.ts';
import type { SourceFile } from '../render/tree.ts';
import { parsePiece } from '../yaml/parse/piece.ts';
import { orUnreadable } from '../yaml/parse/reader.ts';
import { splitDocuments } from '../yaml/split.ts';

export const DATA_NAME = /\.(ya?ml|json)$/i;
export const GIT_IGNORE = '.gitignore';
/** Standard input, a pipe, or a text given to `analyze`: all that is known is that it is to be applied. */
const NO_NAME = /(^|\/)[-\d]*$/;
const EXTENSION = /\.[^/]+$/;

/** Nearly every manifest has one, even a broken one. */
export const TYPE_KEY = /\b(apiVersion|kind)["'’”]? *:/i;
const METADATA_KEY = /\bmetadata["']? *:/;
/** Comments, and at most the first word of a manifest's first line. */
const JUST_BEGUN = /^(?:\s|#.*(?!.)|---)*(?:\w+|(?:apiVersion|kind|metadata)\b.*)?\s*$/i;
const isJustBegun = (text: string) => text.length < 4096 && JUST_BEGUN.test(text);

/** Formats that borrow `apiVersion` and `kind`, and that no cluster serves. */
const TOOL_API =
  /^(builtin$|(skaffold|[\w.]+\.config\.k8s\.io|(kubeadm|audit|apiserver)\.k8s\.io|config\.kubernetes\.io|kind\.x-k8s\.io|k3d\.io|eksctl\.io|kpt\.dev|kuttl\.dev|(cli|chainsaw)\.kyverno\.io|([\w.]+\.)?backstage\.io|deploy\.cloud\.google\.com)\/)/;
const BUILT_IN_API = /^(v1|(apps|batch|autoscaling|policy|extensions|[\w.]+\.k8s\.io)\/.*)$/;
const OBJECT_KEY = /^(metadata|spec|items)$/i;
const TYPE_OR_BODY_KEY = /^(apiVersion|kind|metadata|spec|status|data|items)$/i;

function isForTool(document: Json): boolean {
  const apiVersion = stringAt(document, ['apiVersion']) ?? '';
  return (
    TOOL_API.test(apiVersion) ||
    (apiVersion === 'v1' && stringAt(document, ['kind']) === 'Config') ||
    stringAt(document, ['metadata', 'annotations', 'config.kubernetes.io/local-config']) === 'true'
  );
}

/** Web APIs use the same two keys, as in `{"kind": "drive#fileList", "items": []}`. */
function isApiResponse({ apiVersion, kind, metadata, spec }: JsonObject): boolean {
  if (metadata !== undefined || spec !== undefined) return false;
  if (apiVersion === undefined) return /^[^A-Z]/.test(stringOf(kind));
  return typeof apiVersion === 'number' || /^\d/.test(stringOf(apiVersion));
}

/** Whether its author meant it for a cluster, however wrong it may be. */
function looksLikeObject(document: Json): boolean {
  if (Array.isArray(document)) {
    return document.some((item) => stringAt(item, ['apiVersion']) && looksLikeObject(item));
  }
  if (!isObject(document)) return TYPE_KEY.test(stringOf(document));
  if (isForTool(document) || isApiResponse(document)) return false;
  const keys = Object.keys(document);
  if (keys.length > 0 && keys.every((key) => TYPE_OR_BODY_KEY.test(key))) return true;
  const typeKeys = keys.filter((key) => TYPE_KEY.test(`${key}:`)).length;
  return (
    (typeKeys > 0 && keys.some((key) => OBJECT_KEY.test(key))) ||
    (typeKeys > 1 && BUILT_IN_API.test(stringOf(document.apiVersion)))
  );
}

/** The top-level values of a text, one document at a time. `undefined` for one that cannot be read. */
export function* documentsIn(text: string): Generator<Json | undefined> {
  for (const { start, end } of splitDocuments(text)) {
    const roots = orUnreadable(() => parsePiece(text.slice(start, end)));
    yield* roots?.map(({ node }) => node.value) ?? [undefined];
  }
}

/** Settles most manifests without reading them, as this runs on every keystroke. */
function isPlainlyManifest(text: string): boolean {
  const apiVersion = /^apiVersion: +["']?([\w./-]+)/m.exec(text)?.[1];
  return (
    apiVersion !== undefined &&
    !TOOL_API.test(apiVersion) &&
    /^metadata:/m.test(text) &&
    !text.includes('/local-config')
  );
}

/** How every snapshot of a cluster begins. */
export const isSnapshotText = (text: string) => /^\s*\{\s*"manifestDesignerCluster"\s*:/.test(text);

/** Whether a file that no kustomization or chart claims is meant for a cluster. */
export function isManifest(file: SourceFile): boolean {
  const { name, text } = file;
  if (isBinary(file) || isSnapshotText(text)) return false;
  if (NO_NAME.test(name)) return true;
  const isData = DATA_NAME.test(name) || !EXTENSION.test(name);
  if (isData && (isPlainlyManifest(text) || isJustBegun(text))) return true;
  const hasType = TYPE_KEY.test(text);
  if (!hasType && !METADATA_KEY.test(text)) return false;
  for (const document of documentsIn(text)) {
    // A script or a page of prose may quote a manifest, so there only a readable object counts.
    const isCandidate = isData || (isObject(document) && !/\.(md|sh)$/.test(name));
    if (isCandidate && (document === undefined ? hasType : looksLikeObject(document))) return true;
  }
  return false;
}
