import type { Level } from '../admission/pod-security/policy.ts';
import { findingAt } from '../base/finding.ts';
import { itemsAt, type Json, mapOf, stringOf, valueAt } from '../base/json.ts';
import { shift } from '../base/text.ts';
import type { PluginOptions } from '../plugins.ts';
import { folderOf } from '../render/paths.ts';
import type { SourceFinding, Target } from '../render/renderer.ts';
import type { FileTree, SourceFile } from '../render/tree.ts';
import type { Exclusion } from '../targets/exclude.ts';
import type { UpdateMode } from '../update/try-out.ts';
import { explain } from '../yaml/explain.ts';
import { locate } from '../yaml/locate.ts';
import type { YamlNode } from '../yaml/node.ts';
import { parsePiece } from '../yaml/parse/piece.ts';
import { Unreadable } from '../yaml/parse/reader.ts';
import { splitDocuments } from '../yaml/split.ts';
import { checkedCluster } from './cluster.ts';
import { decodeSettings, type Fault } from './decode.ts';
import { fileAt, listedTargets } from './targets.ts';

export interface ClusterSettings extends PluginOptions {
  version?: string;
  gates?: Readonly<Record<string, boolean>>;
  podSecurity?: Level;
  serviceRanges?: readonly string[];
  update?: UpdateMode;
}

/** What a repository's settings file says. Its paths have become the names of files. */
export interface RepositorySettings {
  file: string;
  /** Only those that it decides. */
  cluster: ClusterSettings;
  snapshot?: string;
  targets: Target[];
  exclude: Exclusion;
  silence: string[];
  /** All are errors. What they are about is left out of the rest. */
  findings: SourceFinding[];
}

function toFinding(file: string, root: YamlNode, start: number, fault: Fault): SourceFinding {
  const { path, message, key } = fault;
  const range = shift(locate(root, path, key !== undefined), start);
  const fixes = key?.meant
    ? [{ title: `Change to ${key.meant}`, safe: false, splices: [{ ...range, text: key.meant }] }]
    : undefined;
  return { ...findingAt('error', 'Settings', path, message, { fixes }), file, range };
}

function filledDocuments({ name: file, text }: SourceFile, findings: SourceFinding[]) {
  return splitDocuments(text).flatMap(({ start, end }) => {
    const piece = text.slice(start, end);
    try {
      const roots = parsePiece(piece).filter(({ node }) => node.value !== null);
      return roots.map(({ node }) => ({ node, piece, start }));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const { fixes: _fixes, range = { start: 0, end: 0 }, ...finding } = explain(piece, error);
      findings.push({ ...finding, file, range: shift(range, start) });
      return [];
    }
  });
}

/** `tree` has the files that it may name. */
export function readSettings(source: SourceFile, tree: FileTree): RepositorySettings {
  const { name: file } = source;
  const findings: SourceFinding[] = [];
  const [first, ...others] = filledDocuments(source, findings);
  const message = 'The settings are one document. Remove the --- above.';
  for (const { node, start } of others)
    findings.push(toFinding(file, node, start, { path: [], message }));
  function report(fault: Fault): undefined {
    if (first) findings.push(toFinding(file, first.node, first.start, fault));
  }

  const reading = { file, tree, report };
  const written: Json | undefined = first && decodeSettings(first.node, first.piece, report);
  const listAt = (key: string) => itemsAt(written, [key]).map(stringOf).filter(Boolean);
  const { snapshot, ...cluster } = checkedCluster(mapOf(valueAt(written, ['cluster'])), report);
  const targets = listedTargets(reading, itemsAt(written, ['targets']));
  return {
    file,
    cluster,
    snapshot: snapshot ? fileAt(reading, ['cluster', 'snapshot'], stringOf(snapshot)) : undefined,
    targets,
    exclude: { folder: folderOf(file), patterns: listAt('exclude') },
    silence: listAt('silence'),
    findings: findings.sort((a, b) => a.range.start - b.range.start),
  };
}
