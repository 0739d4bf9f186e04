import { minorOf } from './versions.ts';

/** The minor versions of Kubernetes 1.x at which a gate changed state. */
interface GateHistory {
  /** The first version that has the gate. Absent: older than any we support. */
  added?: number;
  /** On by default from here. Absent: off in every version we support. */
  on?: number;
  /** From here it can no longer be switched. */
  locked?: number;
}

/** Rules ask about these names, never about version numbers. Keep the list in alphabetical order. */
const GATES = {
  /** No gate upstream: warnings about IPv4 in IPv6 form, and about bits beyond a prefix. */
  AmbiguousAddressWarnings: { added: 33, on: 33, locked: 33 },
  AnyVolumeDataSource: { on: 24, locked: 33 },
  CrossNamespaceVolumeDataSource: {},
  HostnameOverride: { added: 34, on: 35 },
  StrictIPCIDRValidation: { added: 33, on: 36 },
  UserNamespacesPodSecurityStandards: { locked: 35 },
  VolumeAttributesClass: { on: 34, locked: 36 },
} satisfies Record<string, GateHistory>;

export type GateName = keyof typeof GATES;
export type Gates = Readonly<Record<GateName, boolean>>;

export function gatesFor(
  version: string,
  overrides: Readonly<Record<string, boolean>> = {},
): Gates {
  const minor = minorOf(version);
  const states = Object.entries<GateHistory>(GATES).map(([name, history]) => {
    const { added = 0, on = Infinity, locked = Infinity } = history;
    const override = minor >= added && minor < locked ? overrides[name] : undefined;
    return [name, override ?? minor >= on];
  });
  return Object.fromEntries(states) as Gates;
}
