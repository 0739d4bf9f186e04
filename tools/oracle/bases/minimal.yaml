# The least that the server accepts of each kind.
Pod:
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec: &pod
    containers: &containers
      - {name: app, image: 'nginx:1.27'}
PodTemplate:
  apiVersion: v1
  kind: PodTemplate
  metadata: {name: web}
  template: &template
    metadata: {labels: {app: web}}
    spec: *pod
ReplicationController:
  apiVersion: v1
  kind: ReplicationController
  metadata: {name: web}
  spec: {template: *template}
ReplicaSet:
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: web}
  spec: &workload
    selector: {matchLabels: {app: web}}
    template: *template
Deployment: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: *workload}
StatefulSet: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: web}, spec: *workload}
DaemonSet: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: web}, spec: *workload}
Job:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: web}
  spec: &job
    template:
      spec: {restartPolicy: Never, containers: *containers}
CronJob:
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: web}
  spec: {schedule: '0 3 * * *', jobTemplate: {spec: *job}}
Service:
  apiVersion: v1
  kind: Service
  metadata: {name: web}
  spec: {ports: [{port: 80}]}
Ingress:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: web}
  spec:
    rules:
      - http:
          paths:
            - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
IngressClass:
  apiVersion: networking.k8s.io/v1
  kind: IngressClass
  metadata: {name: web}
  spec: {controller: example.com/ingress}
NetworkPolicy:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: web}
  spec: {podSelector: {}}
ConfigMap: {apiVersion: v1, kind: ConfigMap, metadata: {name: web}}
Secret: {apiVersion: v1, kind: Secret, metadata: {name: web}}
ServiceAccount: {apiVersion: v1, kind: ServiceAccount, metadata: {name: web}}
Namespace: {apiVersion: v1, kind: Namespace, metadata: {name: web}}
HorizontalPodAutoscaler:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web}
  spec: &autoscaler
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 5
HorizontalPodAutoscalerV1:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata: {name: web}
  spec: *autoscaler
PodDisruptionBudget:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: web}
  spec: {selector: {matchLabels: {app: web}}}
PriorityClass:
  apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata: {name: web}
  value: 1000
ResourceQuota: {apiVersion: v1, kind: ResourceQuota, metadata: {name: web}}
LimitRange: {apiVersion: v1, kind: LimitRange, metadata: {name: web}}
PersistentVolumeClaim:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: web}
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
PersistentVolume:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: web}
  spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /data}}
StorageClass:
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: web}
  provisioner: example.com/disk
Role:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: web}
  rules: &rules
    - {apiGroups: [''], resources: [pods], verbs: [get]}
ClusterRole:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: web}
  rules: *rules
RoleBinding:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: web}
  roleRef: {kind: Role, name: web}
  subjects: [{kind: User, name: reader}]
ClusterRoleBinding:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: web}
  roleRef: {kind: ClusterRole, name: web}
  subjects: [{kind: User, name: reader}]
