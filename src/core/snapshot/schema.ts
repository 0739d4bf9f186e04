import * as z from 'zod/mini';
import { isObject, type JsonObject } from '../base/json.ts';
import type { ClusterSnapshot } from './snapshot.ts';

const strings = z.array(z.string());

export const clusterSnapshotSchema: z.ZodMiniType<ClusterSnapshot> = z.object({
  name: z.string(),
  takenAt: z.string().check(z.refine((time) => !Number.isNaN(Date.parse(time)))),
  version: z.optional(z.string()),
  gates: z.optional(z.record(z.string(), z.boolean())),
  apis: z.optional(z.record(z.string(), z.nullable(strings))),
  listed: strings,
  leftOut: z.record(z.string(), z.string()),
  objects: z.record(z.string(), z.array(z.custom<JsonObject>(isObject))),
});
