// The rows of an object's "Uses" and "Used by".
import { groupBy } from '../base/collections.ts';
import { formatPath } from '../base/path.ts';
import type { Member } from '../references/member.ts';
import { isSubject } from '../references/reference.ts';
import type { ObjectId } from '../render/object.ts';
import { type End, isAbsent, isMade, type Link, linksFrom, linksTo } from './links.ts';
import { isEvident, type Note, noteOn, type Reviewed } from './notes.ts';

export interface UseRow extends Pick<End, 'kind' | 'name'> {
  /** Absent for what is not among the target's objects. */
  id?: ObjectId;
  /** Only where it is another than the object's own. */
  namespace?: string;
  /** One for each field that links the two. */
  fields: Note[];
}

function wordsFor({ call, reference, path }: Link): string {
  if (call) return `calls${call.mention.name && ` through ${call.mention.name}`}`;
  if (isMade(reference)) return 'makes it';
  if (reference && isSubject(reference)) return 'selects';
  const inPod = path.lastIndexOf('spec');
  return formatPath(path.slice(inPod + 1));
}

export function usesAndUsers(member: Member, reviewed: Reviewed) {
  function rowsOf(links: Link[], otherEnd: (link: Link) => End): UseRow[] {
    const noted = links
      .map((link) => ({ link, end: otherEnd(link), note: noteOn(link, reviewed, member) }))
      .filter(({ link, end, note }) => {
        const isHome = isAbsent(end) && end.kind === 'Namespace' && link.path[0] === 'metadata';
        return isEvident(link, note) && (note.fault || !isHome);
      });
    return [...groupBy(noted, ({ end }) => end.key).values()].flatMap((all) => {
      const end = all[0]?.end;
      if (!end) return [];
      return {
        kind: end.kind,
        name: end.name,
        id: isAbsent(end) ? undefined : reviewed.idOf(end),
        namespace: end.namespace === member.namespace ? undefined : end.namespace,
        fields: all.map(({ link, note }) => ({
          ...note,
          field: { ...note.field, label: wordsFor(link) },
        })),
      };
    });
  }
  return {
    uses: rowsOf(linksFrom(member, reviewed.index), ({ to }) => to),
    usedBy: rowsOf(linksTo(member, reviewed.index), ({ from }) => from),
  };
}
