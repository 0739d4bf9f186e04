// Matches the ServiceAccount plugin.
import { clone } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { MIRROR_ANNOTATION } from '../../base/well-known.ts';
import { quoted } from '../../base/wording.ts';
import { asWritten } from '../../references/member.ts';
import { generatedName } from '../../rules/metadata.ts';
import type { Surroundings } from '../../rules/surroundings.ts';
import type { Pod, PodSpec, ServiceAccount, Volume } from '../../schema/generated/types.ts';
import { authorOf, pluginNamed } from '../authors.ts';
import type { Stage } from './arrival.ts';
import { accountsAt } from './known.ts';

const TOKEN_VOLUME = 'kube-api-access-';
const TOKEN_PATH = '/var/run/secrets/kubernetes.io/serviceaccount';
const ENFORCES_SECRETS = 'kubernetes.io/enforce-mountable-secrets';
const PLUGIN = pluginNamed('ServiceAccount');

const tokenVolume = (name: string): Volume => ({
  name,
  projected: {
    sources: [
      { serviceAccountToken: { expirationSeconds: 3607, path: 'token' } },
      { configMap: { name: 'kube-root-ca.crt', items: [{ key: 'ca.crt', path: 'ca.crt' }] } },
      {
        downwardAPI: {
          items: [
            { path: 'namespace', fieldRef: { apiVersion: 'v1', fieldPath: 'metadata.namespace' } },
          ],
        },
      },
    ],
    defaultMode: 0o644,
  },
});

function mountToken(spec: PodSpec): void {
  const present = spec.volumes?.find(({ name }) => name.startsWith(TOKEN_VOLUME));
  const name = present?.name ?? generatedName(TOKEN_VOLUME);
  const lacking = [...(spec.initContainers ?? []), ...(spec.containers ?? [])].filter(
    ({ volumeMounts }) => !volumeMounts?.some(({ mountPath }) => mountPath === TOKEN_PATH),
  );
  for (const container of lacking)
    (container.volumeMounts ??= []).push({ name, readOnly: true, mountPath: TOKEN_PATH });
  if (!present && lacking.length > 0) (spec.volumes ??= []).push(tokenVolume(name));
}

export const accountOf = (spec: PodSpec, namespace: string, surroundings: Surroundings) =>
  accountsAt(surroundings, `${namespace}/${spec.serviceAccountName ?? 'default'}`).at(0);

const isMirror = ({ metadata }: Pod) => metadata.annotations?.[MIRROR_ANNOTATION] !== undefined;

export const addAccount: Stage<Pod> = ({ object: pod, old, namespace, surroundings, credit }) => {
  if (old || isMirror(pod)) return;
  const { spec } = pod;
  const account = accountOf(spec, namespace, surroundings);
  spec.serviceAccount = spec.serviceAccountName ??= 'default';
  if (spec.automountServiceAccountToken ?? account?.automountServiceAccountToken ?? true)
    mountToken(spec);
  credit(PLUGIN);
  if (!account?.imagePullSecrets?.length || spec.imagePullSecrets?.length) return;
  spec.imagePullSecrets = clone(account.imagePullSecrets);
  credit(authorOf(account, ['imagePullSecrets']));
};

export const limitsSecrets = ({ metadata }: ServiceAccount) =>
  /^(1|t|T|true|TRUE|True)$/.test(metadata.annotations?.[ENFORCES_SECRETS] ?? '');

const secretsOf = (pod: Pod) =>
  asWritten({ ...pod }).references.flatMap((one) =>
    one.to === 'object' && one.kind === 'Secret' ? [one] : [],
  );

/** The list of the account that must have a Secret. The server overlooks other kinds of volume. */
function listFor(path: Path) {
  if (path[1] === 'imagePullSecrets') return 'imagePullSecrets';
  return path[1] !== 'volumes' || path[3] === 'secret' ? 'secrets' : undefined;
}

export const checkAccount: Stage<Pod> = ({ object: pod, old, namespace, surroundings, at }) => {
  if (old) return;
  if (isMirror(pod)) {
    const tokens = (pod.spec.volumes ?? []).flatMap(({ projected }, index) =>
      projected?.sources?.some((one) => one.serviceAccountToken)
        ? [['spec', 'volumes', index]]
        : [],
    );
    const paths = [...secretsOf(pod).map(({ path }) => path), ...tokens];
    if (pod.spec.serviceAccountName) paths.push(['spec', 'serviceAccountName']);
    for (const path of paths)
      at.report('error', 'ServiceAccount', path, 'A mirror pod can use no account or Secret.');
    return;
  }
  const account = accountOf(pod.spec, namespace, surroundings);
  if (!account || !limitsSecrets(account)) return;
  const by = authorOf(account, ['metadata', 'annotations', ENFORCES_SECRETS]);
  for (const { name, path } of secretsOf(pod)) {
    const list = listFor(path);
    if (!list || account[list]?.some((allowed) => allowed.name === name)) continue;
    const message = `${by.label} allows only the Secrets that it lists. Add ${quoted(name)} to its ${list}.`;
    at.report('error', 'ServiceAccount', path, message, { by });
  }
};
