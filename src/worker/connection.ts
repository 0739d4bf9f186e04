import { wrap, type Remote } from 'comlink';
import { sum } from '../core/base/collections.ts';
import { diffWorkspace, type Patch } from '../persist/patch.ts';
import { EMPTY_WORKSPACE, type Workspace } from '../persist/workspace.ts';
import type { Service } from './service.ts';
import { spawnWorker } from './spawn.ts';

/** A worker is taken for stuck after this long, and a little more for each character it holds. */
const PATIENCE_MS = 15_000;
const PATIENCE_MS_PER_CHARACTER = 0.002;

/** The worker crashed or hung, and has been ended. */
export class WorkerLost extends Error {}

type Request<T> = (service: Remote<Service>, patch: Patch | undefined) => Promise<T>;

/** The page's side of one worker. It takes one request at a time, and is of no use once lost. */
export class Connection {
  readonly #worker = spawnWorker();
  readonly #service = wrap<Service>(this.#worker);
  #sent = EMPTY_WORKSPACE;
  #loss: WorkerLost | undefined;
  #reject: ((error: WorkerLost) => void) | undefined;

  constructor(onRender?: (target: string) => void) {
    this.#worker.addEventListener('message', ({ data }) => {
      if (typeof data === 'string') onRender?.(data);
    });
    this.#worker.addEventListener('error', () => this.#lose('The checker stopped unexpectedly.'));
  }

  #lose(why: string): void {
    this.#worker.terminate();
    this.#loss = new WorkerLost(why);
    this.#reject?.(this.#loss);
  }

  /** Hands `request` the patch that brings the worker's copy up to `workspace`. */
  send<T>(workspace: Workspace, request: Request<T>): Promise<T> {
    if (this.#loss) return Promise.reject(this.#loss);
    const patch = workspace === this.#sent ? undefined : diffWorkspace(this.#sent, workspace);
    this.#sent = workspace;
    const size = sum(workspace.files, (file) => file.text.length);
    const watchdog = setTimeout(
      () => this.#lose('The checker took too long.'),
      PATIENCE_MS + size * PATIENCE_MS_PER_CHARACTER,
    );
    return new Promise<T>((resolve, reject) => {
      this.#reject = reject;
      request(this.#service, patch).then(resolve, reject);
    }).finally(() => clearTimeout(watchdog));
  }
}
