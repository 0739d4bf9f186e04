// Rights from which all others can be had.
import { answers, type Grant } from './grants.ts';

interface Takeover {
  group: string;
  resources: string;
  verbs: string;
  /** It is enough to have it where the control plane's own accounts live. */
  inSystem?: boolean;
  why: string;
}

const RBAC = 'rbac.authorization.k8s.io';
const WRITE = 'create update patch';
const RUNS_PODS = { verbs: WRITE, inSystem: true, why: 'Can run pods as the system’s accounts' };

const TAKEOVERS: readonly Takeover[] = [
  { group: '*', resources: '*', verbs: '*', inSystem: true, why: 'Can do anything' },
  {
    group: RBAC,
    resources: 'clusterroles',
    verbs: 'escalate bind',
    why: 'Can give itself any role',
  },
  { group: '', resources: 'users groups', verbs: 'impersonate', why: 'Can act as anyone' },
  {
    group: '',
    resources: 'serviceaccounts',
    verbs: 'impersonate',
    inSystem: true,
    why: 'Can act as the system’s accounts',
  },
  {
    group: '',
    resources: 'serviceaccounts/token',
    verbs: 'create',
    inSystem: true,
    why: 'Can get tokens of the system’s accounts',
  },
  {
    group: '',
    resources: 'secrets',
    verbs: 'get list watch',
    inSystem: true,
    why: 'Can read the system’s Secrets',
  },
  { group: '', resources: 'pods pods/ephemeralcontainers replicationcontrollers', ...RUNS_PODS },
  { group: 'apps', resources: 'deployments daemonsets statefulsets replicasets', ...RUNS_PODS },
  { group: 'batch', resources: 'jobs cronjobs', ...RUNS_PODS },
  {
    group: '',
    resources: 'pods/exec pods/attach',
    verbs: 'create get',
    inSystem: true,
    why: 'Can run commands in the system’s pods',
  },
  { group: '', resources: 'nodes/proxy', verbs: 'create get', why: 'Can run commands in any pod' },
  {
    group: 'admissionregistration.k8s.io',
    resources: 'mutatingwebhookconfigurations mutatingadmissionpolicies',
    verbs: WRITE,
    why: 'Can rewrite whatever is applied',
  },
  {
    group: 'certificates.k8s.io',
    resources: 'signers',
    verbs: 'approve',
    why: 'Can approve client certificates',
  },
];

/** Why a grant amounts to control of the cluster, if it does. One for named objects only does not. */
export function takeoverBy(grant: Pick<Grant, 'rule' | 'namespace'>): string | undefined {
  return TAKEOVERS.find(({ group, resources, verbs, inSystem }) => {
    const namespace = inSystem ? 'kube-system' : '';
    return resources
      .split(' ')
      .some((resource) =>
        verbs.split(' ').some((verb) => answers(grant, { verb, group, resource, namespace })),
      );
  })?.why;
}
