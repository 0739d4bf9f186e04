import { isCollection, type Json } from '../../base/json.ts';
import { fail, NO_MATCH } from '../build/fault.ts';
import { describe, type ResourceId, sameGvk, splitApiVersion } from '../build/identity.ts';
import type { Layer } from '../build/layer.ts';
import { doubting } from '../build/resource.ts';
import { payForCopy } from '../build/size.ts';
import { changeFields, gvkIn } from '../fields/field-spec.ts';
import { textOf } from '../trace/spelling.ts';
import { child, items, listIn, made, mapChildren, textIn, type Traced } from '../trace/traced.ts';
import { lookUp, splitFieldPath } from './field-path.ts';

/** Ties each var to the object that it names now. Its value is read at the end of the build. */
export function declareVars(layer: Layer): void {
  const { stock } = layer;
  for (const variable of listIn(layer.settings, 'vars')) {
    const object = child(variable, 'objref');
    const [name, namespace] = [textIn(object, 'name'), textIn(object, 'namespace')];
    const { group, version } = splitApiVersion(textIn(object, 'apiVersion'));
    const written = gvkIn(object);
    const gvk = {
      group: group || written.group,
      version: version || written.version,
      kind: written.kind,
    };
    const isMeant = (id: ResourceId) =>
      id.name === name && sameGvk(id, gvk) && (!namespace || id.scope === namespace);
    stock.attempt(() => {
      const [found, other] = stock.everCalled(isMeant);
      if (found && other)
        fail(
          object.by,
          `This could mean ${describe(found.id)} or ${describe(other.id)}. Add a namespace.`,
        );
      stock.addVar(variable);
      layer.change((resource) =>
        resource === found
          ? { ...found, vars: [...found.vars, textIn(variable, 'name')] }
          : resource,
      );
    });
  }
}

function valueOf({ stock }: Layer, name: string, variable: Traced): Json | undefined {
  const source = stock.resources.find(({ vars }) => vars.includes(name));
  if (!source)
    fail(child(variable, 'objref').by, 'No object has this apiVersion, kind and name.', {
      reason: NO_MATCH,
    });
  const field = child(variable, 'fieldref');
  const path = textIn(field, 'fieldPath') || 'metadata.name';
  const steps = splitFieldPath(path).flatMap(
    (step) => /^(.*)\[(\d+)\]$/.exec(step)?.slice(1) ?? step,
  );
  const found =
    lookUp(source.body, steps) ??
    fail(child(field, 'fieldPath').by, `${describe(source.id)} has no ${path}.`);
  if (isCollection(found.value)) return undefined;
  if (typeof found.value === 'number') {
    const text = textOf(found);
    return /^[-+\d.e]+$/i.test(text)
      ? Number(text)
      : fail(found.by, 'A var reads only decimal numbers.');
  }
  return found.value === null || typeof found.value === 'string' ? textOf(found) : found.value;
}

/** Puts each var's value for `$(NAME)`, in the fields that allow it. There `$$` becomes `$`. */
export function resolveVars(layer: Layer): void {
  const { stock } = layer;
  if (stock.vars.size === 0) return;
  const values = new Map<string, Json | undefined>();
  for (const [name, variable] of stock.vars)
    stock.attempt(() => values.set(name, valueOf(layer, name, variable)));

  let unknown: string | undefined;
  const expand = (field: Traced): Traced => {
    const text = field.value;
    if (typeof text !== 'string' || !text.includes('$')) return field;
    let whole: Json | undefined;
    const expanded = text.replace(/\$\$|\$\(([^)]*)\)/g, (found, name?: string) => {
      if (name === undefined) return '$';
      if (stock.vars.has(name) && !values.has(name)) unknown = name;
      const value = values.get(name);
      payForCopy(layer.session, value, 0);
      if (found === text) whole = value;
      return typeof value === 'object' ? found : String(value ?? found);
    });
    return expanded === text ? field : made(whole ?? expanded, field.by, field);
  };
  const change = (field: Traced) => {
    const odd = items(field).find(({ value }) => typeof value !== 'string');
    if (odd)
      fail(
        odd.by,
        'With vars, kustomize needs every item of this list to be text. Put it in quotes.',
      );
    return isCollection(field.value) ? mapChildren(field, expand) : expand(field);
  };
  layer.change((resource) => {
    let next = resource;
    unknown = undefined;
    stock.attempt(
      () =>
        (next = changeFields(resource, stock.config.varReference, { by: resource.home, change })),
    );
    return unknown === undefined
      ? next
      : doubting(next, `This uses $(${String(unknown)}), whose value is not known.`);
  });
}
