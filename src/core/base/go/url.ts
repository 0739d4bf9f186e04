/** The parts of a URL as Go's net/url reads them, which differs from a browser's reading. */
export interface UrlParts {
  scheme: string;
  /** With its port, and with brackets around an IPv6 address. */
  host: string;
  /** As written. */
  path: string;
  query: string;
}

const SCHEME = /^([a-z][a-z\d+.-]*):/i;
const USER = /^[\w\-.:~!$&'()*+,;=%@]*$/;
const HOST = /^(?:[\w\-.~!$&'()*+,;=:[\]<>"\P{ASCII}]|%(?:25|[89a-fA-F]))*$/u;
const BAD_ESCAPE = /%(?![\da-f]{2})/i;
const CONTROL = /[^ -~\P{ASCII}]/u;

function hasValidPort(host: string): boolean {
  if (host.startsWith('[')) return /\](?::\d*)?$/.test(host);
  return !host.includes(':') || /^\d*$/.test(host.slice(host.lastIndexOf(':') + 1));
}

function splitAt(text: string, index: number): [string, string] {
  return index < 0 ? [text, ''] : [text.slice(0, index), text.slice(index)];
}

/** An absolute URL or an absolute path. Matches ParseRequestURI. */
export function parseRequestUri(text: string): UrlParts | undefined {
  if (CONTROL.test(text)) return undefined;
  const [prefix = '', written = ''] = SCHEME.exec(text) ?? [];
  const [beforeQuery, search] = splitAt(text, text.indexOf('?'));
  const rest = beforeQuery.slice(prefix.length);
  const parts = { scheme: written.toLowerCase(), host: '', path: rest, query: search.slice(1) };
  if (text === '*') return parts;
  if (!rest.startsWith('/')) return prefix ? { ...parts, path: '' } : undefined;
  if (BAD_ESCAPE.test(rest)) return undefined;
  if (!rest.startsWith('//') || (!prefix && rest.startsWith('///'))) return parts;

  const [authority, path] = splitAt(rest.slice(2), rest.slice(2).indexOf('/'));
  const hostStart = authority.lastIndexOf('@') + 1;
  const host = authority.slice(hostStart);
  const isValid = USER.test(authority.slice(0, hostStart)) && HOST.test(host) && hasValidPort(host);
  return isValid || !prefix ? { ...parts, host, path } : undefined;
}
