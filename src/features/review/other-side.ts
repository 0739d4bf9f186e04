import type { WayBack } from '../../persist/original.ts';

export const hasEdits = (back: WayBack | undefined) =>
  back !== undefined && back.earlier.length + back.added.length > 0;
