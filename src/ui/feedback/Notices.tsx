import { X } from 'lucide-react';
import { useEffect } from 'react';
import { ask, dismiss, useNotices, useQuestion, type Notice } from '../../state/notices.ts';
import { Boundary } from './Boundary.tsx';
import { Button, IconButton } from '../controls/Button.tsx';
import { lazyDialog } from '../lazy.tsx';
import styles from './Notices.module.css';
import { SourceIcon } from './SourceIcon.tsx';

const QuestionDialog = lazyDialog(() => import('../dialogs/QuestionDialog.tsx'));

const TOAST_MS = 6000;

/** Shows what was passed to `notify` and `ask`. */
export function Notices() {
  const notices = useNotices();
  const { question } = useQuestion();
  return (
    <>
      <div className={styles.toasts} aria-live="polite">
        {notices.map((notice) => (
          <Toast key={notice.message} notice={notice} />
        ))}
      </div>
      <Boundary>
        {question && <QuestionDialog question={question} onClose={() => ask(undefined)} />}
      </Boundary>
    </>
  );
}

function Toast({ notice }: { notice: Notice }) {
  const { message, tone, action } = notice;
  const stays = notice.stays || tone === 'error' || tone === 'warning';
  useEffect(() => {
    const timer = stays ? undefined : setTimeout(dismiss, TOAST_MS, notice);
    return () => clearTimeout(timer);
  }, [notice, stays]);

  return (
    <div className={styles.toast} role={stays ? 'alert' : undefined}>
      {tone && (
        <span aria-hidden>
          <SourceIcon source={tone} />
        </span>
      )}
      <p>{message}</p>
      {action && (
        <Button
          size="small"
          onClick={() => {
            dismiss(notice);
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <IconButton
        icon={X}
        size="small"
        label="Dismiss"
        onClick={() => {
          dismiss(notice);
          notice.onDecline?.();
        }}
      />
    </div>
  );
}
