// Follows docs/ci.md in a fresh git repository that has the package installed.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse, stringify } from 'yaml';

const SERVICE =
  'apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  ports: [{port: 80, protocol: TCP}]\n';
const FILES = {
  '.gitignore': 'node_modules\n',
  'base/kustomization.yaml': 'resources: [service.yaml]\n',
  'base/service.yaml': SERVICE,
  'prod/kustomization.yaml': 'resources: [../base]\n',
  'charts/web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'charts/web/templates/map.yaml':
    'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ required "name" .Values.name }}\n',
  'deploy/web-prod.yaml': 'name: web\n',
  'legacy/old.yaml': 'apiVersion: extensions/v1beta1\nkind: Ingress\nmetadata: {name: old}\n',
};

const isInstalled = (program: string) => !spawnSync(program, ['--version']).error;

/** Returns the names of the programs that are not installed, and so were not tried. */
export function tryGate(project: string, folder: string): string[] {
  const manual = fs.readFileSync(path.join(project, 'docs/ci.md'), 'utf8');
  const [settings = '', hooks = '', github = '', gitlab = ''] = Array.from(
    manual.matchAll(/```yaml\n(.*?)```/gs),
    ([, text]) => text,
  );
  function write(name: string, text: string): void {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  function run(command: string, status = 0): string {
    const env = { ...process.env, PRE_COMMIT_HOME: path.join(folder, '.git/pre-commit') };
    const result = spawnSync('sh', ['-c', command], { cwd: folder, env, encoding: 'utf8' });
    const output = result.stdout + result.stderr;
    assert.equal(result.status, status, `${command}\n${output}`);
    return output;
  }

  const [hook] = parse(hooks).repos[0].hooks;
  const [shipped] = parse(fs.readFileSync(path.join(project, '.pre-commit-hooks.yaml'), 'utf8'));
  assert.equal(hook.files, shipped.files);
  const steps: { run?: string }[] = parse(github).jobs.manifests.steps;
  const onGithub = steps.flatMap((step) => step.run ?? []).join(' && ');
  const onGitlab: string = parse(gitlab).manifests.script.join(' && ');
  for (const [name, text] of Object.entries(FILES)) write(name, text);
  write('.manifest-designer.yaml', settings);
  write('.pre-commit-config.yaml', hooks);
  write('.github/workflows/manifests.yaml', github);
  run('git init -q . && git add -A');
  assert.match(run(onGitlab), /Kubernetes 1\.33 would accept 2 objects/);
  if (isInstalled('pre-commit')) assert.match(run('pre-commit run'), /Passed/);

  write('base/service.yaml', SERVICE.replace('TCP', 'tcp'));
  assert.match(run(onGithub, 1), /^::error file=base\/service\.yaml,line=5,/m);
  assert.match(run(`${hook.entry} base/service.yaml`, 1), /in prod\)/);
  if (isInstalled('pre-commit')) {
    const fixing = { repos: [{ repo: 'local', hooks: [{ ...hook, args: ['--fix'] }] }] };
    write('.pre-commit-config.yaml', stringify(fixing));
    assert.match(run('git add -A && pre-commit run', 1), /files were modified/);
    run(
      `pre-commit validate-manifest ${JSON.stringify(path.join(project, '.pre-commit-hooks.yaml'))}`,
    );
  } else run(`${hook.entry} --fix base/service.yaml`);
  assert.equal(fs.readFileSync(path.join(folder, 'base/service.yaml'), 'utf8'), SERVICE);
  if (isInstalled('actionlint')) run('actionlint');
  return ['pre-commit', 'actionlint'].filter((program) => !isInstalled(program));
}
