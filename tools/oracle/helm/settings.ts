import path from 'node:path';
import { parseArgs } from 'node:util';
import type { Intent } from '../../../src/core/base/intent.ts';
import {
  deepEqual,
  itemsAt,
  type JsonObject,
  stringAt,
  valueAt,
} from '../../../src/core/base/json.ts';
import type { Path } from '../../../src/core/base/path.ts';
import { withEdits } from '../../../src/core/render/memory-tree.ts';
import type { RenderedObject, Rendering } from '../../../src/core/render/renderer.ts';
import type { SourceFile } from '../../../src/core/render/tree.ts';
import { missedPath } from '../../../src/core/targets/route.ts';
import { diffIntents } from '../../../src/core/yaml/edit.ts';
import { objectsIn } from '../../../src/core/yaml/read.ts';
import { chartsUnder, rendererOf } from './charts-on-disk.ts';
import { helmTemplate, inScratchFolder } from './real-helm.ts';
import { isOffered } from './offers.ts';

const POD = ['spec', 'template', 'spec'];
const CONTAINER = [...POD, 'containers', 0];
const TERMS = [
  ...POD,
  'affinity',
  'nodeAffinity',
  'requiredDuringSchedulingIgnoredDuringExecution',
  'nodeSelectorTerms',
];
const WORKLOADS = ['Deployment', 'StatefulSet', 'DaemonSet'];
const NO_VALUES: SourceFile = { name: 'given.yaml', text: '' };

const appended = (object: JsonObject, list: Path, value: JsonObject): Intent => ({
  op: 'insert',
  path: [...list, itemsAt(object, list).length],
  value,
});

/** What the form sends for each setting, the words that a chart's key for it has, and the field that shows it. */
const SETTINGS: Record<string, { key: RegExp; field: Path; intent(object: JsonObject): Intent }> = {
  'image tag': {
    key: /(?:tag|image|version)$/i,
    field: [...CONTAINER, 'image'],
    intent(object) {
      const image = stringAt(object, this.field) ?? '';
      return {
        op: 'set',
        path: this.field,
        value: image.replace(/(?::[^:/@]*)?(?=@|$)/, ':v91.2.3'),
      };
    },
  },
  replicas: {
    key: /replica(?:s|count)$/i,
    field: ['spec', 'replicas'],
    intent: () => ({ op: 'set', path: ['spec', 'replicas'], value: 7 }),
  },
  resources: {
    key: /resources$/i,
    field: [...CONTAINER, 'resources'],
    intent: () => ({
      op: 'set',
      path: [...CONTAINER, 'resources', 'limits', 'memory'],
      value: '777Mi',
    }),
  },
  toleration: {
    key: /tolerations$/i,
    field: [...POD, 'tolerations'],
    intent: (object) =>
      appended(object, [...POD, 'tolerations'], { key: 'gpu', operator: 'Exists' }),
  },
  'node affinity': {
    key: /affinity$/i,
    field: [...POD, 'affinity'],
    intent: (object) =>
      appended(object, TERMS, {
        matchExpressions: [{ key: 'zone', operator: 'In', values: ['a'] }],
      }),
  },
};

const namesakeOf = ({ kind, ...object }: JsonObject, objects: readonly JsonObject[]) =>
  objects.find(
    (other) =>
      other.kind === kind &&
      deepEqual(valueAt(other, ['metadata', 'name']), valueAt(object, ['metadata', 'name'])),
  );

type Render = (values: SourceFile) => Rendering;

function afterEdit(
  object: RenderedObject | undefined,
  intents: readonly Intent[],
  values: SourceFile,
) {
  const edits = object?.route(intents).edits;
  return edits && withEdits([values], edits)[0];
}

function outcomeOf(folder: string, render: Render, object: RenderedObject, intent: Intent) {
  const edited = afterEdit(object, [intent], NO_VALUES);
  if (!edited) return 'refused';
  if (object.fixedAt?.(intent.path)) return 'locked';
  const printed = inScratchFolder({ [edited.name]: edited.text }, (scratch) =>
    helmTemplate(folder, '--values', path.join(scratch, edited.name)),
  );
  if (missedPath(object.value, [intent], namesakeOf(object.value, objectsIn(printed ?? ''))))
    return 'not confirmed';
  const now = render(edited).objects.find(({ value }) => namesakeOf(object.value, [value]));
  const back = diffIntents(now?.value, object.value).filter(
    ({ path: at }) => !at.includes('metadata'),
  );
  return afterEdit(now, back, edited)?.text === '' ? 'set' : 'left a trace';
}

/** In how many workloads of some charts the form can make the usual settings, as the real Helm confirms. */
export async function helmSettings(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { min: { type: 'string', default: '90' } },
  });
  const totals = Object.entries(SETTINGS).map(([name, setting]) => ({
    name,
    setting,
    offered: 0,
    set: 0,
  }));
  let workloads = 0;
  for (const folder of positionals.flatMap(chartsUnder)) {
    const render = rendererOf(folder);
    const { objects, findings } = render(NO_VALUES);
    if (findings.some(({ source, reason }) => source === 'error' || reason === 'MissingDependency'))
      continue;
    for (const object of objects.filter(({ value }) =>
      WORKLOADS.includes(stringAt(value, ['kind']) ?? ''),
    )) {
      workloads++;
      for (const total of totals) {
        const { name, setting } = total;
        const outcome = outcomeOf(folder, render, object, setting.intent(object.value));
        const shows = (others: JsonObject[]) =>
          valueAt(namesakeOf(object.value, others), setting.field);
        if (outcome === 'refused' && !isOffered(folder, setting.key, render, shows)) continue;
        total.offered++;
        if (outcome === 'set') total.set++;
        else console.log(`${object.home.file}: ${name}: ${outcome}`);
      }
    }
  }
  for (const { name, offered, set } of totals) {
    console.log(`${name}: ${set} of the ${offered} workloads that offer it, of ${workloads}`);
    if (set * 100 < Number(values.min) * offered) process.exitCode = 1;
  }
}
