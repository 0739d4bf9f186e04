import type { Diagnostic } from '../../base/finding.ts';
import { minorOf, VERSIONS } from '../../base/versions.ts';
import { quoted } from '../../base/wording.ts';
import { shapeAt } from '../../schema/shape.ts';
import type { KindId } from '../../schema/table.ts';
import { schemaOf } from '../../schema/versions/schemas.ts';

/** Where a field or kind that this version lacks is no slip but another version's, says which. */
export function noteOtherVersion(
  diagnostic: Diagnostic,
  { apiVersion, kind }: KindId,
  version: string,
): Diagnostic {
  const isField = diagnostic.reason === 'UnknownField';
  const having = VERSIONS.filter((other) =>
    shapeAt(schemaOf(other).kind(apiVersion, kind)?.shape, isField ? diagnostic.path : []),
  );
  const [first, last] = [having[0], having.at(-1)];
  if (!first || !last) return diagnostic;

  const subject = isField ? quoted(String(diagnostic.path.at(-1))) : `${kind} in ${apiVersion}`;
  const history =
    minorOf(first) > minorOf(version)
      ? `was added in Kubernetes ${first}`
      : `was removed after Kubernetes ${last}`;
  const message = `${subject} ${history}, so ${version} does not know it. Remove it, or choose another version.`;
  const fixes = diagnostic.fixes?.filter((fix) => fix.intents?.[0]?.op === 'remove');
  return { ...diagnostic, message, fixes };
}
