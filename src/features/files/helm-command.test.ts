import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { helmCommand } from './helm-command.ts';

function commandFor(settings, texts = {}) {
  const files = Object.entries(texts).map(([name, text]) => ({ name, text }));
  const target = { id: 'web', renderer: 'helm', folder: 'web', ...settings };
  return helmCommand({ target, reads: new Set(Object.keys(texts)) }, files);
}

test('a chart with no values of ours is installed as it stands', () => {
  expect(commandFor({})).toBe('helm upgrade --install release-name ./web --namespace default\n');
});

test.runIf(process.platform !== 'win32')(
  'Helm receives any names, and the last values, as they are',
  () => {
    const [odd, last] = [`-$(echo a) '\`b\`'!*`, "a: $(echo b)\nEOF\nc: 'd'\n"];
    const settings = {
      folder: odd,
      release: `a${odd}`,
      namespace: odd,
      values: [odd, 'a,b.yaml', 'c.yaml'],
    };
    const helm = `helm() { printf '%s\\n' "$@"; cat; }`;
    const input = `${helm}\n${commandFor(settings, { 'c.yaml': last })}`;
    const words = ['upgrade', '--install', `a${odd}`, `./${odd}`, '--namespace', odd];
    const values = [`./${odd}`, '"./a,b.yaml"', '-'].flatMap((name) => ['--values', name]);
    expect(execFileSync('sh', { input, encoding: 'utf8' })).toBe(
      [...words, ...values, last].join('\n'),
    );
  },
);

test.each([
  [{ release: '--post-renderer=a' }, {}, 'cannot name a release'],
  [{ values: ['a.yaml'] }, { 'a.yaml': 'password: LEFT-OUT-OF-LINK' }, 'Fill in'],
])('there is none for %j', (settings, texts, said) => {
  expect(() => commandFor(settings, texts)).toThrow(said);
});
