import { write, type Revision, type Save, type Stored } from './database.ts';
import { FORMAT, savedSelection } from './format.ts';
import type { Snapshot } from './workspace.ts';

/** `crypto.randomUUID` is missing on a plain http host. */
const randomId = () => crypto.getRandomValues(new BigUint64Array(1)).join('');

export const nameOfCopy = (name: string) => `${name} (copy)`;

/** One tab's hold on one saved workspace. */
export class Writer {
  readonly id: string;
  readonly token = randomId();
  /** What the database is known to hold. */
  stored: Stored | undefined;
  #count = 0;

  constructor(stored?: Stored) {
    this.id = stored?.id ?? randomId();
    this.stored = stored;
  }

  prepare({ name, workspace: { files, settings }, selection, formerNames }: Snapshot): Save {
    const revision: Revision = { writer: this.token, count: ++this.#count };
    const fileNames = files.map((file) => file.name);
    const saved = this.stored?.snapshot.workspace;
    const savedFiles = new Set(saved?.files);
    return {
      header: {
        manifestDesigner: FORMAT,
        id: this.id,
        revision,
        savedAt: Date.now(),
        name,
        fileNames,
        formerNames,
        selection: savedSelection(selection),
      },
      base: this.stored?.revision,
      changed: files.filter((file) => !savedFiles.has(file)),
      settings: settings === saved?.settings ? undefined : settings,
    };
  }

  /** False if another tab got there first. */
  async save(snapshot: Snapshot): Promise<boolean> {
    const save = this.prepare(snapshot);
    const isSaved = await write(save);
    if (isSaved) this.stored = { id: this.id, revision: save.header.revision, snapshot };
    return isSaved;
  }
}
