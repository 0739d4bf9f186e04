/** The fields of a pod spec that bear on scheduling and need no editor of their own. */
export const OTHER_KEYS = [
  'priorityClassName',
  'preemptionPolicy',
  'schedulerName',
  'nodeName',
  'schedulingGates',
] as const;
