import { create } from 'zustand';
import { messageOf } from '../core/base/errors.ts';

export interface Notice {
  message: string;
  tone?: 'error' | 'warning' | 'success';
  /** Waits to be dismissed, as errors and warnings always do. */
  stays?: boolean;
  action?: { label: string; run: () => void };
  /** The user has closed it without taking the action. */
  onDecline?: () => void;
}

const MOST_NOTICES = 3;

export const useNotices = create<readonly Notice[]>(() => []);

/** Shows a toast. Errors and warnings stay until they are dismissed. */
export function notify(notice: Notice): void {
  const others = useNotices.getState().filter(({ message }) => message !== notice.message);
  useNotices.setState([...others, notice].slice(-MOST_NOTICES), true);
}

export function dismiss(notice: Notice): void {
  useNotices.setState((notices) => notices.filter((other) => other !== notice), true);
}

export function notifyError(error: unknown): void {
  notify({ tone: 'error', message: messageOf(error) });
}

export interface Question {
  title: string;
  message: string;
  /** Listed below the message. */
  items?: readonly string[];
  /** The main one last. Closing the dialog chooses none. */
  choices: readonly { label: string; danger?: boolean; run: () => void }[];
}

export const useQuestion = create<{ question?: Question }>(() => ({}));

export function ask(question: Question | undefined): void {
  useQuestion.setState({ question });
}
