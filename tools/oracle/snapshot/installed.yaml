# What the cluster has beside its seeded namespaces. Every value that starts with "planted" must stay out of a snapshot.
apiVersion: v1
kind: Namespace
metadata:
  name: platform
  annotations: { note: planted-annotation }
---
apiVersion: v1
kind: Secret
metadata: { name: planted-name, namespace: platform }
stringData: { password: planted-secret }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: private, namespace: platform }
data: { url: planted-setting }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  namespace: platform
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"env":"planted-applied"}'
spec:
  selector: { matchLabels: { app: api } }
  template:
    metadata:
      labels: { app: api }
      annotations: { token: planted-pod-annotation }
    spec:
      initContainers:
        - { name: setup, image: busybox, command: [planted-command] }
      containers:
        - name: api
          image: api:1
          args: [planted-argument]
          env: [{ name: MODE, value: planted-environment }]
          livenessProbe:
            httpGet: { port: 80, httpHeaders: [{ name: Authorization, value: planted-header }] }
      volumes:
        - { name: disk, csi: { driver: example.com, volumeAttributes: { key: planted-volume } } }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: remote }
provisioner: example.com/remote
parameters: { restuserkey: planted-parameter }
---
# The server runs without its webhook plugins, so this is never called.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: audit }
webhooks:
  - name: audit.example.com
    clientConfig: { url: 'https://127.0.0.1/planted-address' }
    rules: [{ apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [endpoints] }]
    sideEffects: None
    admissionReviewVersions: [v1]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: ceilings.limits.example.com }
spec:
  group: limits.example.com
  scope: Cluster
  names: { kind: Ceiling, plural: ceilings }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties: { replicas: { type: integer } }
              x-kubernetes-validations: [{ rule: self.replicas > 0 }]
---
apiVersion: limits.example.com/v1
kind: Ceiling
metadata: { name: usual }
spec: { replicas: 4 }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: replicas }
spec:
  paramKind: { apiVersion: limits.example.com/v1, kind: Ceiling }
  matchConstraints:
    resourceRules:
      - { apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments] }
  validations: [{ expression: object.spec.replicas <= params.spec.replicas }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: replicas }
spec:
  policyName: replicas
  validationActions: [Deny]
  paramRef: { name: usual, parameterNotFoundAction: Deny }
  matchResources: { namespaceSelector: { matchLabels: { tier: strict } } }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: service-types }
spec:
  paramKind: { apiVersion: v1, kind: ConfigMap }
  matchConstraints:
    resourceRules:
      - { apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [services] }
    namespaceSelector: { matchExpressions: [{ key: tier, operator: Exists }] }
  validations: [{ expression: "object.spec.type in params.data.types.split(',')" }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: service-types-strict }
spec:
  policyName: service-types
  validationActions: [Deny]
  paramRef: { name: allowed, parameterNotFoundAction: Deny }
  matchResources: { namespaceSelector: { matchLabels: { tier: strict } } }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: service-types-open }
spec:
  policyName: service-types
  validationActions: [Warn]
  paramRef: { selector: { matchLabels: { sets: types } }, parameterNotFoundAction: Allow }
  matchResources: { namespaceSelector: { matchLabels: { tier: open } } }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: frozen }
spec:
  matchConstraints:
    resourceRules:
      - { apiGroups: ['*'], apiVersions: ['*'], operations: [CREATE], resources: [ingresses, jobs] }
  validations:
    - expression: "!has(namespaceObject.metadata.annotations) || !('example.com/frozen' in namespaceObject.metadata.annotations)"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: frozen }
spec: { policyName: frozen, validationActions: [Deny] }
