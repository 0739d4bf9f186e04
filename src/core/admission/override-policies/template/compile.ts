import { itemsAt, valueAt } from '../../../base/json.ts';
import type { Path } from '../../../base/path.ts';
import { templateTrap, type Trap } from '../run.ts';
import { SIDES, type Template } from '../types.ts';
import { isGiven, LISTS, SECTIONS, termsPath } from './affinity.ts';
import { dotted, isMisread, type Misread, readArithmetic, readPath, readString } from './cue.ts';
import { constantOf } from './metadata.ts';
import { FACTORS, parseFactor } from './oversell.ts';
import { whySkipped } from './validity.ts';

/** A part of a template whose generated CUE does not compile, or is a program that is not run here. */
export type CueFault = Trap & Misread;

const broken = (...trap: Parameters<typeof templateTrap>): CueFault => ({
  ...templateTrap(...trap),
  compiles: false,
});

function* unless(read: unknown, ...fault: Parameters<typeof broken>): Generator<CueFault> {
  if (isMisread(read)) yield { ...broken(...fault), ...read };
}

const textFaults = (text: string, path: Path) =>
  unless(
    readString(text),
    'PolicyUnescaped',
    path,
    'Escape the quotes, backslashes and line breaks in this, as in \\".',
  );

function* keyFaults({ operation, path = '' }: Template): Generator<CueFault> {
  if (operation === 'remove' && !dotted(path)) {
    yield broken(
      'PolicyNoKey',
      ['operation'],
      'A template removes only the key in path, and that is empty.',
    );
  } else if (path.includes('/') && path.includes('-')) {
    yield broken('PolicySlash', ['path'], 'A key cannot have both a slash and a dash.');
  } else yield* textFaults(dotted(path), ['path']);
}

function* metadataFaults(template: Template): Generator<CueFault> {
  const { operation, value, valueRef } = template;
  if (operation === 'remove') return yield* keyFaults(template);
  const constant = value && constantOf(value);
  if (typeof constant === 'object') {
    for (const [key, text] of Object.entries(constant)) {
      yield* textFaults(`${key} ${text}`, ['value', 'stringMap', key]);
    }
  } else if (constant !== undefined) {
    yield* keyFaults(template);
    const slice =
      constant === `[${value?.stringSlice?.join(' ')}]` ? value?.stringSlice : undefined;
    if (!slice)
      yield* textFaults(constant, value?.string === undefined ? ['value'] : ['value', 'string']);
    for (const [index, item] of slice?.entries() ?? [])
      yield* textFaults(`${item} `, ['value', 'stringSlice', index]);
  } else if (valueRef) {
    yield* keyFaults(template);
    if (!valueRef.from)
      yield broken('PolicyNoSource', ['valueRef'], 'Say in from which object to read.');
    yield* unless(
      readPath(valueRef.path ?? ''),
      'PolicyReferencePath',
      ['valueRef', 'path'],
      'Write the field as in /spec/containers/0/name, or as in metadata.labels."my-key".',
    );
  }
}

function* affinityFaults({ operation, affinity }: Template): Generator<CueFault> {
  for (const section of SECTIONS) {
    const path = ['affinity', section];
    if (operation === 'replace' || operation === 'remove') {
      const hasBoth = LISTS.every((list) => isGiven(valueAt(affinity, [section, list])));
      if (hasBoth)
        yield broken(
          'PolicyOneEach',
          path,
          `One template cannot ${operation} both the required and the preferred terms.`,
        );
    } else if (section === 'nodeAffinity') {
      const hasSeveral = LISTS.some(
        (list) => itemsAt(affinity, termsPath(section, list)).length > 1,
      );
      if (hasSeveral)
        yield broken(
          'PolicyOneEach',
          path,
          'One template cannot add several node terms to a list.',
        );
    }
  }
}

function* tolerationFaults({ operation, tolerations = [] }: Template): Generator<CueFault> {
  if (operation === 'add') {
    if (tolerations.length > 1)
      yield broken(
        'PolicyOneEach',
        ['tolerations'],
        'One template cannot add several tolerations.',
      );
    return;
  }
  for (const [index, { operator, key = '', value = '' }] of tolerations.entries()) {
    if (operator === 'Exists' || operator === 'Equal')
      yield* textFaults(key, ['tolerations', index, 'key']);
    if (operator === 'Equal') yield* textFaults(value, ['tolerations', index, 'value']);
  }
}

function* factorFaults({ resourcesOversell: factors }: Template): Generator<CueFault> {
  for (const { factor } of FACTORS) {
    const text = factors?.[factor];
    if (!text || (parseFactor(text) && !/^[+-]?0\d+$/.test(text))) continue;
    yield* unless(
      readArithmetic(text),
      'PolicyFactor',
      ['resourcesOversell', factor],
      'Use a number, as in "0.5".',
    );
  }
}

function* amountFaults({ resources }: Template): Generator<CueFault> {
  for (const side of SIDES) {
    for (const name in resources?.[side]) yield* textFaults(name, ['resources', side, name]);
  }
}

/** Matches what renderAndFormat and Validate make of a template. */
export function cueFaults(template: Template): CueFault[] {
  if (whySkipped(template)) return [];
  switch (template.type) {
    case 'affinity':
      return [...affinityFaults(template)];
    case 'tolerations':
      return [...tolerationFaults(template)];
    case 'resources':
      return [...amountFaults(template)];
    case 'resourcesOversell':
      return [...factorFaults(template)];
    default:
      return [...metadataFaults(template)];
  }
}
