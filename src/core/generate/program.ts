const NAME = String.raw`(?:k|oc|(?:\S*[/.])?kubectl(?:\.exe)?)`;
const PROGRAM = new RegExp(`^${NAME}$`);

export const isKubectl = (word: string) => PROGRAM.test(word);

/** A prompt, a variable, or a program that runs another, with its flags. */
const LEAD = String.raw`(?:[^\s=-][^\s=]*[$%>❯]|[$%>❯]|\w+=\S*|sudo|env|time|microk8s|k[03]s|-\S+)`;
const FLAG = String.raw`-\S+ (?:[^\s-]\S* )?`;
const COMMAND = new RegExp(`^(?:${LEAD} )*${NAME} (?:${FLAG})*(?:run|create) `);
const LONGEST_START = 2000;

/** Whether a text starts as `kubectl run` or `kubectl create` does. `parseCommand` reads the rest. */
export function startsAsCommand(text: string): boolean {
  const start = text.slice(0, LONGEST_START).replace(/^\s*#.*\n/gm, '');
  return COMMAND.test(start.replace(/(?:\s|\\\r?\n)+/g, ' ').trimStart());
}
