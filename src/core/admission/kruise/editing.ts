import { itemsAt, type JsonObject } from '../../base/json.ts';
import { stableLabels } from '../../compose/companions.ts';
import { freeName, nameIn } from '../../compose/names.ts';
import { IDLE_CONTAINER } from '../../compose/new-object.ts';
import { traitsOf } from '../../schema/kinds.ts';
import type { Schema } from '../../schema/table.ts';
import { kruiseDescription } from './descriptions.ts';
import { DEFAULT_KRUISE_PROFILE } from './profiles.ts';
import { kruiseSchema } from './schema.ts';
import { KRUISE_TYPES } from './table.ts';

function newSidecarSet(selected: JsonObject | undefined, existing: readonly JsonObject[]) {
  // A sidecar that keeps running would stop a job from ever finishing.
  const served = [selected, ...existing].find(
    (one) => one && !traitsOf(one)?.job && stableLabels(one),
  );
  // Kruise refuses a container of the same name as another set's.
  const taken = existing.flatMap((one) => itemsAt(one, ['spec', 'containers']).map(nameIn));
  const matchLabels = (served && stableLabels(served)) ?? { app: 'app' };
  const containers = [{ name: freeName('sidecar', taken), ...IDLE_CONTAINER }];
  return { metadata: { name: 'sidecars' }, spec: { selector: { matchLabels }, containers } };
}

export const schemaForEditing = (profile = DEFAULT_KRUISE_PROFILE): Schema => ({
  ...kruiseSchema(profile),
  starter: ({ kind }, selected, existing) =>
    kind === 'SidecarSet' ? newSidecarSet(selected, existing) : undefined,
  describe({ owner = '', name }, builtIn) {
    // A sidecar is a container with a few more fields.
    const inherited = owner === 'SidecarContainer' ? builtIn('Container') : undefined;
    return inherited ?? (owner in KRUISE_TYPES ? kruiseDescription(owner, name) : undefined);
  },
});
