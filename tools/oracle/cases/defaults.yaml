# What the server adds to each minimal base. The other files record only what differs from this.
Pod:
  base: Pod
  answer:
    stored:
      metadata.generation: 1
      spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.containers[0].terminationMessagePolicy: File
      spec.containers[0].imagePullPolicy: IfNotPresent
      spec.restartPolicy: Always
      spec.terminationGracePeriodSeconds: 30
      spec.dnsPolicy: ClusterFirst
      spec.schedulerName: default-scheduler
      spec.enableServiceLinks: true
PodTemplate:
  base: PodTemplate
  answer:
    stored:
      metadata.generation: 1
      template.spec.containers[0].terminationMessagePath: /dev/termination-log
      template.spec.containers[0].terminationMessagePolicy: File
      template.spec.containers[0].imagePullPolicy: IfNotPresent
      template.spec.restartPolicy: Always
      template.spec.terminationGracePeriodSeconds: 30
      template.spec.dnsPolicy: ClusterFirst
      template.spec.schedulerName: default-scheduler
ReplicationController:
  base: ReplicationController
  answer:
    stored:
      metadata.generation: 1
      metadata.labels.app: web
      spec.replicas: 1
      spec.selector.app: web
      spec.template.spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.template.spec.containers[0].terminationMessagePolicy: File
      spec.template.spec.containers[0].imagePullPolicy: IfNotPresent
      spec.template.spec.restartPolicy: Always
      spec.template.spec.terminationGracePeriodSeconds: 30
      spec.template.spec.dnsPolicy: ClusterFirst
      spec.template.spec.schedulerName: default-scheduler
ReplicaSet:
  base: ReplicaSet
  answer:
    stored:
      metadata.generation: 1
      spec.replicas: 1
      spec.template.spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.template.spec.containers[0].terminationMessagePolicy: File
      spec.template.spec.containers[0].imagePullPolicy: IfNotPresent
      spec.template.spec.restartPolicy: Always
      spec.template.spec.terminationGracePeriodSeconds: 30
      spec.template.spec.dnsPolicy: ClusterFirst
      spec.template.spec.schedulerName: default-scheduler
Deployment:
  base: Deployment
  answer:
    stored:
      metadata.generation: 1
      spec.replicas: 1
      spec.template.spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.template.spec.containers[0].terminationMessagePolicy: File
      spec.template.spec.containers[0].imagePullPolicy: IfNotPresent
      spec.template.spec.restartPolicy: Always
      spec.template.spec.terminationGracePeriodSeconds: 30
      spec.template.spec.dnsPolicy: ClusterFirst
      spec.template.spec.schedulerName: default-scheduler
      spec.strategy.type: RollingUpdate
      spec.strategy.rollingUpdate.maxUnavailable: 25%
      spec.strategy.rollingUpdate.maxSurge: 25%
      spec.revisionHistoryLimit: 10
      spec.progressDeadlineSeconds: 600
StatefulSet:
  base: StatefulSet
  answer:
    stored:
      metadata.generation: 1
      spec.replicas: 1
      spec.template.spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.template.spec.containers[0].terminationMessagePolicy: File
      spec.template.spec.containers[0].imagePullPolicy: IfNotPresent
      spec.template.spec.restartPolicy: Always
      spec.template.spec.terminationGracePeriodSeconds: 30
      spec.template.spec.dnsPolicy: ClusterFirst
      spec.template.spec.schedulerName: default-scheduler
      spec.serviceName: ''
      spec.podManagementPolicy: OrderedReady
      spec.updateStrategy.type: RollingUpdate
      spec.updateStrategy.rollingUpdate.partition: 0
      spec.revisionHistoryLimit: 10
      spec.persistentVolumeClaimRetentionPolicy.whenDeleted: Retain
      spec.persistentVolumeClaimRetentionPolicy.whenScaled: Retain
DaemonSet:
  base: DaemonSet
  answer:
    stored:
      metadata.generation: 1
      metadata.annotations[deprecated.daemonset.template.generation]: '1'
      spec.template.spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.template.spec.containers[0].terminationMessagePolicy: File
      spec.template.spec.containers[0].imagePullPolicy: IfNotPresent
      spec.template.spec.restartPolicy: Always
      spec.template.spec.terminationGracePeriodSeconds: 30
      spec.template.spec.dnsPolicy: ClusterFirst
      spec.template.spec.schedulerName: default-scheduler
      spec.updateStrategy.type: RollingUpdate
      spec.updateStrategy.rollingUpdate.maxUnavailable: 1
      spec.updateStrategy.rollingUpdate.maxSurge: 0
      spec.revisionHistoryLimit: 10
