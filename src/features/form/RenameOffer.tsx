import { X } from 'lucide-react';
import { UPDATE_TITLE } from '../../core/advice/rule.ts';
import { someOf } from '../../core/base/wording.ts';
import {
  allReports,
  type Findings,
  forgetFormerNames,
  refreshAnalysis,
  titleOf,
  useAnalysis,
} from '../../state/analysis.ts';
import { transact } from '../../state/edit.ts';
import { notify, notifyError } from '../../state/notices.ts';
import { currentTarget, undoIfLatest, useWorkspace } from '../../state/store.ts';
import { Button, IconButton } from '../../ui/controls/Button.tsx';
import { Callout } from '../../ui/feedback/Callout.tsx';

/** The objects of a target whose broken references can be updated. */
function usersIn({ reports }: Findings, target: string) {
  return allReports(reports).flatMap((report) => {
    const fixes = report.problems.flatMap((problem) => problem.fixes ?? []);
    const intents = fixes.flatMap((fix) => (fix.title === UPDATE_TITLE && fix.intents) || []);
    if (report.target !== target || intents.length === 0) return [];
    return { id: report.id, title: titleOf(report), intents };
  });
}

const named = (users: readonly { title: string }[]) => someOf(users.map(({ title }) => title));

async function update(): Promise<void> {
  await refreshAnalysis();
  const analysis = useAnalysis.getState();
  if (analysis.workspace !== useWorkspace.getState().workspace) return;
  const users = usersIn(analysis, currentTarget());
  if (users.length === 0 || !transact((transaction) => transaction.editAll(users))) return;
  const action = { label: 'Undo', run: undoIfLatest() };
  notify({ tone: 'success', message: `Updated ${named(users)}.`, action });
}

/** Offers to make the fixes of all broken references at once. */
export default function RenameOffer() {
  const target = useWorkspace(currentTarget);
  const message = useAnalysis((findings) => {
    const users = usersIn(findings, target);
    return users[0] && `${named(users)} still ${users[1] ? 'refer' : 'refers'} to an old name.`;
  });
  const actions = (
    <>
      <Button size="small" variant="primary" onClick={() => void update().catch(notifyError)}>
        Update references
      </Button>
      <IconButton
        size="small"
        icon={X}
        label="Leave references alone"
        onClick={forgetFormerNames}
      />
    </>
  );
  return (
    message && (
      <Callout tone="advice" actions={actions}>
        {message}
      </Callout>
    )
  );
}
