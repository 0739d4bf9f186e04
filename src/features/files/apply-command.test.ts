import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyCommand, sortForApply } from './apply-command.ts';
import { overlayCommand } from './overlay-command.ts';

const commandFor = (text) => applyCommand([{ name: '$(false)', text }]);
const received = (command) =>
  execFileSync('sh', { input: `kubectl() { cat; }\n${command}`, encoding: 'utf8' });
const hasShell = process.platform !== 'win32';

test.runIf(hasShell)('kubectl receives any text as it is, and a terminal no control keys', () => {
  const unit = fc.constantFrom(
    'EOF',
    'EOF_2',
    '\n',
    '\n',
    '$(echo x)',
    '`echo x`',
    "'",
    '\\',
    '!!',
    'é',
    '\t',
    '\x03',
  );
  const arrives = (body) => {
    const command = commandFor(`${body}\n`);
    expect(command.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
    expect(received(command)).toBe(`${body}\n`);
  };
  fc.assert(fc.property(fc.string({ unit, maxLength: 6 }), arrives), { seed: 1, numRuns: 80 });
});

test.runIf(hasShell)('a file from Windows, with no last line end, arrives clean', () => {
  expect(received(commandFor('\uFEFFa: 1\r\nb: 2'))).toBe('a: 1\nb: 2\n');
});

test.runIf(hasShell)('namespaces and definitions are applied before what needs them', () => {
  const pod = 'kind: Pod\n';
  const mixed = 'kind: CustomResourceDefinition\n---\nkind: Service\n';
  const namespace = 'kind: Namespace\n';
  const files = [pod, mixed, namespace].map((text) => ({ name: text, text }));
  expect(received(applyCommand(files))).toBe(namespace + mixed + pod);
});

test.runIf(hasShell)('every command of a dry run is one', () => {
  const files = ['a: 1\n', 'a:\t1\n'].map((text) => ({ name: text, text }));
  const command = applyCommand(files, { dryRun: true });
  expect(received(`kubectl() { cat >/dev/null; echo "$@"; }\n${command}`)).toBe(
    'apply --dry-run=server -f -\n'.repeat(2),
  );
});

test('only what kubectl takes as it stands is applied', () => {
  const map = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n';
  const files = Object.entries({
    'plain.yaml': map,
    'empty.yaml': '# later\n',
    'db.sops.yaml': `${map}sops: {mac: a}\n`,
    'app/kustomization.yaml': 'resources: [base.yaml]\ntransformers: [t.yaml]\n',
    'app/base.yaml': map,
    'app/t.yaml': map,
    'chart/Chart.yaml': 'name: a\n',
    'chart/templates/a.yaml': map,
  }).map(([name, text]) => ({ name, text }));
  expect(sortForApply(files)).toEqual({
    ready: [files[0]],
    waiting: ['db.sops.yaml', 'app/kustomization.yaml', 'chart/Chart.yaml'],
  });
});

test.runIf(hasShell)(
  'a document that lacks a value of a link is not applied, and the command says so',
  () => {
    const [secret, pod] = ['kind: Secret\nstringData: {a: LEFT-OUT-OF-LINK}\n', '---\nkind: Pod\n'];
    const command = applyCommand([
      { name: 'a', text: secret + pod },
      { name: 'b', text: secret },
    ]);
    expect(received(command)).toBe(pod);
    expect(command).toMatch(/^echo '.*would overwrite real values.*' >&2$/m);
  },
);

test('an overlay has no command while kubectl would apply something else', () => {
  const target = { id: '-a', renderer: 'kustomize', folder: '-a' } as const;
  const commandFor = (text: string, more = {}) => {
    const name = '-a/kustomization.yaml';
    return overlayCommand({ target: { ...target, ...more }, reads: new Set([name]) }, [
      { name, text },
    ]);
  };
  expect(commandFor('resources: []')).toBe('kubectl apply -k ./-a\n');
  expect(commandFor('resources: []', { folder: '$(id)' })).toBe("kubectl apply -k './$(id)'\n");
  expect(commandFor('helmCharts: []')).toBe(
    'kubectl kustomize --enable-helm ./-a | kubectl apply -f -\n',
  );
  expect(() => commandFor('secretGenerator: [{literals: [a=LEFT-OUT-OF-LINK]}]')).toThrow(
    'Fill in',
  );
});
