import { ask, type Question } from '../state/notices.ts';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';

export default function QuestionDialog({ question }: { question: Question }) {
  const close = () => ask(undefined);
  const buttons = question.choices.map(({ label, danger, run }, index, all) => (
    <Button
      key={label}
      variant={danger ? 'danger' : index === all.length - 1 ? 'primary' : 'default'}
      onClick={() => {
        close();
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
      onClose={close}
      actions={
        <>
          <Button variant="ghost" onClick={close}>
            Cancel
          </Button>
          {buttons}
        </>
      }
    />
  );
}
