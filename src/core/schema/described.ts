// The types that decoding gives, worked out from a table's notation, so that a plugin states its fields once.
import type { Json } from '../base/json.ts';
import type * as api from './generated/types.ts';

interface Known {
  any: Json;
  boolean: boolean;
  int32: number;
  int64: number | bigint;
  intOrString: number | string;
  quantity: string;
  string: string;
  time: string;
  microTime: string;
  Affinity: api.Affinity;
  LabelSelector: api.LabelSelector;
  LocalObjectReference: api.LocalObjectReference;
  NodeSelectorTerm: api.NodeSelectorTerm;
  ObjectFieldSelector: api.ObjectFieldSelector;
  ObjectMeta: api.ObjectMeta;
  PersistentVolumeClaim: api.PersistentVolumeClaim;
  PodTemplateSpec: api.PodTemplateSpec;
  Toleration: api.Toleration;
  TopologySpreadConstraint: api.TopologySpreadConstraint;
  Volume: api.Volume;
}

type Always = `${string} always${string}`;

type Struct<Types, Fields, Given> = {
  -readonly [Key in keyof Fields as Fields[Key] extends Always ? Key : never]: Described<
    Types,
    Fields[Key],
    Given
  >;
} & {
  -readonly [Key in keyof Fields as Fields[Key] extends Always ? never : Key]?: Described<
    Types,
    Fields[Key],
    Given
  >;
};

/** What `Notation` stands for among a table's `Types`, written `as const`. `Given` has further or other types by name. */
// oxfmt-ignore
export type Described<Types, Notation, Given = object> =
  Notation extends `[]${infer Item}` ? Described<Types, Item, Given>[] :
  Notation extends `{}${infer Value}` ? Record<string, Described<Types, Value, Given>> :
  Notation extends `string(${string}` ? string :
  Notation extends `${infer Name} ${string}` ? Described<Types, Name, Given> :
  Notation extends keyof (Known & Given) ? (Known & Given)[Notation] :
  Notation extends keyof Types ? Struct<Types, Types[Notation], Given> :
  Json;
