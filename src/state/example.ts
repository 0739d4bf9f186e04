import type { SourceFile } from '../core/pipeline/analysis.ts';
import type { Snapshot } from '../persist/workspace.ts';

const text = `# Edit here or in the form. Nothing is uploaded.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels:
    app: web
spec:
  replicas: 2
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: nginx:1.27
          ports:
            - name: http
              containerPort: 80
          readinessProbe:
            httpGet:
              path: /
              port: http
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector:
    app: web
  ports:
    - port: 80
      targetPort: http
`;

/** What a first visit opens on. */
export const EXAMPLE: Snapshot = {
  name: 'Example',
  workspace: { files: [{ name: 'web.yaml', text }], settings: {} },
};

export const BLANK: Snapshot = {
  name: 'Untitled',
  workspace: { files: [{ name: 'manifests.yaml', text: '' }], settings: {} },
};

/** Nothing in these files is the user's: they are empty, or the example as it came. */
export function isPlaceholder(files: readonly SourceFile[]): boolean {
  return files.every((file) => file.text === '' || file.text === text);
}
