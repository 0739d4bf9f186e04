import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { parseDocument } from 'yaml';
import { ApiServer } from './api-server.ts';
import {
  answerCodec,
  type Case,
  caseFile,
  caseFileNames,
  DEFAULTS_FILE,
  manifestsOf,
  readCases,
} from './cases.ts';
import { openControlPlane } from './control-plane.ts';
import type { Verdict } from './verdict.ts';

async function ask(server: ApiServer, item: Case): Promise<Verdict> {
  const { manifest, previous } = manifestsOf(item);
  if (!previous) return server.dryCreate(manifest);
  const live = await server.store(previous, item.apply ? 'apply' : 'create');
  if (!live) {
    const { messages, refusal } = await server.dryCreate(previous);
    throw new Error(`The server refuses the previous object: ${refusal ?? messages?.join('; ')}`);
  }
  const verdict = item.apply ? server.dryApply(manifest) : await server.dryReplace(manifest, live);
  await server.remove(previous);
  return verdict;
}

type ServerFor = (item: Case) => Promise<ApiServer>;

async function recordFile(file: string, serverFor: ServerFor): Promise<void> {
  const source = fs.readFileSync(caseFile(file), 'utf8');
  const document = parseDocument(source, { intAsBigInt: true });
  const codec = answerCodec(file);
  for (const [name, item] of Object.entries(readCases(file))) {
    try {
      const verdict = await ask(await serverFor(item), item);
      const answer = document.createNode(codec.toAnswer(item, verdict));
      document.setIn([name, 'answer'], answer);
    } catch (error) {
      console.error(`${file}: ${name}: ${String(error)}`);
      process.exitCode = 1;
    }
  }
  const style = { lineWidth: 0, singleQuote: true, flowCollectionPadding: false };
  fs.writeFileSync(caseFile(file), document.toString(style));
}

/** Fills in each case's `answer` from a real server: in the files named, or in all. */
export async function record(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { kubeconfig: { type: 'string' } },
  });
  const servers = new Map<string, ApiServer>();
  const serverFor: ServerFor = async ({ version, gates }) => {
    const key = JSON.stringify([version, gates]);
    const given = version || gates ? undefined : values.kubeconfig;
    const server =
      servers.get(key) ?? (await ApiServer.open(await openControlPlane({ version, gates }, given)));
    servers.set(key, server);
    return server;
  };
  const all = new Set([DEFAULTS_FILE, ...caseFileNames()]);
  for (const file of positionals.length > 0 ? positionals : all) await recordFile(file, serverFor);
  for (const server of servers.values()) server.close();
}
