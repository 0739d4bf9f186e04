import fs from 'node:fs';
import type { JsonObject } from '../../src/core/base/json.ts';
import type { ClusterSettings } from './control-plane.ts';
import { type Patch, patched, readBases, readYaml } from './manifests.ts';
import { isAccepted, type Leaves, leavesOf, type Verdict } from './verdict.ts';

/** A verdict as a case file keeps it. An empty one means: accepted, with the base's defaults. */
export interface Answer {
  errors?: string[];
  refusal?: string;
  warnings?: string[];
  /** Where the stored object differs from the manifest and its base's defaults. Null: not stored. */
  stored?: Leaves;
}

export interface Case extends ClusterSettings {
  /** The name of a manifest in bases/, or a whole manifest. */
  base: string | JsonObject;
  /** Makes it an update: the base with this patch is stored first, and `set` goes on top of both. */
  previous?: Patch;
  /** Updates with `kubectl apply` rather than a replace. */
  apply?: boolean;
  set?: Patch;
  answer?: Answer;
}

const FOLDER = new URL('cases/', import.meta.url);

/** Holds each base's own defaults, which the other files leave out. */
export const DEFAULTS_FILE = 'defaults';

export const caseFile = (name: string) => new URL(`${name}.yaml`, FOLDER);
export const caseFileNames = () => fs.readdirSync(FOLDER).map((file) => file.replace('.yaml', ''));
export const readCases = (name: string) => readYaml<Record<string, Case>>(caseFile(name));

const BASES = readBases();

export function manifestsOf({ base, previous, set }: Case) {
  const start = typeof base === 'string' ? BASES.get(base) : base;
  if (!start) throw new Error(`There is no base named ${JSON.stringify(base)}.`);
  const old = patched(start, previous);
  return { manifest: patched(old, set), previous: previous && old };
}

/** Turns verdicts into the answers of one file, and back. */
export function answerCodec(file: string) {
  const defaults = file === DEFAULTS_FILE ? {} : readCases(DEFAULTS_FILE);
  const usualLeaves = (item: Case): Leaves => ({
    ...(typeof item.base === 'string' ? defaults[item.base]?.answer?.stored : {}),
    ...leavesOf(manifestsOf(item).manifest),
  });

  return {
    toAnswer(item: Case, verdict: Verdict): Answer {
      const { errors, refusal, warnings, stored } = verdict;
      if (!isAccepted(verdict)) return refusal ? { refusal: refusal.slice(0, 160) } : { errors };
      const usual = usualLeaves(item);
      const unusual = Object.keys({ ...usual, ...stored })
        .map((path) => [path, stored[path] ?? null] as const)
        .filter(([path, value]) => value !== (usual[path] ?? null));
      return {
        warnings: warnings.length > 0 ? warnings : undefined,
        stored: unusual.length > 0 ? Object.fromEntries(unusual) : undefined,
      };
    },

    toVerdict(item: Case, { errors = [], refusal, warnings = [], stored }: Answer): Verdict {
      const leaves = Object.entries({ ...usualLeaves(item), ...stored });
      const kept = Object.fromEntries(leaves.filter(([, value]) => value !== null));
      return { errors, refusal, warnings, stored: kept };
    },
  };
}
