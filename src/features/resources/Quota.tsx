import { count, listOf } from '../../core/base/wording.ts';
import { Group, Note } from '../../forms/controls/layout.tsx';
import { useQuery } from '../../state/query.ts';
import { revealAuthor } from '../../state/reveal.ts';
import { useSelectedId } from '../../state/store.ts';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { Meter } from '../../ui/feedback/Meter.tsx';
import styles from './Quota.module.css';

export function QuotaPanel() {
  const { data: quotas, error } = useQuery('quotaUsage', useSelectedId());
  if (error) return <Note>{error}</Note>;
  if (quotas?.length === 0) return <Note>No valid ResourceQuota here limits this namespace.</Note>;
  return quotas?.map(({ name, scopes, rows, refused }) => (
    <Group key={name} label={`ResourceQuota ${name}`}>
      {scopes.length > 0 && <Note>Counts only by the scope {listOf(scopes, 'and')}.</Note>}
      <table className={styles.usage} aria-label="Used">
        <tbody>
          {rows.map(({ resource, used, hard, share, by }) => (
            <tr key={resource}>
              <th scope="row">
                <button
                  type="button"
                  title="Show its line"
                  onClick={() => revealAuthor(by, 'form')}
                >
                  {resource}
                </button>
              </th>
              <td aria-hidden>
                <Meter share={share} />
              </td>
              <td>
                {used} of {hard}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {refused > 0 && (
        <Callout tone="error">
          {count(refused, 'object')} would not fit. What is refused is not counted here.
        </Callout>
      )}
    </Group>
  ));
}
