import type { Author } from '../base/author.ts';
import type { Details, Finding } from '../base/finding.ts';
import type { JsonObject } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { type Cursor, HERE } from '../rules/cursor.ts';
import type { AdmissionRequest } from '../rules/plugin.ts';
import type { KubernetesObject } from '../rules/strategy.ts';
import { identityOf } from '../schema/identity.ts';

/** An object of the workspace, as the author of what it has at `path`. */
export function authorOf(object: JsonObject, path: Path, type = 'admission'): Author {
  const { kind, name, namespace } = identityOf(object);
  return { type, label: `${kind} ${name}`, place: { kind, name, namespace, path } };
}

/** One of the server's plugins, as the author of what it adds by itself. */
export const pluginNamed = (name: string): Author => ({
  type: 'admission',
  label: `${name} admission`,
});

/** Reports what an author has to say of a whole object. A workload's template has no kind to mark. */
export function reportOnWhole(
  { owner }: AdmissionRequest,
  at: Cursor<KubernetesObject>,
  { source, reason, message, ...details }: Pick<Finding, 'source' | 'reason' | 'message'> & Details,
): void {
  at.report(source, reason, owner ? HERE : 'kind', message, {
    ...details,
    onKey: owner !== undefined,
  });
}
