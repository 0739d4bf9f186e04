/** Users' text must not steer the terminal, or start a line that a CI runner would obey. */
export function printable(text: string): string {
  return text.replace(
    /\p{Cc}/gu,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

/** A line on standard error. */
export const tell = (line: string) => console.error(printable(line));
