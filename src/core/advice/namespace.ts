import { append, NOTHING } from '../base/collections.ts';
import { remembered } from '../base/memo.ts';
import { type Labels, type Selector, selects } from '../base/selectors.ts';
import { isKruise } from '../schema/kruise-group.ts';
import type { Member } from './member.ts';
import { createSlipIndex, type SlipIndex } from '../base/slips.ts';

/** A selector that matches more workloads than this is not looked into further. */
export const MOST_SELECTED = 20;

const newIndex = () => new Map<string, Member[]>();

export const podLabels = (member: Member): Labels => member.pod?.metadata.labels ?? {};

/** The objects of one namespace, indexed so that no question about them reads them all. */
export class Namespace {
  /** The objects that run pods. */
  readonly workloads: Member[] = [];
  private readonly byKind = new Map<string, Map<string, Member[]>>();
  private readonly workloadsByName = new Map<string, Member>();
  private readonly autoscalersByTarget = new Map<string, Member[]>();
  private readonly byLabel = new Map<string, Map<string, Member[]>>();
  private readonly slips = new Map<Map<string, Member[]>, SlipIndex>();

  add(member: Member): void {
    append(remembered(this.byKind, member.kind, newIndex), member.name, member);
    if (member.pod) {
      this.workloads.push(member);
      this.workloadsByName.set(member.name, member);
    }
    const target = member.kind === 'HorizontalPodAutoscaler' && member.references[0];
    if (target) append(this.autoscalersByTarget, target.name, member);
  }

  named(kind: string, name: string): readonly Member[] {
    return this.byKind.get(kind)?.get(name) ?? NOTHING;
  }

  workloadNamed(name: string): Member | undefined {
    return this.workloadsByName.get(name);
  }

  autoscalerOf({ apiVersion, kind, name }: Member): Member | undefined {
    return this.autoscalersByTarget
      .get(name)
      ?.find(
        ({ references: [target] }) =>
          target?.kind === kind && isKruise(target.holder) === isKruise({ apiVersion }),
      );
  }

  /** The name of an object of this kind that `name` may be a slip for. */
  nearName(kind: string, name: string): string | undefined {
    return this.slipIn(this.byKind.get(kind), name);
  }

  /** A value of this label, on some workload's pods, that `value` may be a slip for. */
  nearLabelValue(key: string, value: string): string | undefined {
    return this.slipIn(this.labelled(key), value);
  }

  /** The workloads whose pods match, up to one more than `MOST_SELECTED`. */
  selected(selector: Selector): Member[] {
    let candidates: readonly Member[] = this.workloads;
    for (const key in selector.matchLabels) {
      const having = this.labelled(key)?.get(selector.matchLabels[key] ?? '') ?? NOTHING;
      if (having.length < candidates.length) candidates = having;
    }
    const found: Member[] = [];
    for (const member of candidates) {
      if (selects(selector, podLabels(member)) && found.push(member) > MOST_SELECTED) break;
    }
    return found;
  }

  private slipIn(index: Map<string, Member[]> | undefined, typed: string): string | undefined {
    return index && remembered(this.slips, index, () => createSlipIndex(index.keys()))(typed);
  }

  private labelled(key: string): Map<string, Member[]> | undefined {
    if (this.byLabel.size === 0) {
      for (const member of this.workloads) {
        const labels = podLabels(member);
        for (const label in labels) {
          append(remembered(this.byLabel, label, newIndex), labels[label] ?? '', member);
        }
      }
    }
    return this.byLabel.get(key);
  }
}

/** Finds a namespace by its name. Objects that name none are in `default`, as kubectl would have it. */
export type Namespaces = (name: string) => Namespace;

export function indexByNamespace(members: Iterable<Member>): Namespaces {
  const namespaces = new Map<string, Namespace>();
  const create = () => new Namespace();
  const find = (name: string) => remembered(namespaces, name || 'default', create);
  for (const member of members) find(member.namespace).add(member);
  return find;
}
