import { TriangleAlert } from 'lucide-react';
import { Fragment, useState } from 'react';
import { count } from '../../core/base/wording.ts';
import { Group, Note } from '../../forms/controls/layout.tsx';
import { useQuery } from '../../state/query.ts';
import { reveal } from '../../state/reveal.ts';
import { useSelectedId } from '../../state/store.ts';
import { Callout } from '../../ui/feedback/Callout.tsx';
import type { RbacPlace } from '../../worker/permissions.ts';
import type { QueryOutput } from '../../worker/queries.ts';
import styles from './Permissions.module.css';

type Row = NonNullable<QueryOutput<'permissions'>>['scopes'][number][1][number];

function PlaceLink({ place: { title, id, path } }: { place: RbacPlace }) {
  if (!id) return `the built-in ${title}`;
  const show = () => reveal({ id, path, focus: 'editor' }, 'form');
  return (
    <button type="button" className={styles.link} onClick={show}>
      {title}
    </button>
  );
}

/** A long name wraps before its group or its subresource. */
function Breakable({ name }: { name: string }) {
  return name.split(/(?=[./])/).map((part, index) => (
    <Fragment key={index}>
      {part}
      <wbr />
    </Fragment>
  ));
}

function ResourceRow({ row: { resource, names, verbs } }: { row: Row }) {
  const [asked, setAsked] = useState<string>();
  const shown = verbs.find(({ verb }) => verb === asked);
  return (
    <>
      <tr>
        <th scope="row">
          {resource === '*.*' ? 'Every resource' : <Breakable name={resource} />}
          {names.length > 0 && <small> named {names.join(', ')}</small>}
        </th>
        <td>
          {verbs.map(({ verb, takeover }) => (
            <button
              key={verb}
              type="button"
              className={styles.verb}
              data-tone={takeover && 'error'}
              title={takeover ?? 'Show where it comes from'}
              aria-expanded={verb === asked}
              onClick={() => setAsked(verb === asked ? undefined : verb)}
            >
              {takeover && <TriangleAlert size={12} aria-label="Takeover:" />}
              {verb === '*' ? 'any verb' : verb}
            </button>
          ))}
        </td>
      </tr>
      {shown && (
        <tr className={styles.origin}>
          <td colSpan={2}>
            {shown.takeover && `${shown.takeover}. `}
            From <PlaceLink place={shown.binding} />, by rule {Number(shown.rule.path[1]) + 1} of{' '}
            <PlaceLink place={shown.rule} />
            {shown.aggregatedBy && `, which ${shown.aggregatedBy} aggregates`}.
          </td>
        </tr>
      )}
    </>
  );
}

export function PermissionsPanel() {
  const id = useSelectedId();
  const { data, error } = useQuery('permissions', id);
  if (error) return <Note>{error}</Note>;
  if (!data || data.id !== id) return null;
  const { scopes, unresolved, rejected } = data;
  const cells = scopes.flatMap(([, rows]) => rows).flatMap(({ verbs }) => verbs);
  const takeovers = [...new Set(cells.flatMap(({ takeover }) => takeover ?? []))];
  return (
    <Fragment key={id}>
      {takeovers.length > 0 && (
        <Callout tone="warning">
          Whoever has this account’s token could take over the cluster. {takeovers.join('. ')}.
        </Callout>
      )}
      {scopes.map(([namespace, rows]) => (
        <Group key={namespace} label={namespace ? `In ${namespace}` : 'In the whole cluster'}>
          <table className={styles.rights} aria-label="Resources and verbs">
            <tbody>
              {rows.map((row) => (
                <ResourceRow key={[row.resource, ...row.names].join()} row={row} />
              ))}
            </tbody>
          </table>
        </Group>
      ))}
      {unresolved.map(({ binding, role }) => (
        <Callout key={binding.id ?? binding.title} tone="unchecked">
          <PlaceLink place={binding} /> gives it {role}, which is not here.
        </Callout>
      ))}
      <Note>
        {scopes.length + unresolved.length === 0 && 'No binding here gives it anything. '}
        {rejected > 0 &&
          `Left out: ${count(rejected, 'rejected role or binding', 'rejected roles or bindings')}. `}
        Like every account, it may also list the APIs and review its own access.
      </Note>
    </Fragment>
  );
}
