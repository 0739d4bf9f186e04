import type { SchemaTable } from '../schema/table.ts';

/** By type, then by field. */
export type Descriptions = Readonly<Record<string, Readonly<Record<string, string>>>>;

/** The kinds that one project has in one API group. */
export interface CatalogueGroup {
  /** The release that its schemas are those of, such as `Flux 2.8`. */
  release: string;
  name: string;
  /** The versions of each kind, the newest first. */
  versions: Readonly<Record<string, readonly string[]>>;
  loadTable(): Promise<SchemaTable>;
  loadDescriptions(): Promise<Descriptions>;
}
