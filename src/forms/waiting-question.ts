import { create } from 'zustand';
import { ask, type Notice, notify, type Question } from '../state/notices.ts';

interface WaitingQuestion {
  question: Question;
  /** The input that is being typed in. */
  control: HTMLElement;
  isRefusal?: boolean;
  /** What happens if the field is left first. */
  onLeave: () => void;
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
  waiting?.onLeave();
}

function waitUnderField(waiting: Omit<WaitingQuestion, 'control'>): void {
  const control = document.activeElement;
  if (!(control instanceof HTMLElement) || !control.id) return waiting.onLeave();
  control.addEventListener('blur', insist);
  useWaitingQuestion.setState({ waiting: { ...waiting, control } });
}

/**
 * A dialog would take the keys that are still to come. So the question waits under the field, and
 * becomes a dialog only if the field is left without an answer.
 */
export function askWhileTyping(question: Question): void {
  waitUnderField({ question, onLeave: () => ask(question) });
}

/** The keys still to come may make a refused value a good one. Only leaving the field gives it up. */
export function refuseWhileTyping(notice: Notice, giveUp: () => void): void {
  const { message, action } = notice;
  const choices = action ? [{ label: action.label, run: () => (giveUp(), action.run()) }] : [];
  waitUnderField({
    question: { title: 'Not written', message, choices },
    isRefusal: true,
    onLeave() {
      giveUp();
      notify(notice);
    },
  });
}
