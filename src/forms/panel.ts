import type { ComponentType } from 'react';
import { stringAt, type JsonObject } from '../core/base/json.ts';
import type { Path } from '../core/base/path.ts';
import type { PodTemplateSpec } from '../core/schema/generated/types.ts';
import { podTemplatePath } from '../core/schema/pod-template.ts';
import { lazy } from '../ui/lazy.tsx';
import type { AnyField, FieldRef } from './binding/field-ref.ts';

export interface PanelProps {
  /** Give it its type with `object.as<Service>()`. */
  object: FieldRef<JsonObject>;
  /** The pod template, for an object that has one. A Pod is its own. */
  template: FieldRef<PodTemplateSpec>;
  /** The keys of a struct that have a panel of their own. */
  elsewhere: (struct: AnyField) => string[];
}

/** One folding part of the form. `app/form-panels.tsx` lists them all. */
export interface FormPanel {
  title: string;
  /**
   * The places it edits in this object; nothing if the object does not get this panel. Where two
   * panels overlap, findings count for the one that names the longer path.
   */
  covers: (written: JsonObject) => readonly Path[] | undefined;
  /** A few words on what is written there, shown while it is folded. */
  summary?: (written: JsonObject) => string | undefined;
  defaultOpen?: boolean;
  /** Rendered in a `Grid`, once the panel is open. Use `lazyPanel` for all but the smallest. */
  Component: ComponentType<PanelProps>;
}

/** For a panel of every object with a pod template. */
export function inPodSpec(...keys: string[]): FormPanel['covers'] {
  return (written) => {
    const template = podTemplatePath(written);
    return template && keys.map((key) => [...template, 'spec', key]);
  };
}

export const inSpec = (...keys: string[]): Path[] => keys.map((key) => ['spec', key]);

/** For a panel of some kinds, each written as `apiVersion Kind`. */
export function inKinds(kinds: readonly string[], ...paths: Path[]): FormPanel['covers'] {
  return (written) => {
    const id = `${stringAt(written, ['apiVersion'])} ${stringAt(written, ['kind'])}`;
    return kinds.includes(id) ? paths : undefined;
  };
}

/** One of a module's panels, loaded when it is first opened. */
export function lazyPanel<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, ComponentType<PanelProps>>>,
  name: Name,
): ComponentType<PanelProps> {
  return lazy<PanelProps>(async () => ({ default: (await load())[name] }));
}
