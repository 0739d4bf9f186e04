import { isError } from '../../base/finding.ts';
import type { Gates } from '../../base/gates.ts';
import type { Plugin } from '../../rules/plugin.ts';
import type { Surroundings } from '../../rules/surroundings.ts';
import type { Schema } from '../../schema/table.ts';
import { MUTATING, VALIDATING } from './extension.ts';
import { inputsOf } from './inputs.ts';
import { invocationsOf } from './invocations.ts';
import { createPolicyIndex } from './known.ts';
import { attributesOf } from './match.ts';
import { Mutator } from './mutate.ts';
import { noteMatch, report } from './report.ts';
import { objectionsOf } from './validate.ts';

/** Applies the workspace's validating and mutating admission policies, as the server does. */
export function createAdmissionPolicies(schema: Schema, gates: Gates): Plugin {
  const index = createPolicyIndex(schema, gates);
  const watches = (plural: string, around: Surroundings) =>
    [VALIDATING, MUTATING].some((kind) => around.find(kind, index.policies, plural).length > 0);
  return {
    watches,
    followsPod: (_pod, around) => watches('pods', around),
    mutate(request, at) {
      if (!gates.MutatingAdmissionPolicy) return undefined;
      const asked = attributesOf(request);
      const invocations = invocationsOf(MUTATING, asked, index);
      if (invocations.length === 0) return undefined;
      const mutator = new Mutator(asked, at);
      request.mutateAgain = () => mutator.run(mutator.repeatable);
      return mutator.run(invocations);
    },
    admit(request, at) {
      // The server has refused it by now.
      if (at.findings.some(isError)) return;
      const asked = attributesOf(request);
      const invocations = invocationsOf(VALIDATING, asked, index);
      if (invocations.length === 0) return;
      const inputs = inputsOf(request.object, asked, true);
      const told = new Set<string>();
      for (const invocation of invocations) {
        const objections = objectionsOf(invocation, inputs);
        if (objections) noteMatch(invocation, asked, request.object);
        for (const objection of objections ?? []) {
          // The server sends each warning once.
          const text = `${invocation.binding.metadata.name} ${objection.message}`;
          if (objection.action !== 'Warn' || !told.has(text)) report(objection, asked, at);
          told.add(text);
        }
      }
    },
  };
}
