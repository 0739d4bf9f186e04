import type { Surroundings } from '../../core/language/complete.ts';
import { kindAt } from '../../core/language/fields.ts';
import type { KustomizeFolder } from '../../core/language/kustomization-names.ts';
import type { CursorPlace } from '../../core/language/place.ts';
import type { SourceFile } from '../../core/render/tree.ts';
import { workspaceObjects } from '../../forms/add-objects.ts';
import { workspaceSchema } from '../../state/shapes.ts';
import { namesAt } from './names.ts';

/** What is known of a place in a manifest, a patch, a kustomization or the settings. */
export async function surroundingsOf(
  place: CursorPlace,
  kustomize: (KustomizeFolder & { isPatch: boolean }) | undefined,
  settings?: { name: string; files: readonly SourceFile[] },
): Promise<Surroundings> {
  if (settings)
    return (await import('../../core/language/settings.ts')).aroundSettings(
      settings.name,
      settings.files,
    );
  const language = kustomize && (await import('../../core/language/kustomize.ts'));
  if (language && !kustomize.isPatch) return language.aroundKustomization(kustomize);
  const id = kindAt(place);
  const isSettled = id.apiVersion && id.kind && (place.isKey || place.path.length > 1);
  const schema = await workspaceSchema(isSettled ? id : undefined);
  const around = { schema, objects: workspaceObjects, names: namesAt };
  return language ? language.aroundPatch(kustomize, around) : around;
}
