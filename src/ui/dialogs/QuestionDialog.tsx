import type { Question } from '../../state/notices.ts';
import { Button } from '../controls/Button.tsx';
import styles from './Dialog.module.css';
import { Dialog } from './Dialog.tsx';

interface QuestionDialogProps {
  question: Question;
  onClose: () => void;
}

export default function QuestionDialog({ question, onClose }: QuestionDialogProps) {
  const buttons = question.choices.map(({ label, danger, run }, index, all) => (
    <Button
      key={label}
      variant={danger ? 'danger' : index === all.length - 1 ? 'primary' : 'default'}
      onClick={() => {
        onClose();
        run();
      }}
    >
      {label}
    </Button>
  ));
  return (
    <Dialog
      size="small"
      title={question.title}
      description={question.message}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          {buttons}
        </>
      }
    >
      {question.items && (
        <ul className={styles.items}>
          {question.items.map((item) => (
            <li key={item}>{item}</li>
          ))}
        </ul>
      )}
    </Dialog>
  );
}
