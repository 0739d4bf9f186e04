import type { RenderContext } from '../../render/renderer.ts';
import { schemaOf } from '../../schema/versions/schemas.ts';
import { spend } from '../go/budget.ts';
import { Fields, Struct, typedList, type Value } from '../go/value.ts';
import { fn, type Functions } from '../template/signature.ts';

class KubeVersion extends Struct {
  override printed(): Value {
    return this.fields.get('normalizedVersion');
  }
}

class HelmVersion extends Struct {
  override marshalled(): Value {
    const snakeCased = (name: string) => name.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    const present = [...this.fields].filter(([, value]) => value);
    return new Fields(new Map(present.map(([name, value]) => [snakeCased(name), value])));
  }
}

const givenVersion = ({ version, kubeVersion = `${version}.0` }: RenderContext) =>
  kubeVersion.replace(/^v?/, 'v');

/** Without what a vendor adds, as in `v1.29.3-gke.1`. */
export const kubeVersionOf = (context: RenderContext) =>
  givenVersion(context).replace(/[^v\d.].*/, '');

export function capabilitiesOf(context: RenderContext): Struct {
  const [Major, Minor] = kubeVersionOf(context).slice(1).split('.');
  const served = schemaOf(context.version)
    .kinds()
    .flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion}/${kind}`]);
  return new Struct('*common.Capabilities', {
    KubeVersion: new KubeVersion('common.KubeVersion', {
      Version: givenVersion(context),
      normalizedVersion: kubeVersionOf(context),
      Major,
      Minor,
    }),
    APIVersions: typedList(
      [...new Set([...served, ...(context.apiVersions ?? [])])],
      'common.VersionSet',
    ),
    HelmVersion: new HelmVersion('version.BuildInfo', {
      Version: 'v4.2.0',
      GitCommit: '',
      GitTreeState: 'clean',
      GoVersion: 'go1.26.3',
      KubeClientVersion: 'v1.36',
    }),
  });
}

const field = (name: string) =>
  fn('any', (self) => (self instanceof Struct ? self.fields.get(name) : ''));

/** By the type of their receiver. */
export const CAPABILITY_METHODS: Readonly<Record<string, Functions>> = {
  'common.KubeVersion': { GitVersion: field('Version'), String: field('normalizedVersion') },
  'common.VersionSet': {
    Has: fn('any string', (self, name) => (spend(10), Array.isArray(self) && self.includes(name))),
  },
};