Job:
  base: Job
  answer:
    stored:
      metadata.generation: 1
      metadata.labels[batch.kubernetes.io/job-name]: web
      metadata.labels.job-name: web
      spec.parallelism: 1
      spec.completions: 1
      spec.backoffLimit: 6
      spec.manualSelector: false
      spec.template.metadata.labels[batch.kubernetes.io/job-name]: web
      spec.template.metadata.labels.job-name: web
      spec.template.spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.template.spec.containers[0].terminationMessagePolicy: File
      spec.template.spec.containers[0].imagePullPolicy: IfNotPresent
      spec.template.spec.terminationGracePeriodSeconds: 30
      spec.template.spec.dnsPolicy: ClusterFirst
      spec.template.spec.schedulerName: default-scheduler
      spec.completionMode: NonIndexed
      spec.suspend: false
      spec.podReplacementPolicy: TerminatingOrFailed
CronJob:
  base: CronJob
  answer:
    stored:
      metadata.generation: 1
      spec.concurrencyPolicy: Allow
      spec.suspend: false
      spec.jobTemplate.spec.template.spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.jobTemplate.spec.template.spec.containers[0].terminationMessagePolicy: File
      spec.jobTemplate.spec.template.spec.containers[0].imagePullPolicy: IfNotPresent
      spec.jobTemplate.spec.template.spec.terminationGracePeriodSeconds: 30
      spec.jobTemplate.spec.template.spec.dnsPolicy: ClusterFirst
      spec.jobTemplate.spec.template.spec.schedulerName: default-scheduler
      spec.successfulJobsHistoryLimit: 3
      spec.failedJobsHistoryLimit: 1
Service:
  base: Service
  answer:
    stored:
      spec.ports[0].protocol: TCP
      spec.ports[0].targetPort: 80
      spec.type: ClusterIP
      spec.sessionAffinity: None
      spec.ipFamilies[0]: IPv4
      spec.ipFamilyPolicy: SingleStack
      spec.internalTrafficPolicy: Cluster
Ingress:
  base: Ingress
  answer:
    stored:
      metadata.generation: 1
IngressClass:
  base: IngressClass
  answer:
    stored:
      metadata.generation: 1
NetworkPolicy:
  base: NetworkPolicy
  answer:
    stored:
      metadata.generation: 1
      spec.policyTypes[0]: Ingress
ConfigMap:
  base: ConfigMap
  answer: {}
Secret:
  base: Secret
  answer:
    stored:
      type: Opaque
ServiceAccount:
  base: ServiceAccount
  answer: {}
Namespace:
  base: Namespace
  answer:
    stored:
      metadata.labels[kubernetes.io/metadata.name]: web
      spec.finalizers[0]: kubernetes
HorizontalPodAutoscaler:
  base: HorizontalPodAutoscaler
  answer:
    stored:
      spec.minReplicas: 1
      spec.metrics[0].type: Resource
      spec.metrics[0].resource.name: cpu
      spec.metrics[0].resource.target.type: Utilization
      spec.metrics[0].resource.target.averageUtilization: 80
HorizontalPodAutoscalerV1:
  base: HorizontalPodAutoscalerV1
  answer:
    stored:
      spec.minReplicas: 1
      spec.targetCPUUtilizationPercentage: 80
PodDisruptionBudget:
  base: PodDisruptionBudget
  answer:
    stored:
      metadata.generation: 1
PriorityClass:
  base: PriorityClass
  answer:
    stored:
      metadata.generation: 1
      preemptionPolicy: PreemptLowerPriority
ResourceQuota:
  base: ResourceQuota
  answer: {}
LimitRange:
  base: LimitRange
  answer: {}
PersistentVolumeClaim:
  base: PersistentVolumeClaim
  answer:
    stored:
      spec.volumeMode: Filesystem
PersistentVolume:
  base: PersistentVolume
  answer:
    stored:
      spec.hostPath.type: ''
      spec.persistentVolumeReclaimPolicy: Retain
      spec.volumeMode: Filesystem
StorageClass:
  base: StorageClass
  answer:
    stored:
      reclaimPolicy: Delete
      volumeBindingMode: Immediate
Role:
  base: Role
  answer: {}
ClusterRole:
  base: ClusterRole
  answer: {}
RoleBinding:
  base: RoleBinding
  answer:
    stored:
      subjects[0].apiGroup: rbac.authorization.k8s.io
      roleRef.apiGroup: rbac.authorization.k8s.io
