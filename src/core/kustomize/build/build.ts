import { LimitError } from '../../base/limits.ts';
import type { Target } from '../../render/renderer.ts';
import { joinPath } from '../../render/paths.ts';
import { readKustomization, startOf } from '../read/kustomization.ts';
import { listIn } from '../trace/traced.ts';
import { accumulate } from './accumulate.ts';
import { sourceFinding } from './fault.ts';
import { finish } from './finish.ts';
import { Layer } from './layer.ts';
import type { Session } from './session.ts';
import { Stock } from './stock.ts';

/** A target, built. `top` is its own kustomization, unless that could not be read. */
export interface Build {
  stock: Stock;
  top: Layer | undefined;
}

export function build(session: Session, { folder }: Target): Build {
  const stock = new Stock();
  const start = startOf(joinPath(folder, 'kustomization.yaml'));
  let top: Layer | undefined;
  try {
    stock.gather(() => {
      const settings = readKustomization(
        session.memory.reader,
        stock.inputs.watch(session.tree),
        folder,
        start,
      );
      session.tracksTransformers = listIn(settings, 'buildMetadata').some(
        ({ value }) => value === 'transformerAnnotations',
      );
      top = new Layer(session, stock, folder, settings);
      accumulate(top);
      finish(top);
    });
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    stock.resources = [];
    stock.findings.push(
      sourceFinding(top?.settings.by ?? start, error.message, {
        source: 'unchecked',
        reason: 'Limit',
      }),
    );
  }
  return { stock, top };
}
