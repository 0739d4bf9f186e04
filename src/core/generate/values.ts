import { own, setOwn } from '../base/json.ts';
import { parseQuantity } from '../base/quantity.ts';
import { quoted } from '../base/wording.ts';
import type { Parameters } from './generators.ts';

export interface ParameterError {
  parameter: string;
  message: string;
}

const TRUE = new Set(['1', 't', 'T', 'true', 'True', 'TRUE']);
const FALSE = new Set(['0', 'f', 'F', 'false', 'False', 'FALSE']);
const ENV_NAME = /^(?!\.$|\.\.)[-._a-zA-Z][-._a-zA-Z\d]*$/;

/** Matches Go's `ParseBool`. */
export function parseBoolean(text: string): boolean | undefined {
  return TRUE.has(text) ? true : FALSE.has(text) ? false : undefined;
}

export function isEnvName(name: string): boolean {
  return ENV_NAME.test(name);
}

/** Reads parameters by type. What cannot be read counts as absent, and is noted in `errors`. */
export class Values {
  readonly errors: ParameterError[] = [];
  private readonly given: Parameters;

  constructor(given: Parameters) {
    this.given = given;
  }

  fail(parameter: string, message: string): undefined {
    this.errors.push({ parameter, message });
  }

  text(name: string): string | undefined {
    const value = own(this.given, name);
    return typeof value === 'string' && value !== '' ? value : undefined;
  }

  list(name: string): string[] {
    const value = own(this.given, name) ?? [];
    if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value;
    return this.fail(name, `Give ${name} as a list of strings.`) ?? [];
  }

  boolean(name: string): boolean {
    const value = own(this.given, name);
    if (typeof value !== 'string') return false;
    return (
      parseBoolean(value) ?? this.fail(name, `${quoted(value)} is neither true nor false.`) ?? false
    );
  }

  /** Matches Go's `Atoi`. */
  integer(name: string): bigint | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    if (!/^[-+]?\d+$/.test(text)) return this.fail(name, `${quoted(text)} is not a whole number.`);
    const value = text.replace(/^[-+]?0*/, '').length < 20 ? BigInt(text) : undefined;
    const fits = value !== undefined && BigInt.asIntN(64, value) === value;
    return fits ? value : this.fail(name, `${quoted(text)} is too large.`);
  }

  env(): { name: string; value: string | undefined }[] {
    return this.list('env').flatMap((entry) => {
      const equals = entry.indexOf('=');
      const name = entry.slice(0, Math.max(equals, 0));
      if (isEnvName(name)) return { name, value: entry.slice(equals + 1) || undefined };
      const cure =
        'A name has letters, digits, “_”, “-” and “.”, and does not start with a digit or “..”.';
      return this.fail('env', `Write ${quoted(entry)} as NAME=value. ${cure}`) ?? [];
    });
  }

  private pairs(
    name: string,
    read: (key: string, value: string) => string | undefined,
  ): Record<string, string> | undefined {
    let map: Record<string, string> | undefined;
    for (const piece of this.text(name)?.split(',') ?? []) {
      const [key = '', written, ...more] = piece.split('=');
      const value =
        written === undefined || more.length > 0
          ? this.fail(name, `Write ${quoted(piece)} as name=value, with commas between pairs.`)
          : read(key, written);
      if (value !== undefined) setOwn((map ??= {}), key, value);
    }
    return map;
  }

  labels(): Record<string, string> | undefined {
    return this.pairs('labels', (key, value) =>
      key ? value : this.fail('labels', 'Put a name before each “=”.'),
    );
  }

  quantities(name: string): Record<string, string> | undefined {
    const cure = 'Write a number with a suffix such as m, k, M, Mi or Gi, or with none.';
    return this.pairs(
      name,
      (_key, value) =>
        parseQuantity(value)?.text ?? this.fail(name, `${quoted(value)} is not an amount. ${cure}`),
    );
  }
}
