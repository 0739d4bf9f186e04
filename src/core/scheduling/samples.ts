import type { Labels } from '../base/selectors.ts';
import {
  ARCHITECTURE,
  type ClusterModel,
  type NodePool,
  OPERATING_SYSTEM,
  REGION,
} from './cluster.ts';

const ZONES = ['zone-a', 'zone-b', 'zone-c'];

export const USUAL_SIZE = { cpu: '4', memory: '16Gi', 'ephemeral-storage': '100Gi', pods: '110' };

export function usualPool(name: string, count: number, labels?: Labels): NodePool {
  return {
    name,
    count,
    zones: ZONES,
    labels: {
      pool: name,
      [ARCHITECTURE]: 'amd64',
      [OPERATING_SYSTEM]: 'linux',
      [REGION]: 'region-1',
      ...labels,
    },
    taints: [],
    allocatable: USUAL_SIZE,
  };
}

/** What placement assumes until the user chooses. */
export const DEFAULT_CLUSTER: ClusterModel = {
  name: 'Three zones',
  pools: [usualPool('general', 6)],
};

export const SAMPLE_CLUSTERS: readonly ClusterModel[] = [
  DEFAULT_CLUSTER,
  {
    name: 'Mixed architectures',
    pools: [usualPool('amd64', 3), usualPool('arm64', 3, { [ARCHITECTURE]: 'arm64' })],
  },
  {
    name: 'Tainted GPU pool',
    pools: [
      usualPool('general', 3),
      {
        ...usualPool('gpu', 2, { 'nvidia.com/gpu.present': 'true' }),
        taints: [{ key: 'nvidia.com/gpu', value: 'present', effect: 'NoSchedule' }],
        allocatable: { ...USUAL_SIZE, cpu: '16', memory: '64Gi', 'nvidia.com/gpu': '4' },
      },
    ],
  },
  { name: 'One node', pools: [{ ...usualPool('node', 1), zones: [] }] },
];
