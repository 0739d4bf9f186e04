# Objects that act on one another, to be mistreated together.
apiVersion: v1
kind: Namespace
metadata:
  name: default
  labels: { pod-security.kubernetes.io/warn: restricted }
---
apiVersion: apps.kruise.io/v1alpha1
kind: CloneSet
metadata: { name: shop }
spec:
  replicas: 3
  selector: { matchLabels: { app: shop } }
  updateStrategy: { type: InPlaceIfPossible, partition: 1, maxUnavailable: 20% }
  template: # Gets the sidecar.
    metadata: { labels: { app: shop } }
    spec:
      containers:
        - name: shop
          image: shop:1.2
          ports: [{ name: http, containerPort: 8080 }]
          resources: { limits: { cpu: 500m, memory: 1Gi } }
---
apiVersion: apps.kruise.io/v1alpha1
kind: SidecarSet
metadata: { name: logs }
spec:
  selector: { matchLabels: { app: shop } }
  containers:
    - name: logs
      image: fluent-bit:3.1
      podInjectPolicy: BeforeAppContainer
      volumeMounts: [{ name: logs, mountPath: /logs }]
  volumes: [{ name: logs, emptyDir: {} }]
---
apiVersion: apps.kruise.io/v1alpha1
kind: UnitedDeployment
metadata: { name: zones }
spec:
  replicas: 4
  selector: { matchLabels: { app: zones } }
  template:
    deploymentTemplate:
      metadata: { labels: { app: zones } }
      spec:
        selector: { matchLabels: { app: zones } }
        template:
          metadata: { labels: { app: zones } }
          spec: { containers: [{ name: main, image: 'zones:1' }] }
  topology:
    subsets:
      - name: a
        replicas: 50%
        nodeSelectorTerm: { matchExpressions: [{ key: zone, operator: In, values: [a] }] }
      - name: b
---
apiVersion: v1
kind: Pod
metadata:
  name: probe
  labels: { app: shop }
spec: { containers: [{ name: main, image: 'busybox:1.36' }] }
---
apiVersion: v1
kind: Service
metadata: { name: shop }
spec:
  selector: { app: shop }
  ports: [{ port: 80, targetPort: http }]
---
apiVersion: v1
kind: ConfigMap
metadata: { name: settings }
data: { team: tills }
---
apiVersion: policy.kcloudlabs.io/v1alpha1
kind: ClusterOverridePolicy
metadata: { name: house-rules }
spec:
  resourceSelectors:
    - { apiVersion: v1, kind: Pod, labelSelector: { matchLabels: { app: shop } } }
    - { apiVersion: apps.kruise.io/v1alpha1, kind: CloneSet }
  overrideRules:
    - targetOperations: [CREATE, UPDATE]
      overriders:
        plaintext:
          - { op: add, path: /metadata/annotations/owner, value: tills }
    - targetOperations: [CREATE]
      overriders:
        template:
          type: labels
          operation: add
          path: team
          valueRef:
            from: k8s
            path: /data/team
            k8s: { apiVersion: v1, kind: ConfigMap, namespace: default, name: settings }
    - targetOperations: [CREATE]
      overriders:
        template:
          type: resourcesOversell
          operation: add
          resourcesOversell: { cpuFactor: '0.5' }
---
apiVersion: policy.kcloudlabs.io/v1alpha1
kind: OverridePolicy
metadata: { name: spot }
spec:
  overrideRules:
    - targetOperations: [CREATE]
      overriders:
        origin:
          - type: tolerations
            operation: add
            tolerations: [{ key: spot, operator: Exists }]
