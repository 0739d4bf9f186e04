import fs from 'node:fs';
import { expect, test } from 'vitest';
import { markdownTable } from './usage.ts';

const MANUAL = 'docs/command-line.md';
const TABLE = /^\| Option \| Meaning \| For \|(\n\|.*)*/m;

// `npx vitest run src/cli/usage -u` writes the table.
test('the manual has the options as the program does', async () => {
  const manual = fs.readFileSync(MANUAL, 'utf8');
  expect(manual).toMatch(TABLE);
  await expect(manual.replace(TABLE, markdownTable)).toMatchFileSnapshot(`../../${MANUAL}`);
});
