import type { Migration } from './plan.ts';

export const webhooks: Migration = (plan) => {
  const hooks = plan.items(['webhooks']);
  for (const hook of hooks) {
    plan.fill([...hook, 'admissionReviewVersions'], ['v1beta1']);
    plan.keepDefault([...hook, 'failurePolicy'], 'Ignore');
    plan.keepDefault([...hook, 'matchPolicy'], 'Exact');
    plan.keepDefault([...hook, 'timeoutSeconds'], 30);
    const effects = plan.get([...hook, 'sideEffects']);
    if (effects === 'None' || effects === 'NoneOnDryRun') continue;
    plan.set([...hook, 'sideEffects'], 'NoneOnDryRun');
    plan.doubts.add('A webhook must have no side effects in a dry run: confirm that of yours.');
  }
  if (new Set(hooks.map((hook) => plan.get([...hook, 'name']))).size < hooks.length) {
    plan.doubts.add('Each webhook needs a name of its own.');
  }
};

export const signingRequest: Migration = (plan) => {
  plan.fill(['spec', 'usages'], ['digital signature', 'key encipherment']);
  const signer = plan.get(['spec', 'signerName']);
  if (!signer || signer === 'kubernetes.io/legacy-unknown') {
    plan.doubts.add('It needs a signerName other than kubernetes.io/legacy-unknown.');
  }
};

export const priorityLevel: Migration = (plan) => {
  const limited = ['spec', 'limited'];
  const [assured, nominal] = ['assuredConcurrencyShares', 'nominalConcurrencyShares'];
  // Zero meant the default, and in v1 it means none.
  const zero = [assured, nominal].find((key) => plan.get([...limited, key]) === 0);
  if (zero) plan.remove([...limited, zero]);
  else plan.rename([...limited, assured], nominal);
};

export const event: Migration = (plan) => {
  plan.doubts.add('A new Event needs its type, action, reason and reporting fields.');
};
