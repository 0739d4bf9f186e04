// What each feature does with the inputs of `feature-inputs.ts`. Each checks that it had work to do.
import assert from 'node:assert/strict';
import type { Analysis, SourceFile } from '../../src/core/index.ts';
import { createLogFilter } from '../../src/core/pipeline/findings/log-filter.ts';
import { objectId, PLAIN } from '../../src/core/render/object.ts';
import { findOmissions } from '../../src/core/secrets/omissions.ts';
import { diffWorkspace } from '../../src/persist/patch.ts';
import { EMPTY_WORKSPACE } from '../../src/persist/workspace.ts';
import { createService } from '../../src/worker/service.ts';
import * as inputs from './feature-inputs.ts';
import { joined, times } from './inputs.ts';
import { workload } from './look-ups.ts';
import { builtCore } from './setup.ts';

/** Its result holds all that the feature keeps. */
type Run = () => Promise<unknown>;

export interface Growing {
  measure: string;
  size: number;
  /** Does what is not measured. */
  prepare: (size: number) => Run | Promise<Run>;
}

/** Caches go by identity, so each run gets files of its own. */
const fresh = (files: readonly SourceFile[]) => files.map((file) => ({ ...file }));

const inOneFile = (text: string) => inputs.filesOf({ 'all.yaml': text });

const accepted = ({ documents }: Analysis) =>
  documents.filter(({ verdict }) => verdict === 'accepted').length;
const refused = ({ documents }: Analysis) =>
  documents.filter(({ verdict, podsRefused }) => verdict === 'rejected' || podsRefused).length;
const blocked = ({ diagnostics }: Analysis) =>
  diagnostics.filter(({ reason }) => reason === 'BlockedByPolicy').length;

const analyzing =
  (make: (size: number) => SourceFile[], count = accepted, share = 1) =>
  async (size: number) => {
    const [{ createAnalyzer }, files] = [await builtCore(), make(size)];
    return async () => {
      const analyzer = createAnalyzer();
      const analysis = await analyzer.analyze(fresh(files));
      assert(count(analysis) >= size * share);
      return [analyzer, analysis];
    };
  };

async function workerWith(text: string) {
  const service = createService();
  await service.findings(diffWorkspace(EMPTY_WORKSPACE, { files: inOneFile(text), settings: {} }));
  return service;
}

async function drawing(size: number) {
  const service = await workerWith(inputs.callingApps(size));
  const request = { folds: { chosen: {}, allOpen: true }, stranded: [], holds: false };
  return async () => {
    const drawn = await service.query(undefined, PLAIN.id, 'map', request);
    assert(drawn && drawn.picture.lines.length >= size);
    return drawn;
  };
}

async function listingPermissions(size: number) {
  const service = await workerWith(inputs.boundAccount(size));
  const account = objectId(PLAIN.id, { file: 'all.yaml', document: 0, item: 0 });
  return async () => {
    const found = await service.query(undefined, PLAIN.id, 'permissions', account);
    assert.equal(found?.scopes[0]?.[1].length, size);
    return found;
  };
}

async function comparing(size: number) {
  const { diff } = await builtCore();
  const text = joined(inputs.workloads(size));
  // Every other one is renamed, and so has to be paired with what it was.
  const changed = text
    .replaceAll('app:1', 'app:2')
    .replaceAll(/name: a(\d*[13579]),/g, 'name: b$1,');
  return async () => {
    const impact = await diff(inOneFile(text), inOneFile(changed));
    assert((impact.targets[0]?.objects.length ?? 0) >= size);
    return impact;
  };
}

async function inSnapshot(pods: number) {
  const { analyze, readSnapshot } = await builtCore();
  const cluster = inputs.clusterText(pods);
  const text = joined(times(pods / 10, (i) => workload('a', `team-${i}`)));
  return async () => {
    const snapshot = readSnapshot(cluster);
    const analysis = await analyze(text, { snapshot });
    assert.equal(refused(analysis), pods / 10);
    return [snapshot, analysis];
  };
}

function sharing(size: number) {
  const files = inputs.secretFiles(size);
  return async () => {
    const found = [...findOmissions(fresh(files))].flatMap((one) => one?.omissions ?? []);
    assert(found.length >= size);
    return found;
  };
}

async function logging(size: number) {
  const [{ createAnalyzer }, files] = [await builtCore(), inputs.faultySecretFiles(size)];
  const { documents, diagnostics, targets } = await createAnalyzer().analyze(files);
  assert(diagnostics.length >= size);
  return async () => {
    const filter = createLogFilter(fresh(files), {}, targets);
    return [filter, diagnostics.map((one) => filter.finding(one, documents[one.document]))];
  };
}

const underQuotas = (teamOf: (index: number) => number) =>
  analyzing((size) => inOneFile(inputs.underQuotas(size, teamOf)), refused, 0.4);

export const FEATURES: readonly Growing[] = [
  { measure: 'An overlay of 1,000 Deployments', size: 1000, prepare: analyzing(inputs.overlay) },
  { measure: 'An overlay of 500 patches', size: 500, prepare: analyzing(inputs.patchedOverlay) },
  { measure: '300 overlays of one base', size: 300, prepare: analyzing(inputs.overlays) },
  { measure: 'A chart of 500 templates', size: 500, prepare: analyzing(inputs.chartOfTemplates) },
  { measure: 'A chart over 500 values', size: 500, prepare: analyzing(inputs.chartOfValues) },
  { measure: '200 charts', size: 200, prepare: analyzing(inputs.charts) },
  { measure: 'One quota over 1,000 Deployments', size: 1000, prepare: underQuotas(() => 0) },
  { measure: '1,000 quotas', size: 1000, prepare: underQuotas((index) => index) },
  {
    measure: '1,000 admission policies, each for one Deployment',
    size: 1000,
    prepare: analyzing((size) => inOneFile(inputs.underPolicies(size)), refused),
  },
  {
    measure: '1,000 calls, each through a NetworkPolicy',
    size: 1000,
    prepare: analyzing((size) => inOneFile(inputs.callingApps(size)), blocked, 0.4),
  },
  { measure: 'The map of 500 apps that call each other', size: 500, prepare: drawing },
  { measure: 'Permissions from 3,000 bindings', size: 3000, prepare: listingPermissions },
  { measure: '`diff` of 500 Deployments', size: 500, prepare: comparing },
  { measure: 'A snapshot of 10,000 pods and 1,000 quotas', size: 10_000, prepare: inSnapshot },
  { measure: 'Leaving 1,000 Secrets out of a link', size: 1000, prepare: sharing },
  { measure: 'Keeping 500 Secrets out of a log', size: 500, prepare: logging },
];
