import { childOf, deepEqual, isObject } from '../../base/json.ts';
import { type Key, keysInPointer, type Path, pointerOf } from '../../base/path.ts';
import { quoted } from '../../base/wording.ts';
import { fail } from '../build/fault.ts';
import type { Session } from '../build/session.ts';
import { payForCopy } from '../build/size.ts';
import type { Spot } from '../trace/spot.ts';
import { child, isAbsent, items, made, setAt, textIn, type Traced } from '../trace/traced.ts';
import { withChild, withItems } from '../trace/traced.ts';

// Matches json-patch v4, which is laxer than RFC 6902. No library keeps track of who wrote what.

/** A key in a map, or an index in a list. */
interface Position {
  above: Path;
  parent: Traced;
  key: Key;
}

class Operation {
  private readonly written: Traced;
  private readonly what: string;

  /** `what` names the object in messages. */
  constructor(written: Traced, what: string) {
    this.written = written;
    this.what = what;
  }

  private refuse(field: string, problem: string): never {
    return fail(child(this.written, field).by, `${this.what} ${problem}`);
  }

  private keyIn({ value }: Traced, step: string, adds: boolean): Key | undefined {
    if (!Array.isArray(value)) return isObject(value) ? step : undefined;
    const room = value.length + Number(adds);
    const index =
      adds && step === '-' ? value.length : /^[-+]?\d+$/.test(step) ? Number(step) : NaN;
    return index < room && index >= -room ? (index + room) % room : undefined;
  }

  private find(root: Traced, field: string, adds = false): Position {
    const steps = keysInPointer(textIn(this.written, field));
    if (steps.length === 0)
      fail(child(this.written, field).by, `This needs a ${field} that starts with a slash.`);
    const above: Key[] = [];
    for (let parent = root; ;) {
      const isLast = above.length === steps.length - 1;
      const key = this.keyIn(parent, steps[above.length] ?? '', adds && isLast);
      if (key === undefined || (!isLast && isAbsent(child(parent, key)))) {
        const cure = adds && !isLast ? 'Add that first, or correct the path.' : 'Correct the path.';
        this.refuse(field, `has no ${pointerOf(steps.slice(0, above.length + 1))}. ${cure}`);
      }
      if (isLast) return { above, parent, key };
      above.push(key);
      parent = child(parent, key);
    }
  }

  private add(root: Traced, value: Traced): Traced {
    const position = this.find(root, 'path', true);
    const { above, parent, key } = position;
    if (typeof key === 'string') return replace(root, position, value);
    return setAt(root, above, withItems(parent, items(parent).toSpliced(key, 0, value)));
  }

  private remove(root: Traced, field: string): Traced {
    const position = this.find(root, field);
    const { above, parent, key } = position;
    if (childOf(parent.value, key) === undefined)
      this.refuse(
        field,
        `has no ${pointerOf([...above, key])} to remove. Correct the path, or drop this operation.`,
      );
    if (typeof key === 'string') return replace(root, position, made(undefined, this.written.by));
    return setAt(root, above, withItems(parent, items(parent).toSpliced(key, 1)));
  }

  private read(root: Traced, field: string): Traced {
    const { parent, key } = this.find(root, field);
    return orNull(child(parent, key), this.written.by);
  }

  apply(root: Traced, session?: Session): Traced {
    const { written } = this;
    const op = textIn(written, 'op');
    const isWhole = childOf(written.value, 'path') === '';
    const value =
      op === 'copy' || op === 'move'
        ? this.read(root, 'from')
        : orNull(child(written, 'value'), written.by);
    if (session) payForCopy(session, value.value, keysInPointer(textIn(written, 'path')).length);
    switch (op) {
      case 'add':
      case 'copy':
        return this.add(root, value);
      case 'move':
        return this.add(this.remove(root, 'from'), value);
      case 'remove':
        return this.remove(root, 'path');
      case 'replace':
        return isWhole && isObject(value.value)
          ? { ...value, over: root }
          : replace(root, this.find(root, 'path'), value);
      case 'test':
        if (deepEqual((isWhole ? root : this.read(root, 'path')).value, value.value)) return root;
        return this.refuse(
          'value',
          `has another value at ${textIn(written, 'path')}, so this test fails.`,
        );
      default:
        return fail(
          child(written, 'op').by,
          `op must be add, remove, replace, move, copy or test, not ${quoted(op)}.`,
        );
    }
  }
}

const orNull = (traced: Traced, by: Spot) => (traced.value === undefined ? made(null, by) : traced);

function replace(root: Traced, { above, parent, key }: Position, next: Traced): Traced {
  const old = child(parent, key);
  return setAt(
    root,
    above,
    withChild(parent, key, old.value === undefined ? next : { ...next, over: old }),
  );
}

export function applyOperations(
  body: Traced,
  operations: Traced,
  what: string,
  session?: Session,
): Traced {
  return items(operations).reduce(
    (root, written) => new Operation(written, what).apply(root, session),
    body,
  );
}
