import { useHeldText } from '../state/autosave.ts';
import { Button } from '../ui/controls/Button.tsx';
import styles from './forms.module.css';
import { useWaitingQuestion, withdrawQuestion } from './waiting-question.ts';

/** The question, if any, on which the text in one control waits. */
export function WaitingQuestion({ controlId }: { controlId: string }) {
  const { question, isRefusal } =
    useWaitingQuestion(({ waiting }) =>
      waiting?.control.id === controlId ? waiting : undefined,
    ) ?? {};
  useHeldText(question !== undefined);
  if (!question) return null;
  return (
    <div
      role="alert"
      aria-label={question.title}
      className={styles.question}
      data-tone={isRefusal && 'warning'}
    >
      <span>{question.message}</span>
      {question.choices.map(({ label, run }) => (
        <Button
          key={label}
          size="small"
          // The keyboard stays in the field. Tab leaves it, and so brings up the dialog.
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => {
            withdrawQuestion();
            run();
          }}
        >
          {label}
        </Button>
      ))}
    </div>
  );
}
