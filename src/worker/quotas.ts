import { quantityOf } from '../core/base/quantity.ts';
import { allowancesOf } from '../core/quota/ledger.ts';
import type { ObjectId } from '../core/render/object.ts';
import type { ResourceQuota } from '../core/schema/generated/types.ts';
import { stringAt } from '../core/base/json.ts';
import type { QueryContext } from './queries.ts';

function usageOf(quota: ResourceQuota) {
  const { metadata, spec, status } = quota;
  const selected = spec.scopeSelector?.matchExpressions ?? [];
  return {
    name: metadata.name ?? '',
    scopes: [...(spec.scopes ?? []), ...selected.map(({ scopeName }) => scopeName)],
    rows: allowancesOf(quota).map(({ resource, hard, by }) => {
      const used = quantityOf(status.used?.[resource]);
      const share = used.nanos < hard.nanos ? Number(used.nanos) / Number(hard.nanos) : 1;
      return { resource, used: used.text, hard: hard.text, share, by };
    }),
  };
}

/** What is used of a quota, or of all those of a Namespace, and what they turn away. */
export async function quotaUsage({ analyzed }: QueryContext, id: ObjectId | undefined) {
  const { documents, diagnostics } = await analyzed();
  const subject = documents.find((one) => one.id === id);
  const isNamespace = subject?.kind === 'Namespace';
  const quotas = documents.filter(
    (one) =>
      one.kind === 'ResourceQuota' &&
      one.verdict !== 'rejected' &&
      one.target === subject?.target &&
      (isNamespace
        ? stringAt(one.stored, ['metadata', 'namespace']) === subject.name
        : one === subject),
  );
  return quotas.flatMap(({ stored, name, target }) => {
    const quota = stored as ResourceQuota | undefined;
    if (!quota?.status.used) return [];
    const refused = diagnostics.filter(
      ({ source, refusesPods, by, document }) =>
        (source === 'error' || refusesPods) &&
        by?.place?.kind === 'ResourceQuota' &&
        by.place.name === name &&
        by.place.namespace === quota.metadata.namespace &&
        documents[document]?.target === target,
    );
    return { ...usageOf(quota), refused: new Set(refused.map(({ document }) => document)).size };
  });
}
