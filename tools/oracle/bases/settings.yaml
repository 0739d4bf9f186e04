full ConfigMap:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: web}
  immutable: true
  data: {app.conf: 'a = 1', colour: blue}
  binaryData: {logo: aGVsbG8=}
TLS Secret:
  apiVersion: v1
  kind: Secret
  metadata: {name: web}
  type: kubernetes.io/tls
  data: {tls.crt: aGVsbG8=}
  stringData: {tls.key: hello}
registry Secret:
  apiVersion: v1
  kind: Secret
  metadata: {name: web}
  type: kubernetes.io/dockerconfigjson
  immutable: true
  stringData: {.dockerconfigjson: '{"auths": {}}'}
login Secret:
  apiVersion: v1
  kind: Secret
  metadata: {name: web, annotations: {kubernetes.io/service-account.name: web}}
  type: kubernetes.io/basic-auth
  stringData: {username: web, ssh-privatekey: hello}
full ServiceAccount:
  apiVersion: v1
  kind: ServiceAccount
  metadata: {name: web}
  secrets: [{name: keys, namespace: shop}]
  imagePullSecrets: [{name: registry}]
full Namespace:
  apiVersion: v1
  kind: Namespace
  metadata: {name: web, labels: {pod-security.kubernetes.io/enforce: baseline}}
  spec: {finalizers: [example.com/cleanup]}
full HorizontalPodAutoscaler:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web}
  spec:
    scaleTargetRef: &target {apiVersion: apps/v1, kind: Deployment, name: web}
    minReplicas: 2
    maxReplicas: 10
    metrics:
      - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}
      - type: ContainerResource
        containerResource: {name: memory, container: app, target: &average {type: AverageValue, averageValue: 100Mi}}
      - {type: Pods, pods: {metric: {name: requests}, target: *average}}
      - type: Object
        object: {describedObject: *target, metric: {name: hits}, target: {type: Value, value: 2k}}
      - {type: External, external: {metric: {name: queue, selector: {matchLabels: {app: web}}}, target: *average}}
    behavior:
      scaleUp: {selectPolicy: Max, tolerance: 50m, policies: [{type: Pods, value: 4, periodSeconds: 60}]}
      scaleDown: {stabilizationWindowSeconds: 120}
full HorizontalPodAutoscalerV1:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata: {name: web}
  spec: {scaleTargetRef: *target, minReplicas: 2, maxReplicas: 10, targetCPUUtilizationPercentage: 70}
full PodDisruptionBudget:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: web}
  spec:
    minAvailable: 50%
    unhealthyPodEvictionPolicy: AlwaysAllow
    selector: {matchLabels: {app: web}, matchExpressions: [{key: tier, operator: Exists}]}
full PriorityClass:
  apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata: {name: web}
  value: 1000000000
  preemptionPolicy: Never
scoped ResourceQuota:
  apiVersion: v1
  kind: ResourceQuota
  metadata: {name: web}
  spec:
    hard: {pods: 10, requests.cpu: 4, limits.cpu: 8}
    scopes: [NotTerminating]
    scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}
counting ResourceQuota:
  apiVersion: v1
  kind: ResourceQuota
  metadata: {name: web}
  spec: {hard: {services: 5, count/jobs.batch: 3, requests.storage: 1Ti, requests.example.com/gpu: 2}}
full LimitRange:
  apiVersion: v1
  kind: LimitRange
  metadata: {name: web}
  spec:
    limits:
      - type: Container
        min: {cpu: 100m}
        max: {cpu: 2, memory: 1Gi}
        default: {cpu: 1}
        defaultRequest: {cpu: 500m}
        maxLimitRequestRatio: {cpu: 4}
      - {type: Pod, max: {cpu: 4}}
      - {type: PersistentVolumeClaim, min: {storage: 1Gi}}
full Role:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: 'shop:reader'}
  rules: [{apiGroups: ['', apps], resources: [pods/log], resourceNames: [web], verbs: [get, list]}]
full ClusterRole:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: web}
  aggregationRule: {clusterRoleSelectors: [{matchLabels: {app: web}}]}
  rules: [{nonResourceURLs: [/healthz], verbs: [get]}]
full RoleBinding:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: web}
  roleRef: &role {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
  subjects: &subjects
    - {kind: ServiceAccount, name: web, namespace: shop}
    - {kind: Group, name: readers, apiGroup: rbac.authorization.k8s.io}
full ClusterRoleBinding:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: web}
  roleRef: *role
  subjects: *subjects
