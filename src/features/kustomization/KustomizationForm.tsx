import { type ComponentType, useState } from 'react';
import { itemsOf, type JsonObject, keysOf } from '../../core/base/json.ts';
import { count } from '../../core/base/wording.ts';
import { KUSTOMIZATION_SHAPE } from '../../core/language/kustomization-shape.ts';
import { StructFields } from '../../forms/controls/Field.tsx';
import { rootRef } from '../../forms/binding/field-ref.ts';
import { Section } from '../../forms/controls/Section.tsx';
import { useForm } from '../../forms/binding/store.ts';
import * as parts from './parts.tsx';

interface Part {
  title: string;
  keys: string[];
  Component: ComponentType<parts.PartProps>;
  /** Otherwise it is open only if it is in use. */
  isBasic?: boolean;
}

const PARTS: readonly Part[] = [
  {
    title: 'Resources',
    keys: ['resources', 'components'],
    Component: parts.Resources,
    isBasic: true,
  },
  {
    title: 'Names',
    keys: ['namespace', 'namePrefix', 'nameSuffix'],
    Component: parts.Names,
    isBasic: true,
  },
  { title: 'Images', keys: ['images'], Component: parts.Images },
  { title: 'Replicas', keys: ['replicas'], Component: parts.Replicas },
  {
    title: 'Labels and annotations',
    keys: ['labels', 'commonLabels', 'commonAnnotations'],
    Component: parts.Labels,
  },
  {
    title: 'Generators',
    keys: ['configMapGenerator', 'secretGenerator'],
    Component: parts.Generators,
  },
  { title: 'Patches', keys: ['patches'], Component: parts.Patches },
];

const COVERED = PARTS.flatMap(({ keys }) => keys);
const ROOT = rootRef(KUSTOMIZATION_SHAPE).as();
const pathsOf = (keys: readonly string[]) => keys.map((key) => [key]);

function summaryOf(written: JsonObject, keys: readonly string[]): string {
  const values = keys.map((key) => written[key]);
  const entries = values.flatMap((value) => [...itemsOf(value), ...keysOf(value)]);
  if (entries.length > 0) return count(entries.length, 'entry', 'entries');
  return values.filter((value) => typeof value === 'string').join(', ');
}

function Panel({ title, keys, Component, isBasic }: Part) {
  const summary = useForm(({ written }) => summaryOf(written, keys));
  return (
    <Section
      look="panel"
      {...{ title, summary }}
      covers={pathsOf(keys)}
      defaultOpen={isBasic ?? summary !== ''}
    >
      <Component root={ROOT} />
    </Section>
  );
}

export default function KustomizationForm() {
  const [hasMore] = useState(() =>
    keysOf(useForm.getState().written).some(
      (key) => ![...COVERED, 'apiVersion', 'kind'].includes(key),
    ),
  );
  return (
    <>
      {PARTS.map((part) => (
        <Panel key={part.title} {...part} />
      ))}
      <Section
        look="panel"
        title="All fields"
        at={ROOT}
        except={pathsOf(COVERED)}
        defaultOpen={hasMore}
      >
        <StructFields at={ROOT} except={COVERED} />
      </Section>
    </>
  );
}
