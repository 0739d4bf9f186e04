import type { RenderContext } from '../../render/renderer.ts';
import { schemaOf } from '../../schema/versions/schemas.ts';
import { spend } from '../go/budget.ts';
import { Fields, Struct, typedList, type Value } from '../go/value.ts';
import { fn, type Functions } from '../template/signature.ts';

class KubeVersion extends Struct {
  override printed(): Value {
    return this.fields.get('Version');
  }
}

class HelmVersion extends Struct {
  override marshalled(): Value {
    const snakeCased = (name: string) => name.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    const present = [...this.fields].filter(([, value]) => value);
    return new Fields(new Map(present.map(([name, value]) => [snakeCased(name), value])));
  }
}

export const kubeVersionOf = ({ version }: RenderContext) => `v${version}.0`;

export function capabilitiesOf(context: RenderContext): Struct {
  const [Major, Minor] = context.version.split('.');
  const served = schemaOf(context.version)
    .kinds()
    .flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion}/${kind}`]);
  return new Struct('*common.Capabilities', {
    KubeVersion: new KubeVersion('common.KubeVersion', {
      Version: kubeVersionOf(context),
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

const version = fn('any', (self) => (self instanceof Struct ? self.printed() : ''));

/** By the type of their receiver. */
export const CAPABILITY_METHODS: Readonly<Record<string, Functions>> = {
  'common.KubeVersion': { GitVersion: version, String: version },
  'common.VersionSet': {
    Has: fn('any string', (self, name) => (spend(10), Array.isArray(self) && self.includes(name))),
  },
};
