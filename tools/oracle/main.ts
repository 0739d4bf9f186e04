// Compares the core with the real programs. docs/contributing/parity.md describes the commands.
import process from 'node:process';

type Command = (args: string[]) => Promise<void>;

const COMMANDS: Record<string, () => Promise<Command>> = {
  admission: async () => (await import('./admission/command.ts')).admission,
  custom: async () => (await import('./custom/command.ts')).custom,
  diff: async () => (await import('./diff/command.ts')).diff,
  fuzz: async () => (await import('./fuzz/command.ts')).fuzz,
  helm: async () => (await import('./helm/command.ts')).helm,
  'helm-rejections': async () => (await import('./helm/rejections.ts')).helmRejections,
  'helm-settings': async () => (await import('./helm/settings.ts')).helmSettings,
  kustomize: async () => (await import('./kustomize/command.ts')).kustomize,
  'kustomize-edits': async () => (await import('./kustomize/edits-command.ts')).kustomizeEdits,
  'policy-library': async () => (await import('./policies/library.ts')).policyLibrary,
  permissions: async () => (await import('./permissions/command.ts')).permissions,
  reader: async () => (await import('./reader.ts')).compareReader,
  record: async () => (await import('./record.ts')).record,
  rollouts: async () => (await import('./scheduler/rollouts/command.ts')).rollouts,
  'server-side': async () => (await import('./server-side/command.ts')).serverSide,
  scheduler: async () => (await import('./scheduler/command.ts')).scheduler,
  snapshot: async () => (await import('./snapshot/command.ts')).snapshot,
};

const words = process.argv.slice(2);
const [name = '', ...args] = /^\w/.test(words[0] ?? '') ? words : ['fuzz', ...words];
const load = COMMANDS[name];
if (!load) throw new Error(`Choose one of: ${Object.keys(COMMANDS).join(', ')}.`);
const run = await load();
await run(args);
