import type { Intent } from '../base/intent.ts';
import { isObject, itemsAt, type JsonObject, stringAt } from '../base/json.ts';
import { nameOf } from './names.ts';
import type { WorkloadKind } from '../schema/traits.ts';

export const CLAIM_TEMPLATES = 'volumeClaimTemplates';

export const NEW_CLAIM_SPEC = {
  accessModes: ['ReadWriteOnce'],
  resources: { requests: { storage: '1Gi' } },
};

/**
 * For a kind with no claim templates: a volume in place of each, and the claim that it needs. The
 * claims are named as a StatefulSet names its first pod's, so one that has been running keeps its data.
 */
export function claimsInPlaceOfTemplates(object: JsonObject, from: WorkloadKind) {
  const volumes = [...from.template, 'spec', 'volumes'];
  const written = itemsAt(object, volumes).map((volume) => stringAt(volume, ['name']));
  const namespace = stringAt(object, ['metadata', 'namespace']);
  const intents: Intent[] = [];
  const claims: JsonObject[] = [];
  for (const template of itemsAt(object, ['spec', CLAIM_TEMPLATES])) {
    const name = stringAt(template, ['metadata', 'name']);
    if (!name || !isObject(template) || !isObject(template.metadata)) continue;
    const claimName = `${name}-${nameOf(object)}-0`;
    const value = { name, persistentVolumeClaim: { claimName } };
    // A template overrides a volume of its name.
    if (!written.includes(name)) written.push(name);
    intents.push({ op: 'set', path: [...volumes, written.indexOf(name)], value });
    const { labels, annotations } = template.metadata;
    claims.push({
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      metadata: { name: claimName, namespace, labels, annotations },
      spec: template.spec,
    });
  }
  return { intents, claims };
}
