import { useMemo } from 'react';
import { create } from 'zustand';
import { append, sameItems } from '../../core/base/collections.ts';
import type { Finding } from '../../core/base/finding.ts';
import { isObject, type Json, type JsonObject, own } from '../../core/base/json.ts';
import { memoByObject, remembered } from '../../core/base/memo.ts';
import type { Path } from '../../core/base/path.ts';
import type { ObjectId } from '../../core/render/object.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { onObjectAppearing, selectedObject, type SelectedObject } from '../../state/objects.ts';
import { followBehindKeys } from '../../state/pacing.ts';
import { type AnyField, idsAlong } from './field-ref.ts';
import { problemsOf } from './problems.ts';

/** The selected object as forms see it. Each field subscribes to its own part. */
export interface FormState {
  /** Names the object. Absent when none is selected. */
  key?: ObjectId;
  /** Parts that an edit left alone keep their identity. */
  written: JsonObject;
  stored?: JsonObject;
  readOnlyReason?: string;
  /** For an object of a chart: why no value sets a field, if none does. */
  whyFixed?: (at: AnyField) => string | undefined;
  /** By `pathId`, the findings at or under that path. */
  findings: ReadonlyMap<string, readonly Finding[]>;
  /** The place that sections and pages should open to. */
  revealed?: { path: Path };
  /** Set by "Expand all" and "Collapse all". */
  unfolding?: { open: boolean };
}

export const useForm = create<FormState>(() => ({ written: {}, findings: new Map() }));

/** Selects plain data that is built afresh, and renders again only when it differs. */
export function useFormData<T>(select: (form: FormState) => T): T {
  const json = useForm((form) => JSON.stringify([select(form)]));
  return useMemo(() => JSON.parse(json)[0], [json]);
}

/** Returns `next`, with every part that equals the same part of `last` replaced by that one. */
function share<T extends Json | undefined>(last: Json | undefined, next: T): T;
function share(last: Json | undefined, next: Json | undefined): unknown {
  if (last === next) return next;
  if (Array.isArray(last) && Array.isArray(next)) {
    const items = next.map((item, index) => share(last[index], item));
    return sameItems(items, last) ? last : items;
  }
  if (!isObject(last) || !isObject(next)) return next;
  const lastKeys = Object.keys(last);
  const entries = Object.keys(next).map((key) => [key, share(own(last, key), next[key])] as const);
  const same =
    entries.length === lastKeys.length &&
    entries.every(([key, value], index) => key === lastKeys[index] && value === last[key]);
  return same ? last : Object.fromEntries(entries);
}

function indexFindings(findings: readonly Finding[] = []): FormState['findings'] {
  const index = new Map<string, Finding[]>();
  for (const finding of findings) {
    for (const id of idsAlong(finding.path)) append(index, id, finding);
  }
  return index;
}

/** Each field asks at each change of the form. */
const reasonsFrom = memoByObject((fixedAt: NonNullable<SelectedObject['fixedAt']>) => {
  const known = new Map<string, string>();
  return ({ id, path }: AnyField) =>
    remembered(known, id, () => fixedAt(path)?.refused.message ?? '') || undefined;
});

let sources: { value?: JsonObject; problems?: readonly Finding[] } = {};

function refresh(): void {
  const object = selectedObject();
  const { selected } = useAnalysis.getState();
  const problems = problemsOf(object);
  const last = useForm.getState();
  const value = object?.value;
  useForm.setState({
    ...(object?.id !== last.key && { revealed: undefined }),
    key: object?.id,
    readOnlyReason: object?.readOnlyReason,
    whyFixed: object?.fixedAt && reasonsFrom(object.fixedAt),
    written: value === sources.value ? last.written : share(last.written, value ?? {}),
    stored: selected?.id === object?.id ? selected?.object.stored : undefined,
    findings: problems === sources.problems ? last.findings : indexFindings(problems),
  });
  sources = { value, problems };
}

/** Keeps `useForm` in step with the selection until the returned function is called. */
export function followForm(): () => void {
  const stops = [
    followBehindKeys(refresh),
    useAnalysis.subscribe(refresh),
    onObjectAppearing(refresh),
  ];
  refresh();
  return () => stops.forEach((stop) => stop());
}
