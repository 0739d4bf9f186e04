import fs from 'node:fs';
import { expect, test } from 'vitest';
import { COMMANDS } from './flags.ts';
import { markdownTable } from './usage.ts';

const MANUAL = 'docs/command-line.md';

// `npx vitest run src/cli/usage -u` writes the tables.
test("the manual has each command's options as the program does", async () => {
  let manual = fs.readFileSync(MANUAL, 'utf8');
  for (const { call, flags } of COMMANDS.filter((command) => command.flags)) {
    const mark = `<!-- options of ${call.split(' ')[0]} -->`;
    expect(manual).toContain(mark);
    const table = new RegExp(`${mark}\\n+(\\|.*\\n)*`);
    manual = manual.replace(table, () => `${mark}\n\n${markdownTable(flags)}\n`);
  }
  await expect(manual).toMatchFileSnapshot(`../../${MANUAL}`);
});
