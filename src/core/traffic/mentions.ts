// The addresses that a workload's containers are given, and where each is written.
import { itemsOf, type JsonObject, mapOf, own, stringAt, stringOf, valueAt } from '../base/json.ts';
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

function settingsIn(container: JsonObject, at: Path): Setting[] {
  const settings: Setting[] = itemsOf(container.env).map((variable, index) => {
    const { name, value } = mapOf(variable);
    return { name: stringOf(name), text: stringOf(value), path: [...at, 'env', index, 'value'] };
  });
  for (const field of ['command', 'args']) {
    itemsOf(container[field]).forEach((word, index, words) => {
      const [text, before] = [stringOf(word), stringOf(words[index - 1])];
      const name = flagIn(text) ?? (before.includes('=') ? '' : (flagIn(before) ?? ''));
      settings.push({ name, text, path: [...at, field, index] });
    });
  }
  return settings;
}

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
  if (!template) return [];
  const spec = mapOf(mapOf(valueAt(written, template)).spec);
  const isAlias = ({ host }: Mention) =>
    itemsOf(spec.hostAliases).some((one) => itemsOf(mapOf(one).hostnames).includes(host));
  const mentions: Mention[] = [];
  for (const field of ['initContainers', 'containers']) {
    itemsOf(spec[field]).forEach((container, index) => {
      const settings = settingsIn(mapOf(container), [...template, 'spec', field, index]);
      for (const one of mentionsAmong(settings, workload)) if (!isAlias(one)) mentions.push(one);
    });
  }
  return mentions;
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
