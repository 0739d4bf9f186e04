import * as z from 'zod/mini';
import type { ClusterModel } from '../core/scheduling/cluster.ts';

const strings = z.array(z.string());
const labels = z.record(z.string(), z.string());
const amounts = z.record(z.string(), z.number());

const selector = z.object({
  matchLabels: z.optional(labels),
  matchExpressions: z.optional(
    z.array(z.object({ key: z.string(), operator: z.string(), values: z.optional(strings) })),
  ),
});

const pool = z.object({
  name: z.string(),
  count: z.optional(z.int().check(z.nonnegative())),
  zones: z.optional(strings),
  labels,
  taints: z.array(z.object({ key: z.string(), value: z.optional(z.string()), effect: z.string() })),
  allocatable: labels,
  cordoned: z.optional(z.boolean()),
});

const rule = z.object({
  avoid: z.boolean(),
  weight: z.optional(z.number()),
  index: z.number(),
  term: z.object({
    topologyKey: z.string(),
    labelSelector: z.optional(selector),
    namespaces: z.optional(strings),
    namespaceSelector: z.optional(selector),
  }),
});

const pods = z.object({
  kind: z.string(),
  name: z.string(),
  namespace: z.string(),
  labels,
  requests: amounts,
  assumed: amounts,
  ports: z.array(z.object({ port: z.number(), protocol: z.string(), ip: z.optional(z.string()) })),
  rules: z.array(rule),
  terminating: z.optional(z.boolean()),
  nodes: strings,
});

export const clusterSchema: z.ZodMiniType<ClusterModel> = z.object({
  name: z.string(),
  pools: z.array(pool),
  pods: z.optional(z.array(pods)),
  namespaces: z.optional(z.array(z.object({ name: z.string(), labels }))),
  extendsSnapshot: z.optional(z.boolean()),
});
