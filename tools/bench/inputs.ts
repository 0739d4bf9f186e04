import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';

export const times = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index));

export const lines = (count: number, line: (index: number) => string) =>
  times(count, line).join('');

export const joined = (documents: readonly string[]) => documents.join('---\n');

const WORDS = 'shop cart search billing mailer gateway ledger catalog review media'.split(' ');
export const appName = (index: number) => `${WORDS[index % WORDS.length]}-${index}`;

/** About 60 lines, and no two alike. Every tenth has a fault that a schema can see too. */
export function deployment(index: number): string {
  const name = appName(index);
  const port = 8000 + (index % 900);
  return `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
  namespace: team-${index % 7}
  labels:
    app.kubernetes.io/name: ${name}
    app.kubernetes.io/part-of: store
spec:
  replicas: ${index % 10 === 9 ? 'three' : 1 + (index % 5)}
  selector:
    matchLabels:
      app.kubernetes.io/name: ${name}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: ${name}
    spec:
      containers:
        - name: app
          image: registry.example.com/${name}:1.${index % 40}.${index % 9}
          args: ["--port", "${port}"]
          ports:
            - name: http
              containerPort: ${port}
          env:
            - name: LOG_LEVEL # Raise it to debug an incident.
              value: info
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
          resources:
            requests:
              cpu: ${50 + (index % 19) * 25}m
              memory: ${64 + (index % 13) * 32}Mi
            limits:
              memory: 1Gi
          readinessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: ${5 + (index % 6)}
          volumeMounts:
            - name: settings
              mountPath: /etc/${name}
      volumes:
        - name: settings
          configMap:
            name: ${name}
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: ${1 + (index % 100)}
              podAffinityTerm:
                topologyKey: topology.kubernetes.io/zone
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/name: ${name}
`;
}

export const deployments = (count: number, from = 0) => times(count, (i) => deployment(from + i));

const head = (apiVersion: string, kind: string, index: number) => `apiVersion: ${apiVersion}
kind: ${kind}
metadata:
  name: ${appName(index)}
  namespace: team-${index % 7}
`;

const service = (index: number) => `${head('v1', 'Service', index)}spec:
  selector:
    app.kubernetes.io/name: ${appName(index)}
  ports:
    - name: http
      port: 80
      targetPort: http
`;

const configMap = (index: number) => `${head('v1', 'ConfigMap', index)}data:
  settings.toml: |
    [server]
    workers = ${1 + (index % 8)}
    timeout = "30s"
`;

const ingress = (index: number) => `${head('networking.k8s.io/v1', 'Ingress', index)}spec:
  rules:
    - host: ${appName(index)}.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: ${appName(index)}
                port: {name: http}
`;

const budget = (index: number) => `${head('policy/v1', 'PodDisruptionBudget', index)}spec:
  minAvailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: ${appName(index)}
`;

const PARTS = [deployment, service, configMap, ingress, budget];

/** Whole applications, whose objects refer to each other. */
export const applications = (count: number, from = 0) =>
  times(count, (i) => PARTS[i % PARTS.length]?.(from + Math.floor(i / PARTS.length)) ?? '');

const PUBLIC = new URL('../../../shared/conformance/real.jsonl.gz', import.meta.url);

/** Unchanged manifests of public projects, if the conformance suites are beside the project. */
export function publicManifests(): string[] {
  if (!fs.existsSync(PUBLIC)) return [];
  const lines = gunzipSync(fs.readFileSync(PUBLIC)).toString().trim().split('\n');
  return lines.map((line) => `${(JSON.parse(line) as { yaml: string }).yaml.trimEnd()}\n`);
}

export const quota = (team: number, cpu: number) => `apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: team-${team}}
spec:
  hard: {requests.cpu: ${cpu}, requests.memory: 1Ti, pods: 5000}
`;
