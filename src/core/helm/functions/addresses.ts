// Paths and URLs.
import { quoted } from '../../base/wording.ts';
import { parseRequestUri } from '../../base/go/url.ts';
import { spend } from '../go/budget.ts';
import { bytesOf, charOfByte, textOf } from '../go/bytes.ts';
import { fail } from '../go/failure.ts';
import { baseOf, cleanPath, extensionOf } from '../go/path.ts';
import { type Dict, dictOf } from '../go/value.ts';
import { fn, type Functions } from '../template/signature.ts';
import { percentEncoded } from './built-in.ts';

const UNSAFE = {
  path: /[^\w.~$&+,/:;=@-]/gu,
  user: /[^\w.~$&+,;=-]/gu,
  host: /[^\w.~!$&'()*+,;=:[\]<>"-]/gu,
  fragment: /[^\w.~$&+,/:;=?@!()*-]/gu,
};

const escape = (text: string, part: keyof typeof UNSAFE) =>
  text.replace(UNSAFE[part], percentEncoded);

function unescape(text: string): string {
  if (/%(?![\da-f]{2})/i.test(text)) fail(`${quoted(text)} has a % that begins no escape.`);
  return textOf(bytesOf(text.replace(/%(..)/g, (_all, code) => charOfByte(parseInt(code, 16)))));
}

function cut(text: string, mark: string): [string, string | undefined] {
  const at = text.indexOf(mark);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + 1)];
}

const tidyUser = (user: string) =>
  cut(user, ':')
    .flatMap((part) => (part === undefined ? [] : escape(unescape(part), 'user')))
    .join(':');

/** Matches `url.Parse`. */
function parseUrl(text: string): Dict {
  spend(50 + text.length);
  const [address, fragment = ''] = cut(text, '#');
  const [, scheme = '', rest = ''] = /^(?:([a-z][a-z\d+.-]*):)?([^?]*)/i.exec(address) ?? [];
  const hasHost = rest.startsWith('//') && (scheme !== '' || !rest.startsWith('///'));
  const opaque = scheme && !rest.startsWith('/') ? rest : '';
  const isRelative = !scheme && !rest.startsWith('/');
  const stated = isRelative ? `/${address}` : !scheme && hasHost ? `any:${address}` : address;
  const parts = isRelative && /^[^/]*:/.test(rest) ? undefined : parseRequestUri(stated);
  if (!parts) fail(`${quoted(text)} is not a URL.`);
  const [authority] = hasHost ? cut(rest.slice(2), '/') : [''];
  const host = unescape(parts.host);
  return dictOf(
    Object.entries({
      scheme: scheme.toLowerCase(),
      userinfo: tidyUser(authority.slice(0, Math.max(authority.lastIndexOf('@'), 0))),
      host,
      hostname: host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/, '$1'),
      path: unescape(isRelative ? rest : parts.path),
      query: parts.query,
      opaque,
      fragment: unescape(fragment),
    }),
  );
}

/** Matches `URL.String`. */
function joinUrl({ entries }: Dict): string {
  const part = (key: string) => {
    const value = entries.has(key) ? entries.get(key) : '';
    if (typeof value !== 'string') fail(`The ${key} of a URL must be text.`);
    spend(10 + value.length);
    return value;
  };
  const [scheme, host, user, opaque] = [
    part('scheme'),
    part('host'),
    part('userinfo'),
    part('opaque'),
  ];
  const [path, query, fragment] = [escape(part('path'), 'path'), part('query'), part('fragment')];
  const authority =
    host || user || (scheme && path)
      ? `//${user && `${tidyUser(user)}@`}${escape(host, 'host')}`
      : '';
  const isAmbiguous = !scheme && !authority && /^[^/]*:/.test(path);
  const lead = host && path && !path.startsWith('/') ? '/' : isAmbiguous ? './' : '';
  const ending = (query && `?${query}`) + (fragment && `#${escape(fragment, 'fragment')}`);
  return (scheme && `${scheme}:`) + (opaque || authority + lead + path) + ending;
}

const ofPath = (change: (path: string) => string | boolean) =>
  fn('string', (path) => {
    spend(path.length / 4);
    return change(path);
  });

/** Each has an `os` twin. */
export const PATHS: Functions = {
  base: ofPath(baseOf),
  dir: ofPath((path) => cleanPath(path.slice(0, path.lastIndexOf('/') + 1))),
  clean: ofPath(cleanPath),
  ext: ofPath(extensionOf),
  isAbs: ofPath((path) => path.startsWith('/')),
};

export const URLS: Functions = {
  urlParse: fn('string', parseUrl),
  urlJoin: fn('map', joinUrl),
};
