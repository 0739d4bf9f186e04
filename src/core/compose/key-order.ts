import type { Path } from '../base/path.ts';

const keys = (text: string) => text.split(/\s+/);

const ROOT = keys('apiVersion kind metadata type immutable spec data stringData binaryData status');
const CONTAINER =
  keys(`name image imagePullPolicy restartPolicy command args workingDir ports envFrom
  env resources startupProbe readinessProbe livenessProbe lifecycle securityContext volumeMounts`);
const PORT = keys('name containerPort port targetPort nodePort hostPort protocol');
const PROBE = keys('exec httpGet tcpSocket grpc');

const ORDERS = new Map<unknown, string[]>(
  Object.entries({
    metadata: keys('name generateName namespace labels annotations'),
    template: keys('metadata spec'),
    spec: keys(`type schedule timeZone concurrencyPolicy scaleTargetRef minReplicas maxReplicas replicas
      serviceName selector strategy updateStrategy revisionHistoryLimit progressDeadlineSeconds
      completions parallelism backoffLimit jobTemplate
      template topology serviceAccountName restartPolicy initContainers containers volumes`),
    containers: CONTAINER,
    initContainers: CONTAINER,
    ports: PORT,
    paths: keys('path pathType backend'),
    env: keys('name value valueFrom'),
    resources: keys('requests limits'),
    volumes: keys('name'),
    volumeMounts: keys('name mountPath'),
    startupProbe: PROBE,
    readinessProbe: PROBE,
    livenessProbe: PROBE,
  }),
);

/** The order in which people write the keys of the map at a path. Other keys go last. */
export function keyOrder(path: Path): readonly string[] | undefined {
  return path.length === 0 ? ROOT : ORDERS.get(path.findLast((key) => typeof key === 'string'));
}
