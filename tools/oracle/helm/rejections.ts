import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { mapOf } from '../../../src/core/base/json.ts';
import { type AnalyzedDocument, createAnalyzer } from '../../../src/core/index.ts';
import { fileOf } from '../../../src/core/render/file-bytes.ts';
import { ApiServer } from '../api-server.ts';
import { openControlPlane } from '../control-plane.ts';
import { isAccepted } from '../verdict.ts';
import { chartsUnder } from './charts-on-disk.ts';

/** With the chart's own values, and with each file in its `ci/`. */
async function objectsOf(folder: string): Promise<AnalyzedDocument[]> {
  const names = fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => path.join(folder, name));
  const files = names
    .filter((name) => fs.statSync(name).isFile())
    .map((name) => fileOf(name, fs.readFileSync(name)));
  const variants = names.filter((name) => /^ci\/[^/]*\.ya?ml$/.test(path.relative(folder, name)));
  const targets = variants.map(
    (name) => ({ id: name, renderer: 'helm', folder, values: [name] }) as const,
  );
  return (await createAnalyzer().analyze(files, { targets })).documents;
}

/** Sends the real server each object of some charts that we reject. */
export async function helmRejections(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { kubeconfig: { type: 'string' } },
  });
  const server = await ApiServer.open(await openControlPlane({}, values.kubeconfig));
  let [objects, rejected, confirmed] = [0, 0, 0];
  for (const folder of positionals.flatMap(chartsUnder)) {
    const documents = await objectsOf(folder);
    objects += documents.length;
    for (const { verdict, written = {}, target, kind, name, errors } of documents) {
      if (verdict !== 'rejected') continue;
      const manifest = {
        ...written,
        metadata: { ...mapOf(written.metadata), namespace: undefined },
      };
      // It throws for a kind that the server lacks, which is a refusal too.
      const isRefused = await server.applyAs(manifest, 'helm', { dryRun: true }).then(
        (answer) => !isAccepted(answer),
        (error) => String(error).includes('The server has no'),
      );
      rejected++;
      if (isRefused) confirmed++;
      console.log(
        `${isRefused ? 'Confirmed' : 'ACCEPTED'}: ${target}: ${kind} ${name}: ${errors.map(({ field, reason }) => `${field} ${reason}`).join(', ')}`,
      );
    }
  }
  server.close();
  console.log(
    `We reject ${rejected} of ${objects} objects, and the server rejects ${confirmed} of those.`,
  );
  if (confirmed < rejected) process.exitCode = 1;
}
