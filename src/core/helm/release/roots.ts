import { type JsonObject, mapOf } from '../../base/json.ts';
import { remembered } from '../../base/memo.ts';
import type { UsedChart } from '../chart/dependencies.ts';
import { Dict, nilDict, STRING_MAP, type Struct, type Value, VALUES_MAP } from '../go/value.ts';
import { type SharedEntries, SharedState } from './shared.ts';
import type { Slot } from './slot.ts';
import { fullNameOf, type TemplateFile } from './templates.ts';

/** All that the templates of a release are given. */
export interface Inputs {
  root: UsedChart;
  values: JsonObject;
  name: string;
  namespace: string;
  capabilities: Struct;
  filesOf(used: UsedChart): Dict;
  valuesSlot: Slot;
  /** For all that is not a value. */
  otherSlot: Slot;
}

const NO_ANNOTATIONS = /* @__PURE__ */ nilDict(STRING_MAP);

/** The `.` of each chart's templates, as it is before any of them has run. */
export class Roots {
  readonly state = new SharedState();
  private readonly inputs: Inputs;
  private readonly release: Dict;
  private readonly byChart = new Map<UsedChart, SharedEntries>();

  constructor(inputs: Inputs) {
    const { root, values, name, namespace, valuesSlot, otherSlot } = inputs;
    const release = {
      Name: name,
      Namespace: namespace,
      IsInstall: true,
      IsUpgrade: false,
      Service: 'Helm',
    };
    this.inputs = inputs;
    this.release = this.state.dict(otherSlot.child('Release'), release, { Revision: 1n });
    this.add(root, this.state.dict(valuesSlot, values));
  }

  /** Helm gives all of a chart's templates the same map, and changes only its `Template`. */
  for({ name, owner }: TemplateFile): Dict {
    const { root, otherSlot } = this.inputs;
    const entries = remembered(this.byChart, owner, () => this.add(owner, new Dict()));
    const template = { Name: name, BasePath: `${fullNameOf(root, owner)}/templates` };
    entries.unlogged.set(
      'Template',
      this.state.dict(otherSlot.child(name), template, {}, VALUES_MAP),
    );
    return new Dict(entries, VALUES_MAP);
  }

  private add(used: UsedChart, values: Dict): SharedEntries {
    const { root, capabilities, otherSlot } = this.inputs;
    const slot = otherSlot.child(`${fullNameOf(root, used)}/`);
    const subcharts = used.subcharts.map((subchart): [string, Value] => {
      const inner = values.entries.get(subchart.name);
      return [
        subchart.name,
        new Dict(this.add(subchart, inner instanceof Dict ? inner : new Dict())),
      ];
    });
    const { Annotations, ...fields } = used.chart.metadata.fields;
    const chart = {
      ...fields,
      Name: used.name,
      IsRoot: used === root,
      Dependencies: used.dependencies,
    };
    const annotations = Annotations
      ? this.state.dict(slot.child('Annotations'), mapOf(Annotations), {}, STRING_MAP)
      : NO_ANNOTATIONS;
    const members = {
      Values: new Dict(values.entries, VALUES_MAP),
      Chart: this.state.dict(slot.child('Chart'), chart, { Annotations: annotations }),
      Subcharts: this.state.dict(slot.child('Subcharts'), {}, Object.fromEntries(subcharts)),
      Release: this.release,
      Capabilities: capabilities,
      Files: this.inputs.filesOf(used),
    };
    const entries = this.state.entries(slot, () => new Map<string, Value>(Object.entries(members)));
    this.byChart.set(used, entries);
    return entries;
  }
}
