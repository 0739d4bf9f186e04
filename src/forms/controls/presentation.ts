import { own } from '../../core/base/json.ts';
import { asWritten } from '../../core/references/member.ts';
import { isInTable } from '../../core/references/table.ts';
import { selectedObject } from '../../state/objects.ts';
import type { AnyField } from '../binding/field-ref.ts';
import type { Notation, TextFieldProps } from './fields.tsx';
import { choicesAt, namesOf, namespaces } from './suggestions.ts';
import { parseText, textOf } from '../binding/values.ts';

type Presentation = Omit<TextFieldProps, 'at'>;

/** A file mode. As in YAML, a leading zero makes it octal. */
const OCTAL: Notation = {
  format: (value) =>
    typeof value === 'number' && value > 0 ? `0${value.toString(8)}` : textOf(value),
  parse: (text) =>
    /^0[0-7]+$/.test(text) ? parseInt(text, 8) : parseText(text, { type: 'int32' }),
};

const CONFIG_MAP: Presentation = { label: 'ConfigMap', suggestions: namesOf('ConfigMap') };
const SECRET: Presentation = { label: 'Secret', suggestions: namesOf('Secret') };
const EXPRESSION: Presentation = { code: true, lines: true, width: 'full' };
const CAPABILITIES = [
  'ALL',
  'NET_BIND_SERVICE',
  'NET_ADMIN',
  'NET_RAW',
  'CHOWN',
  'SETUID',
  'SETGID',
];
const VERBS = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'deletecollection'];

/** By `parent.key` or by `key` alone, so that custom resources with the usual names gain too. */
const PRESENTATIONS: Record<string, Presentation> = {
  'capabilities.add': { label: 'Add capabilities', suggestions: CAPABILITIES },
  'capabilities.drop': { label: 'Drop capabilities', suggestions: CAPABILITIES },
  'configMap.name': CONFIG_MAP,
  'configMapKeyRef.name': CONFIG_MAP,
  'configMapRef.name': CONFIG_MAP,
  'imagePullSecrets.name': SECRET,
  'secret.name': SECRET,
  'secretKeyRef.name': SECRET,
  'secretRef.name': SECRET,
  'service.name': { label: 'Service', suggestions: namesOf('Service') },
  accessModes: {
    suggestions: ['ReadWriteOnce', 'ReadWriteOncePod', 'ReadOnlyMany', 'ReadWriteMany'],
  },
  allowPrivilegeEscalation: { label: 'Privilege escalation' },
  apiGroups: { suggestions: [{ value: '""', description: 'The core group' }, 'apps', 'batch'] },
  args: { label: 'Arguments' },
  automountServiceAccountToken: { label: 'Mount API token' },
  activeDeadlineSeconds: { placeholder: 'No limit' },
  claimName: { label: 'Claim', suggestions: namesOf('PersistentVolumeClaim') },
  defaultMode: { notation: OCTAL },
  expression: EXPRESSION,
  imagePullPolicy: { label: 'Pull policy' },
  ingressClassName: { label: 'Ingress class', suggestions: namesOf('IngressClass') },
  medium: { placeholder: 'The node’s disk', suggestions: ['Memory'] },
  message: { width: 'full' },
  messageExpression: EXPRESSION,
  mode: { notation: OCTAL },
  namespace: { suggestions: namespaces },
  priorityClassName: { label: 'Priority class', suggestions: namesOf('PriorityClass') },
  readOnlyRootFilesystem: { label: 'Read-only root' },
  runAsNonRoot: { label: 'Run as non-root' },
  secretName: SECRET,
  serviceAccountName: { label: 'Service account', suggestions: namesOf('ServiceAccount') },
  serviceName: { suggestions: namesOf('Service') },
  storageClassName: { label: 'Storage class', suggestions: namesOf('StorageClass') },
  terminationGracePeriodSeconds: { label: 'Grace period (s)' },
  valueExpression: EXPRESSION,
  verbs: { suggestions: VERBS },
};

/** What we know about a field beyond its type. */
export function presentationOf({ path, shape }: AnyField): Presentation | undefined {
  const [key = '', parent] = path.filter((step) => typeof step === 'string').toReversed();
  const found = own(PRESENTATIONS, `${parent}.${key}`) ?? own(PRESENTATIONS, key);
  const object = shape?.type === 'string' && !found?.suggestions && selectedObject()?.value;
  if (object && isInTable(object, asWritten(object), path))
    return { ...found, suggestions: choicesAt(path) };
  return found?.notation && shape?.type !== 'int32' ? undefined : found;
}
