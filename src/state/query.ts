import { useEffect, useState } from 'react';
import { messageOf } from '../core/base/errors.ts';
import { clusterRevision } from '../persist/last-used.ts';
import type { Workspace } from '../persist/workspace.ts';
import { Connection, WorkerLost } from '../worker/connection.ts';
import type { QueryInput, QueryName, QueryOutput } from '../worker/queries.ts';
import { useAnalysis } from './analysis.ts';
import { afterInput } from './pacing.ts';
import { withProgress } from './progress.ts';
import { currentTarget, useWorkspace } from './store.ts';

/** What the status bar says while a query takes long. */
const LABELS: Partial<Record<QueryName, string>> = {
  placement: 'Placing pods…',
  placementOutcome: 'Placing pods…',
  placementVerdicts: 'Placing pods…',
  safeFixes: 'Fixing…',
  versionChanges: 'Comparing versions…',
};

let background: Connection | undefined;
let queue: Promise<unknown> = Promise.resolve();

function inTurn<T>(job: () => Promise<T>): Promise<T> {
  const result = queue.then(job);
  queue = result.catch(() => undefined);
  return result;
}

async function run<N extends QueryName>(workspace: Workspace, name: N, input: QueryInput<N>) {
  const connection = (background ??= new Connection());
  try {
    const output = await withProgress(LABELS[name] ?? 'Working…', () =>
      connection.send<unknown>(workspace, (service, patch) =>
        service.query(patch, currentTarget(), name, input, clusterRevision()),
      ),
    );
    await afterInput();
    // Comlink's types forget that the output depends on the name.
    return output as QueryOutput<N>;
  } catch (error) {
    if (error instanceof WorkerLost) background = undefined;
    throw error;
  }
}

/** Asks once, about the workspace as last analysed. */
export function runQuery<N extends QueryName>(name: N, input: QueryInput<N>) {
  return inTurn(() => run(useAnalysis.getState().workspace, name, input));
}

export interface QueryResult<T> {
  /** The latest answer. It stays while the next is on its way. */
  data?: T;
  error?: string;
  pending: boolean;
}

/** Asks again after each delivery of findings. Memoise an `input` that is an object. */
export function useQuery<N extends QueryName>(
  name: N,
  input: QueryInput<N>,
): QueryResult<QueryOutput<N>> {
  const workspace = useAnalysis((state) => state.workspace);
  const cluster = useAnalysis((state) => state.cluster);
  const target = useWorkspace(currentTarget);
  // The second worker would do the same reviews, on a core that the next key needs.
  const isEarly = useAnalysis((state) => !!state.reviewsToCome);
  const [answer, setAnswer] = useState<{
    workspace: Workspace;
    input: QueryInput<N>;
    data?: QueryOutput<N>;
    error?: string;
  }>();

  useEffect(() => {
    if (isEarly) return undefined;
    let wanted = true;
    const ask = () =>
      void inTurn(async () => {
        if (wanted) setAnswer({ workspace, input, data: await run(workspace, name, input) });
      }).catch((error: unknown) => setAnswer({ workspace, input, error: messageOf(error) }));
    ask();
    // The worker may have failed to load its code.
    addEventListener('online', ask);
    return () => {
      wanted = false;
      removeEventListener('online', ask);
    };
  }, [workspace, cluster, target, name, input, isEarly]);

  const pending = answer?.workspace !== workspace || answer.input !== input;
  return { data: answer?.data, error: answer?.error, pending };
}
