import { expect, test } from 'vitest';
import { builtInSchema } from '../schema/built-in.ts';
import { complete } from './complete.ts';
import { inlinePatchAt } from './inline-patch.ts';
import { aroundKustomization, aroundPatch } from './kustomize.ts';
import { placeOf } from './place.ts';

const files = Object.entries({
  'base/kustomization.yaml': 'resources: [web.yaml]\nconfigMapGenerator: [{name: settings}]\n',
  'base/web.yaml': `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec: {template: {spec: {containers: [{name: main, image: "example.com:5000/web:1"}]}}}
`,
  'other/kustomization.yaml': 'resources: []\n',
  'part/kustomization.yaml': 'kind: Component\n',
  'prod/kustomization.yaml': 'resources: [../base]\n',
  'prod/extra.yaml': 'apiVersion: v1\nkind: Service\nmetadata: {name: extra}\n',
  'prod/app.env': 'A=b\n',
}).map(([name, text]) => ({ name, text }));

const here = { files, folder: 'prod' };
const INLINE = 'patches:\n- patch: |-\n    kind: Deployment\n';

test.each([
  ['resources:\n- ../base\n- ‸', ['extra.yaml', '../other']],
  ['components: [‸]', ['../part']],
  ['images:\n- name: ‸', ['example.com:5000/web']],
  ['replicas:\n- name: ‸\n  count: 1', ['web']],
  ['configMapGenerator:\n- name: ‸', ['settings']],
  ['configMapGenerator:\n- behavior: ‸', ['create', 'merge', 'replace']],
  ['secretGenerator:\n- envs: [‸]', ['app.env']],
  ['patches:\n- target:\n    kind: ConfigMap\n    name: ‸', ['settings']],
  ['replicas:\n- name: web\n  ‸', ['count']],
  [`${INLINE}    metadata:\n      name: ‸\n  target: {}\n`, ['web']],
  [
    `${INLINE}    spec:\n      template:\n        spec:\n          containers:\n          - name: ‸\n`,
    ['main'],
  ],
  [`${INLINE}  options:\n    ‸`, ['allowNameChange', 'allowKindChange']],
])('%j completes with %j', (marked, labels) => {
  const [text, offset] = [marked.replace('‸', ''), marked.indexOf('‸')];
  const inline = inlinePatchAt(text, offset);
  const { start = 0, end } = inline ?? {};
  const around = inline
    ? aroundPatch(here, { schema: builtInSchema, names: () => [] })
    : aroundKustomization(here);
  const place = placeOf(text.slice(start, end), offset - start);
  expect(complete(place, around).map(({ label }) => label)).toEqual(labels);
});
