import { write, type Revision, type Save, type Stored } from './database.ts';
import { FORMAT, savedSelection } from './format.ts';
import { wayBack } from './original.ts';
import type { Snapshot } from './workspace.ts';

/** `crypto.randomUUID` is missing on a plain http host. */
export const randomId = () => crypto.getRandomValues(new BigUint64Array(1)).join('');

export const nameOfCopy = (name: string) => `${name} (copy)`;

export const wayBackIn = ({ workspace: { files }, original }: Snapshot) =>
  wayBack(files, original?.files ?? files);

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

  prepare(snapshot: Snapshot): Save {
    const { name, workspace, selection, formerNames, original } = snapshot;
    const { files, settings } = workspace;
    const { files: originals = [], ...provenance } = original ?? {};
    const encodings = originals.flatMap((file) =>
      file.encoding ? [[file.name, file.encoding]] : [],
    );
    const { earlier, added } = wayBackIn(snapshot);
    const savedEarlier = new Set(this.stored && wayBackIn(this.stored.snapshot).earlier);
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
        original: original && {
          ...provenance,
          earlier: earlier.map((file) => file.name),
          added,
          encodings,
        },
      },
      base: this.stored?.revision,
      changed: files.filter((file) => !savedFiles.has(file)),
      earlier: earlier.filter((file) => !savedEarlier.has(file)),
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
