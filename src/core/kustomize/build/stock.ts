import { checkObjectCount } from '../../base/limits.ts';
import { quoted } from '../../base/wording.ts';
import type { SourceFinding } from '../../render/renderer.ts';
import type { FileTree } from '../../render/tree.ts';
import { type FieldConfig, mergeConfigs, NO_FIELDS } from '../fields/config.ts';
import { Inputs } from '../read/inputs.ts';
import type { Spot } from '../trace/spot.ts';
import { child, textIn, type Traced } from '../trace/traced.ts';
import { BuildFault, fail, NO_MATCH, orFault } from './fault.ts';
import { describe, keyOf, type ResourceId } from './identity.ts';
import { type Resource, wasEver } from './resource.ts';

export function refuseTwin(resource: Resource, twin: Resource, at: Spot): never {
  const files = new Set([twin, resource].map(({ home }) => home.document.file));
  const message = `${describe(resource.id)} would be there twice, from ${[...files].join(' and ')}.`;
  return fail(at, `${message} Remove or rename one, or make one a patch.`);
}

/** What a kustomization has gathered so far. Its components work on the same one. */
export class Stock {
  config: FieldConfig = NO_FIELDS;
  readonly vars = new Map<string, Traced>();
  readonly findings: SourceFinding[] = [];
  readonly inputs = new Inputs();
  /** What the Flux or Argo CD object that defines the target is made from. */
  readonly outerInputs = new Inputs();
  /** The kustomizations that went into it. */
  readonly kustomizations = new Set<Traced>();
  /** Objects may be missing, as a step failed or needs what cannot be had. */
  isPartial = false;
  private list: Resource[] = [];
  private byKey: Map<string, Resource> | undefined;

  get resources(): readonly Resource[] {
    return this.list;
  }

  set resources(resources: readonly Resource[]) {
    this.list = [...resources];
    this.byKey = undefined;
  }

  /** The objects that pass a test by their present name, or by any that they have had. */
  everCalled(test: (id: ResourceId) => boolean): Resource[] {
    return this.list.filter((resource) => wasEver(resource, test));
  }

  holdsIn(tree: FileTree): boolean {
    return this.inputs.holdIn(tree) && this.outerInputs.holdIn(tree);
  }

  /** Runs one step. If it fails, that is noted and the build goes on, to show what it can. */
  attempt(step: () => void): SourceFinding | undefined {
    const fault = orFault(step);
    if (!(fault instanceof BuildFault)) return undefined;
    if (fault.finding.reason !== NO_MATCH || !this.isPartial) this.findings.push(fault.finding);
    return fault.finding;
  }

  /** The same, for a step that brings objects. */
  gather(step: () => void): SourceFinding | undefined {
    const fault = this.attempt(step);
    if (fault) this.isPartial = true;
    return fault;
  }

  add(resource: Resource, mention: Spot): void {
    this.byKey ??= new Map(this.list.map((known) => [keyOf(known.id), known]));
    const key = keyOf(resource.id);
    const twin = this.byKey.get(key);
    if (twin) return void this.attempt(() => refuseTwin(resource, twin, mention));
    this.byKey.set(key, resource);
    checkObjectCount(this.list.push(resource));
  }

  addVar(variable: Traced): void {
    const name = textIn(variable, 'name');
    if (this.vars.has(name))
      fail(child(variable, 'name').by, `There is already a var ${quoted(name)} in this build.`);
    this.vars.set(name, variable);
  }

  /** Takes over what is known about another stock, but not its objects. */
  heed(other: Stock): void {
    this.inputs.include(other.inputs);
    for (const finding of other.findings) this.findings.push(finding);
    for (const settings of other.kustomizations) this.kustomizations.add(settings);
    this.isPartial ||= other.isPartial;
  }

  include(base: Stock, mention: Spot): void {
    this.heed(base);
    for (const resource of base.resources) this.add(resource, mention);
    this.attempt(() => (this.config = mergeConfigs(this.config, base.config)));
    for (const variable of base.vars.values()) this.attempt(() => this.addVar(variable));
  }
}
