import { CircleHelp, CircleSlash, Clock, Equal, RefreshCw, Replace } from 'lucide-react';
import type { UpdateDescription } from '../../core/update/describe.ts';
import type { ObjectId } from '../../core/render/object.ts';
import { useQuery } from '../../state/query.ts';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { ChangeList } from './ChangeList.tsx';
import styles from './Changes.module.css';

const ROLLOUT_ICONS = {
  yes: RefreshCw,
  'in place': Replace,
  later: Clock,
  no: CircleSlash,
  unknown: CircleHelp,
};

function Refusal({ changes }: UpdateDescription) {
  const [first, ...others] = changes.filter(({ frozen }) => frozen);
  if (!first)
    return <Callout tone="error">The server would refuse this update. See Problems.</Callout>;
  return (
    <Callout tone="error">
      The server would refuse this update: <strong>{first.trail.join(' › ')}</strong>
      {others.length > 0 && ` and ${others.length} more`} cannot change.
    </Callout>
  );
}

function Summary(update: UpdateDescription) {
  const { changes, isRejected, isBaselineRejected, rollout, keepsOmitted, mode } = update;
  const Icon = rollout && ROLLOUT_ICONS[rollout.restart];
  return (
    <div className={styles.summary}>
      {isBaselineRejected && (
        <Callout tone="warning">
          The baseline itself would be rejected, so no cluster could hold it.
        </Callout>
      )}
      {isRejected && <Refusal {...update} />}
      {Icon && changes.length > 0 && (
        <p className={styles.rollout}>
          <Icon aria-hidden />
          <span>
            <strong>
              {isRejected ? `Once accepted: ${rollout.title.toLowerCase()}` : rollout.title}.
            </strong>{' '}
            {rollout.detail}
          </span>
        </p>
      )}
      {keepsOmitted && (
        <Callout tone="advice">
          {mode === 'server-side'
            ? 'The baseline has fields that this manifest leaves out, and does not say who owns them. To see which of them go, get it again with --show-managed-fields.'
            : 'The baseline has fields that this manifest leaves out, and they stay: it was not made by kubectl apply. To remove one, set it to null or use replace.'}
        </Callout>
      )}
    </div>
  );
}

/** What updating the selected object's baseline would do. */
export function Outcome({ object }: { object: ObjectId }) {
  const { data, error } = useQuery('changes', object);
  if (error)
    return (
      <EmptyState icon={CircleHelp} title="Not compared">
        {error}
      </EmptyState>
    );
  if (!data || data.id !== object) return null;
  if (!data.update) {
    return (
      <EmptyState icon={CircleHelp} title="Not compared">
        This object cannot be checked as an update. Problems says why.
      </EmptyState>
    );
  }
  const { changes, isRejected } = data.update;
  return (
    <>
      <Summary {...data.update} />
      {changes.length > 0 ? (
        <ChangeList changes={changes} object={object} />
      ) : (
        <EmptyState icon={Equal} title="No changes">
          {isRejected
            ? 'It is the same as its baseline.'
            : 'The cluster would store the same object.'}
        </EmptyState>
      )}
    </>
  );
}
