import { create } from 'zustand';
import { ask, type Question } from '../state/notices.ts';

interface WaitingQuestion {
  question: Question;
  /** The input that is being typed in. */
  control: HTMLElement;
}

export const useWaitingQuestion = create<{ waiting?: WaitingQuestion }>(() => ({}));

export function withdrawQuestion(): void {
  const { waiting } = useWaitingQuestion.getState();
  if (!waiting) return;
  waiting.control.removeEventListener('blur', insist);
  useWaitingQuestion.setState({ waiting: undefined });
}

function insist(): void {
  const { waiting } = useWaitingQuestion.getState();
  withdrawQuestion();
  ask(waiting?.question);
}

/**
 * A dialog would take the keys that are still to come. So the question waits under the field, and
 * becomes a dialog only if the field is left without an answer.
 */
export function askWhileTyping(question: Question): void {
  const control = document.activeElement;
  if (!(control instanceof HTMLElement) || !control.id) return ask(question);
  control.addEventListener('blur', insist);
  useWaitingQuestion.setState({ waiting: { question, control } });
}
