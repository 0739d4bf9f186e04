import type { Snapshot } from '../persist/workspace.ts';

const text = `# Edit here or in the form. Nothing leaves your browser.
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