ClusterRoleBinding:
  base: ClusterRoleBinding
  answer:
    stored:
      subjects[0].apiGroup: rbac.authorization.k8s.io
      roleRef.apiGroup: rbac.authorization.k8s.io
mutatingWebhooks:
  base: mutatingWebhooks
  answer:
    stored:
      metadata.generation: 1
      webhooks[0].clientConfig.service.port: 443
      webhooks[0].rules[0].scope: '*'
      webhooks[0].failurePolicy: Fail
      webhooks[0].matchPolicy: Equivalent
      webhooks[0].timeoutSeconds: 10
      webhooks[0].reinvocationPolicy: Never
validatingWebhooks:
  base: validatingWebhooks
  answer:
    stored:
      metadata.generation: 1
      webhooks[0].clientConfig.service.port: 443
      webhooks[0].rules[0].scope: '*'
      webhooks[0].failurePolicy: Fail
      webhooks[0].matchPolicy: Equivalent
      webhooks[0].timeoutSeconds: 10
      webhooks[1].failurePolicy: Fail
      webhooks[1].matchPolicy: Equivalent
      webhooks[1].timeoutSeconds: 10
apiService:
  base: apiService
  answer:
    stored:
      spec.service.port: 443
endpoints:
  base: endpoints
  answer:
    warnings:
      - ''
    stored:
      subsets[0].ports[0].protocol: TCP
endpointSlice:
  base: endpointSlice
  answer:
    stored:
      metadata.generation: 1
      ports[0].protocol: TCP
runtimeClass:
  base: runtimeClass
  answer: {}
csiDriver:
  base: csiDriver
  answer:
    stored:
      spec.attachRequired: true
      spec.podInfoOnMount: false
      spec.storageCapacity: false
      spec.fsGroupPolicy: ReadWriteOnceWithFSType
      spec.requiresRepublish: false
      spec.seLinuxMount: false
volumeAttributesClass:
  base: volumeAttributesClass
  answer: {}
lease:
  base: lease
  answer: {}
node:
  base: node
  answer:
    stored:
      spec.configSource.configMap.name: null
      spec.configSource.configMap.namespace: null
      spec.configSource.configMap.kubeletConfigKey: null
      spec.podCIDR: 10.1.0.0/24
flowSchema:
  base: flowSchema
  answer:
    stored:
      metadata.generation: 1
      spec.matchingPrecedence: 1000
priorityLevel:
  base: priorityLevel
  answer:
    stored:
      metadata.generation: 1
      spec.limited.nominalConcurrencyShares: 30
      spec.limited.limitResponse.queuing.queueLengthLimit: 50
      spec.limited.lendablePercent: 0
exemptLevel:
  base: exemptLevel
  answer:
    errors:
      - spec.type Invalid
deviceClass:
  base: deviceClass
  answer:
    stored:
      metadata.generation: 1
resourceClaim:
  base: resourceClaim
  answer:
    stored:
      spec.devices.requests[0].exactly.capacity.requests.a: null
      spec.devices.requests[0].exactly.allocationMode: ExactCount
      spec.devices.requests[0].exactly.count: 1
      spec.devices.requests[0].exactly.tolerations[0].operator: Equal
      spec.devices.requests[1].firstAvailable[0].allocationMode: ExactCount
resourceClaimTemplate:
  base: resourceClaimTemplate
  answer:
    stored:
      spec.spec.devices.requests[0].exactly.capacity.requests.a: null
      spec.spec.devices.requests[0].exactly.allocationMode: ExactCount
      spec.spec.devices.requests[0].exactly.count: 1
      spec.spec.devices.requests[0].exactly.tolerations[0].operator: Equal
      spec.spec.devices.requests[1].firstAvailable[0].allocationMode: ExactCount
storageCapacity:
  base: storageCapacity
  answer: {}
admissionPolicy:
  base: admissionPolicy
  answer:
    stored:
      metadata.generation: 1
      spec.matchConstraints.resourceRules[0].scope: '*'
      spec.matchConstraints.excludeResourceRules[0].scope: '*'
      spec.matchConstraints.matchPolicy: Equivalent
      spec.failurePolicy: Fail
admissionBinding:
  base: admissionBinding
  answer:
    stored:
      metadata.generation: 1
      spec.matchResources.resourceRules[0].scope: '*'
      spec.matchResources.excludeResourceRules[0].scope: '*'
      spec.matchResources.matchPolicy: Equivalent
