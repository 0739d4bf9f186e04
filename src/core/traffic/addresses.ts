// Host names in the text of a variable or argument.

export interface HostAddress {
  host: string;
  /** Where the host starts in the text. Its port, if written, follows a colon. */
  start: number;
  port?: number;
  /** The port that its scheme implies. */
  usualPort?: number;
  /** False for a bare `name:number`, which may as well be an image or an id. */
  isCertain: boolean;
}

const ADDRESS =
  /(?<=^|[\s,;="'[(])(?:([a-z][a-z\d+.-]{0,20}(?::[a-z]+)?):\/\/\/?(?:[^\s/]{0,200}@)?)?([a-z][a-z\d-]*(?:\.[a-z\d-]+)*)\.?(?::(\d{1,5}))?(?=$|[\s,;"'\])/?])/dg;

/** A variable or flag with such a name holds an address, even if that is one word. */
const NAMES_HOST =
  /(^|[-_.]|[a-z](?=[A-Z]))(host(name)?|addr(ess)?|server|endpoint|broker|url|uri)(e?s)?$/i;
const NAMES_OTHER = /image|tag|version|listen|bind|proxy$|(allowed|trusted|virtual).?hosts?$/i;

/** The pod itself, or a switch such as `--watch-endpoints=true`. */
const NO_HOST = /^(localhost|true|false|yes|no|on|off|none|null|auto|enabled|disabled)$/;

const USUAL_PORTS = new Map([
  ['http', 80],
  ['ws', 80],
  ['https', 443],
  ['wss', 443],
]);

/** A script or a whole configuration file is not looked into. */
const LONGEST = 2000;

/** Below this, the number after a word is more likely a version, as in `redis:7`. */
const LOWEST_LIKELY_PORT = 53;

/** `name` is the variable, key or flag that has the text as its value. */
export function addressesIn(text: string, name: string): HostAddress[] {
  const isNamed = NAMES_HOST.test(name);
  if (!(isNamed || text.includes(':') || text.includes('.svc'))) return [];
  if (text.length > LONGEST || NAMES_OTHER.test(name)) return [];
  const isList = isNamed && !/\s/.test(text.replaceAll(', ', ','));
  return Array.from(text.matchAll(ADDRESS)).flatMap((match) => {
    const [, scheme, host = '', digits] = match;
    const port = digits === undefined ? undefined : Number(digits);
    const isFile = scheme === 'file' || scheme === 'unix';
    const isCertain = scheme !== undefined || isList || /\.svc(\.|$)/.test(host);
    if (NO_HOST.test(host) || isFile || !(isCertain || (port ?? 0) >= LOWEST_LIKELY_PORT))
      return [];
    const start = match.indices?.[2]?.[0] ?? 0;
    return { host, start, port, usualPort: USUAL_PORTS.get(scheme ?? ''), isCertain };
  });
}
