import { isCollection, isEmpty, stringOf } from '../../base/json.ts';
import { fail, NO_MATCH } from '../build/fault.ts';
import { describe, isOfKind, type ResourceId } from '../build/identity.ts';
import type { Layer } from '../build/layer.ts';
import { doubting, type Resource, wasEver, withBody } from '../build/resource.ts';
import { idSelector, metadataSelector } from '../build/select.ts';
import { payForCopy } from '../build/size.ts';
import { gvkIn } from '../fields/field-spec.ts';
import { decode } from '../read/decode.ts';
import { textOf } from '../trace/spelling.ts';
import {
  child,
  flagIn,
  isAbsent,
  items,
  listIn,
  made,
  textIn,
  type Traced,
} from '../trace/traced.ts';
import { changeMatches, lookUp, splitFieldPath } from './field-path.ts';
import { replaceField, replaceInText } from './replace-field.ts';

const DEFAULT_PATH = 'metadata.name';

function sourceObject({ stock }: Layer, source: Traced): Resource {
  const [gvk, name, namespace] = [
    gvkIn(source),
    textIn(source, 'name'),
    textIn(source, 'namespace'),
  ];
  const isMeant = (id: ResourceId) =>
    (!name || id.name === name) &&
    (!namespace || (id.namespace || 'default') === namespace) &&
    isOfKind(id, gvk);
  const [found, other] = stock.everCalled(isMeant);
  if (!found)
    fail(source.by, 'This source matches no object. Correct its kind and name.', {
      reason: NO_MATCH,
    });
  if (other)
    fail(
      source.by,
      `This source matches both ${describe(found.id)} and ${describe(other.id)}. It must match one.`,
    );
  return found;
}

function valueOf(layer: Layer, replacement: Traced): Traced {
  const [source, literal] = [child(replacement, 'source'), child(replacement, 'sourceValue')];
  if (isAbsent(source) === isAbsent(literal) || isAbsent(child(replacement, 'targets')))
    fail(replacement.by, 'A replacement needs targets, and either a source or a sourceValue.');
  if (!isAbsent(literal)) return literal;
  const { body, id } = sourceObject(layer, source);
  const path = textIn(source, 'fieldPath') || DEFAULT_PATH;
  const field = lookUp(body, splitFieldPath(path));
  if (!field || isEmpty(field.value))
    fail(child(source, 'fieldPath').by, `${describe(id)} has no ${path}.`);
  const options = child(source, 'options');
  const delimiter = textIn(options, 'delimiter');
  if (!delimiter) return field;
  if (isCollection(field.value))
    fail(options.by, 'A delimiter needs a single value, and the source is a list or map.');
  const index = child(options, 'index');
  const part = textOf(field).split(delimiter)[Number(index.value ?? 0)];
  return part === undefined
    ? fail(index.by, 'The source has no part with this index.')
    : made(part, field.by);
}

function targetSelector(target: Traced): (resource: Resource) => boolean {
  const select = child(target, 'select');
  if (isAbsent(select))
    fail(target.by, 'This target needs a select, with the kind or name of its objects.');
  const [hasId, hasMetadata] = [idSelector(select), metadataSelector(select)];
  const rejections = listIn(target, 'reject').flatMap((reject) => {
    const sets = (...keys: string[]) => keys.some((key) => textIn(reject, key));
    const isRejected = idSelector(reject);
    return [
      ...(sets('labelSelector', 'annotationSelector') ? [metadataSelector(reject)] : []),
      ...(sets('group', 'version', 'kind', 'name', 'namespace')
        ? [(resource: Resource) => wasEver(resource, isRejected)]
        : []),
    ];
  });
  return (resource) =>
    hasMetadata(resource) &&
    wasEver(resource, hasId) &&
    !rejections.some((rejects) => rejects(resource));
}

function copyTo(
  layer: Layer,
  resource: Resource,
  path: Traced,
  value: Traced,
  options: Traced,
): Resource {
  const steps = splitFieldPath(stringOf(path.value));
  const creates = flagIn(options, 'create');
  const isAnnotation = steps[0] === 'metadata' && steps[1] === 'annotations';
  let found = 0;
  const counted = (next: Traced) => {
    found++;
    payForCopy(layer.session, next.value, steps.length);
    return next;
  };
  const body = changeMatches(resource.body, steps, {
    by: path.by,
    creates,
    change: (field) => counted(replaceField(field, value, path.by, options, isAnnotation)),
    changeInside: (field, rest) =>
      counted(replaceInText(layer, field, rest, value, path.by, creates)),
  });
  if (found === 0)
    fail(
      path.by,
      `${describe(resource.id)} has no such field. Correct the path${creates ? '' : ', or add "create: true" to the options'}.`,
    );
  return withBody(resource, body);
}

function replace(layer: Layer, replacement: Traced): void {
  const targets = listIn(replacement, 'targets');
  let value: Traced | undefined;
  const fault = layer.stock.attempt(() => (value = valueOf(layer, replacement)));
  if (fault && fault.reason !== NO_MATCH) return;
  for (const target of targets) {
    const isSelected = targetSelector(target);
    const paths = listIn(target, 'fieldPaths');
    if (paths.length === 0) paths.push(made(DEFAULT_PATH, target.by));
    layer.change((resource) => {
      const known = value;
      if (!isSelected(resource)) return resource;
      if (!known)
        return doubting(resource, 'A replacement changes this, from an object that is not there.');
      return paths.reduce(
        (rest, path) => copyTo(layer, rest, path, known, child(target, 'options')),
        resource,
      );
    });
  }
}

function replacementsIn(layer: Layer, entry: Traced): Traced[] {
  if (!textIn(entry, 'path')) return [entry];
  if (!isAbsent(child(entry, 'source')) || listIn(entry, 'targets').length > 0)
    fail(entry.by, 'A replacement has either a path, or a source and targets.');
  const written = layer.load(child(entry, 'path'));
  return (Array.isArray(written.value) ? items(written) : [written]).map((one) =>
    decode(one, 'Replacement'),
  );
}

/** Matches `ReplacementTransformer`. */
export function applyReplacements(layer: Layer, entries: readonly Traced[]): void {
  for (const replacement of entries.flatMap((entry) => replacementsIn(layer, entry)))
    layer.stock.attempt(() => replace(layer, replacement));
}
