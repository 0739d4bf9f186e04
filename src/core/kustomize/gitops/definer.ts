import type { ObjectAddress, Target } from '../../render/renderer.ts';
import type { Session } from '../build/session.ts';
import type { Stock } from '../build/stock.ts';
import { identify } from '../build/identity.ts';
import type { Traced } from '../trace/traced.ts';

/** Builds the target that renders an object. */
export type BuildOuter = (target: Target) => { stock: Stock };

/** An object of a plain file or of another target, as the cluster receives it. */
export function objectAt(
  address: ObjectAddress,
  session: Session,
  stock: Stock,
  buildOuter: BuildOuter,
): Traced | undefined {
  const { file, kind, name, namespace, within } = address;
  const isMeant = ({ value }: Traced) => {
    const id = identify(value);
    return id.kind === kind && id.name === name && id.scope === (namespace || 'default');
  };
  if (within) {
    const outer = buildOuter(within).stock;
    stock.outerInputs.include(outer.inputs);
    stock.outerInputs.include(outer.outerInputs);
    return outer.resources.find(({ body, home }) => home.document.file === file && isMeant(body))
      ?.body;
  }
  const source = stock.outerInputs.watch(session.tree).read(file);
  return (
    source &&
    session.memory.reader
      .manifests(source, kind, '/')
      .map(({ body }) => body)
      .find(isMeant)
  );
}
