// The addresses that a workload's containers are given, and where each is written.
import {
  itemPathsAt,
  itemsOf,
  type JsonObject,
  mapOf,
  own,
  stringAt,
  stringOf,
  valueAt,
} from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import type { Path } from '../base/path.ts';
import type { Member } from '../references/member.ts';
import type { ReferenceIndex } from '../references/reference-index.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { addressesIn, type HostAddress } from './addresses.ts';

interface Setting {
  /** The variable, key or flag. */
  name: string;
  text: string;
  path: Path;
}

export interface Mention extends HostAddress, Setting {
  /** The workload itself, or the ConfigMap that it takes the variable from. */
  writtenIn: Member;
  /** The setting beside it that gives its port, as `DB_PORT` does for `DB_HOST`. */
  portSetting?: Setting;
}

const flagIn = (word: string) => /^--?([\w.-]+)(=|$)/.exec(word)?.[1];

function argumentsIn(container: JsonObject, at: Path): Setting[] {
  return ['command', 'args'].flatMap((field) =>
    itemsOf(container[field]).map((word, index, words) => {
      const [text, before] = [stringOf(word), stringOf(words[index - 1])];
      const name = flagIn(text) ?? (before.includes('=') ? '' : (flagIn(before) ?? ''));
      return { name, text, path: [...at, field, index] };
    }),
  );
}

const variablesIn = (container: JsonObject, at: Path): Setting[] =>
  itemsOf(container.env).map((variable, index) => {
    const { name, value } = mapOf(variable);
    return { name: stringOf(name), text: stringOf(value), path: [...at, 'env', index, 'value'] };
  });

const numberIn = (text: string) => Number(/(^|=)(\d{1,5})$/.exec(text)?.[2]) || undefined;

function mentionsAmong(settings: readonly Setting[], writtenIn: Member): Mention[] {
  let byName: Map<string, Setting> | undefined;
  return settings.flatMap((setting) =>
    addressesIn(setting.text, setting.name).map((address): Mention => {
      const mention = { ...address, ...setting, writtenIn };
      if (address.port !== undefined) return mention;
      byName ??= new Map(settings.map((one) => [one.name.toLowerCase(), one]));
      const portSetting = byName.get(setting.name.toLowerCase().replace(/host(name)?$/, 'port'));
      const port = portSetting && numberIn(portSetting.text);
      return port ? { ...mention, port, portSetting } : mention;
    }),
  );
}

const inConfigMap = memoByObject((map: Member) => {
  const entries = Object.entries(mapOf(map.written.data));
  const settings = entries.map(([name, text]) => ({
    name,
    text: stringOf(text),
    path: ['data', name],
  }));
  return mentionsAmong(settings, map);
});

const inContainers = memoByObject((workload: Member) => {
  const { written } = workload;
  const template = podTemplatePath(written);
  const spec = [...(template ?? []), 'spec'];
  const aliases = itemPathsAt(written, [...spec, 'hostAliases']).flatMap((at) =>
    itemsOf(valueAt(written, [...at, 'hostnames'])),
  );
  return (template ? ['initContainers', 'containers'] : [])
    .flatMap((field) => itemPathsAt(written, [...spec, field]))
    .flatMap((at) => {
      const container = mapOf(valueAt(written, at));
      return mentionsAmong(
        [...variablesIn(container, at), ...argumentsIn(container, at)],
        workload,
      );
    })
    .filter(({ host }) => !aliases.includes(host));
});

export function mentionsOf(workload: Member, index: ReferenceIndex): Mention[] {
  const mentions = [...inContainers(workload)];
  for (const reference of workload.references) {
    if (reference.to !== 'object' || reference.kind !== 'ConfigMap') continue;
    const { path, holder, key } = reference;
    const map = index.withKey(key).at(-1);
    if (!map) continue;
    const isWhole = path.at(-2) === 'configMapRef';
    const wanted = path.at(-2) === 'configMapKeyRef' && own(holder, 'key');
    const variable = stringAt(workload.written, [...path.slice(0, -3), 'name']);
    for (const one of inConfigMap(map))
      if (isWhole || one.name === wanted)
        mentions.push(isWhole ? one : { ...one, name: variable ?? one.name });
  }
  return mentions;
}
