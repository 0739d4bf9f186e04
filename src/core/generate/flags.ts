import { nearest, quoted } from '../base/wording.ts';
import { parseBoolean } from './values.ts';

export class CommandError extends Error {}

/** Flags that take no value, unless it is given with `=`. */
const SWITCHES = new Set(
  `allow-missing-template-keys attach command disable-compression expose force insecure-skip-tls-verify
   leave-stdin-open match-server-version privileged quiet record recursive rm save-config
   show-managed-fields stdin tty wait warnings-as-errors`.split(/\s+/),
);
const OPTIONAL_VALUE = new Set(['cascade', 'dry-run', 'validate']);

/** Flags that say how kubectl runs, and have no part in the object. */
const INCIDENTAL =
  `allow-missing-template-keys as as-group as-uid attach cache-dir cascade certificate-authority
   client-certificate client-key cluster context disable-compression dry-run field-manager force
   grace-period insecure-skip-tls-verify kubeconfig kuberc log-flush-frequency match-server-version
   output password pod-running-timeout profile profile-output quiet record recursive request-timeout rm
   save-config server show-managed-fields template timeout tls-server-name token user username v
   validate vmodule wait warnings-as-errors`.split(/\s+/);

const SHORT = new Map(
  Object.entries({
    i: 'stdin',
    l: 'labels',
    n: 'namespace',
    o: 'output',
    q: 'quiet',
    r: 'replicas',
    R: 'recursive',
    s: 'server',
    t: 'tty',
    v: 'v',
  }),
);

/** A command line, read as Go's pflag does. */
export class CommandLine {
  /** The words that are not flags, before any `--`. */
  readonly words: string[] = [];
  readonly trailing: string[] = [];
  private readonly flags = new Map<string, string[]>();

  constructor(words: readonly string[]) {
    const queue = words.toReversed();
    for (let word = queue.pop(); word !== undefined; word = queue.pop()) {
      if (word === '--') {
        this.trailing = queue.reverse();
        break;
      }
      if (word.startsWith('--')) this.readLong(word.slice(2), queue);
      else if (word.startsWith('-') && word !== '-') this.readShort(word.slice(1), queue);
      else this.words.push(word);
    }
  }

  private readLong(flag: string, queue: string[]): void {
    const equals = flag.indexOf('=');
    if (equals < 0) this.add(flag, undefined, queue);
    else this.add(flag.slice(0, equals), flag.slice(equals + 1), queue);
  }

  private readShort(letters: string, queue: string[]): void {
    for (let at = 0; at < letters.length; at++) {
      const name = SHORT.get(letters.charAt(at));
      if (!name) {
        throw new CommandError(
          `The flag ${quoted(`-${letters.charAt(at)}`)} is not known. Put -- before the container’s own arguments.`,
        );
      }
      const rest = letters.slice(at + 1);
      if (rest.startsWith('=')) return this.add(name, rest.slice(1), queue);
      if (!SWITCHES.has(name)) return this.add(name, rest || undefined, queue);
      this.add(name, undefined, queue);
    }
  }

  private add(name: string, given: string | undefined, queue: string[]): void {
    const value = given ?? (SWITCHES.has(name) || OPTIONAL_VALUE.has(name) ? 'true' : queue.pop());
    if (value !== undefined && SWITCHES.has(name) && parseBoolean(value) === undefined) {
      throw new CommandError(`--${name} is either true or false.`);
    }
    const values = this.flags.get(name) ?? [];
    this.flags.set(name, values);
    if (value !== undefined) values.push(value);
  }

  /** Refuses any flag that is neither `known` nor incidental, or that lacks its value. */
  check(command: string, known: readonly string[]): void {
    const allowed = [...known, 'namespace', ...INCIDENTAL];
    for (const [name, values] of this.flags) {
      if (!allowed.includes(name)) {
        const near = nearest(name, allowed);
        const cure = near
          ? `Did you mean --${near}?`
          : 'Put -- before the container’s own arguments.';
        throw new CommandError(`kubectl ${command} has no flag ${quoted(`--${name}`)}. ${cure}`);
      }
      if (values.length === 0) throw new CommandError(`--${name} needs a value.`);
    }
  }

  all(name: string): string[] {
    return this.flags.get(name) ?? [];
  }

  last(name: string): string | undefined {
    return this.all(name).at(-1);
  }

  isOn(name: string): boolean {
    return parseBoolean(this.last(name) ?? '') === true;
  }
}
