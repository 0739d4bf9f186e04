import { someOf } from '../core/base/wording.ts';
import { LEFT_OUT, lacksValues } from '../core/secrets/left-out.ts';
import type { Workspace } from '../persist/workspace.ts';
import { notify } from './notices.ts';

/** Tells whoever opens a link, or the file that stands for one, that it is not all there. */
export function noteLeftOut({ files, settings }: Workspace): void {
  const places = files.filter(({ text }) => lacksValues(text)).map(({ name }) => name);
  if (lacksValues(JSON.stringify(settings))) places.push('the settings');
  if (places.length === 0) return;
  const message = `The sender left Secret values or credentials out of ${someOf(places)}. Each reads ${LEFT_OUT}, and is unchecked until you fill it in.`;
  notify({ message, stays: true });
}
