import type { Identity } from '../../core/schema/identity.ts';

/** Anything else could mean something to a shell, or read as an option. */
const isPlain = (word: string) => /^\w[\w.:-]*$/.test(word);

/** The command that prints an object as the cluster holds it. */
export function getCommand({ kind, name, namespace }: Omit<Identity, 'apiVersion'>): string {
  const target = isPlain(kind) ? [kind.toLowerCase(), name].filter(isPlain) : ['all'];
  const scope = isPlain(namespace) ? ['-n', namespace] : [];
  return ['kubectl get', ...target, ...scope, '-o yaml --show-managed-fields'].join(' ');
}
