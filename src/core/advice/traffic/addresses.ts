// Addresses in variables and arguments that miss their Service.
import type { Details, Finding } from '../../base/finding.ts';
import { quoted } from '../../base/wording.ts';
import { partNames, titleOf } from '../../references/member.ts';
import type { ReferenceIndex } from '../../references/reference-index.ts';
import type { Call } from '../../traffic/calls.ts';
import type { Mention } from '../../traffic/mentions.ts';
import { firstFew, isText, onlyOf } from '../parts.ts';
import { namesOf } from '../references.ts';
import { advice } from '../rule.ts';

/** The title names only what changes, as the rest of an address may hold a password. */
function rewriting({ path, text }: Pick<Mention, 'path' | 'text'>, title: string): Details {
  const intents = [{ op: 'set', path, value: text } as const];
  return { fixes: [{ title: `Change to ${title}`, safe: false, intents }] };
}

function misspeltService({ mention, address }: Call, index: ReferenceIndex) {
  const services = index.alike(address);
  const meant = services.length > 0 && namesOf(services).slipFor(address.name);
  if (!meant) return undefined;
  const { host, start, text, path, port = 0, isCertain } = mention;
  const isItsPort = services.some(
    (one) => one.name === meant && partNames(one, 'servicePort').includes(port),
  );
  if (!isCertain && !isItsPort) return undefined;
  const at = start + `.${host}.`.indexOf(`.${address.name}.`);
  const mended = text.slice(0, at) + meant + text.slice(at + address.name.length);
  const message = `There is no Service ${quoted(address.name)} here. Did you mean ${quoted(meant)}?`;
  return advice('NearMiss', path, message, rewriting({ path, text: mended }, meant));
}

function withPort({ path, text, start, host, portSetting }: Mention, port: number) {
  if (portSetting) return { ...portSetting, text: portSetting.text.replace(/\d+$/, `${port}`) };
  const end = start + host.length;
  return { path, text: text.slice(0, end) + text.slice(end).replace(/^\.?(:\d+)?/, `:${port}`) };
}

export function missedAddress(call: Call, index: ReferenceIndex): Finding | undefined {
  const { service, mention, lacksPort } = call;
  if (!service) return misspeltService(call, index);
  if (!lacksPort) return undefined;
  const ports = partNames(service, 'servicePort').filter((port) => !isText(port));
  const { port = mention.usualPort, portSetting } = mention;
  const only = onlyOf(ports);
  const message = `${titleOf(service)} has no port ${port}. It has ${firstFew(ports)}.`;
  return advice('UnknownServicePort', (portSetting ?? mention).path, message, {
    ...(typeof only === 'number' && rewriting(withPort(mention, only), `port ${only}`)),
    // The program may add a port of its own.
    ...(mention.port === undefined && { hint: true }),
  });
}
