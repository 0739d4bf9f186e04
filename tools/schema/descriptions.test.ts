import { expect, test } from 'vitest';
import { BUILT_IN_TABLE } from '../../src/core/schema/generated/table.ts';
import { extractDescriptions } from './descriptions.ts';

const descriptions = extractDescriptions();

test('types that share a name keep their own descriptions', () => {
  expect(descriptions.ServicePort.port).toContain('exposed by this service');
  expect(descriptions.HorizontalPodAutoscalerSpec).toHaveProperty('metrics');
  expect(descriptions.AutoscalingV1HorizontalPodAutoscalerSpec).not.toHaveProperty('metrics');
});

test.each(['ObjectMeta', 'PodSpec', 'Container', 'DeploymentSpec', 'JobSpec', 'ServiceSpec'])(
  'every field of %s is described',
  (type) => {
    const fields = Object.keys(BUILT_IN_TABLE.types[type]);
    expect(fields.filter((field) => !descriptions[type][field])).toEqual([]);
  },
);
