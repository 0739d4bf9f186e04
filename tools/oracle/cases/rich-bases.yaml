# The bases that generated cases start from, as they are.
pod with environment:
  base: pod with environment
  answer:
    stored:
      metadata.generation: 1
      spec.containers[0].ports[0].protocol: TCP
      spec.containers[0].env[1].valueFrom.fieldRef.apiVersion: v1
      spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.containers[0].terminationMessagePolicy: File
      spec.containers[0].imagePullPolicy: IfNotPresent
      spec.restartPolicy: Always
      spec.terminationGracePeriodSeconds: 30
      spec.dnsPolicy: ClusterFirst
      spec.serviceAccount: web
      spec.schedulerName: default-scheduler
      spec.enableServiceLinks: true
pod with probes:
  base: pod with probes
  answer:
    stored:
      metadata.generation: 1
      spec.initContainers[0].terminationMessagePath: /dev/termination-log
      spec.initContainers[0].terminationMessagePolicy: File
      spec.initContainers[0].imagePullPolicy: Always
      spec.initContainers[1].ports[0].protocol: TCP
      spec.initContainers[1].startupProbe.timeoutSeconds: 1
      spec.initContainers[1].startupProbe.periodSeconds: 10
      spec.initContainers[1].startupProbe.successThreshold: 1
      spec.initContainers[1].lifecycle.postStart.httpGet.path: /
      spec.initContainers[1].lifecycle.postStart.httpGet.scheme: HTTP
      spec.initContainers[1].terminationMessagePath: /dev/termination-log
      spec.initContainers[1].terminationMessagePolicy: File
      spec.initContainers[1].imagePullPolicy: Always
      spec.containers[0].livenessProbe.timeoutSeconds: 1
      spec.containers[0].livenessProbe.periodSeconds: 10
      spec.containers[0].livenessProbe.successThreshold: 1
      spec.containers[0].livenessProbe.failureThreshold: 3
      spec.containers[0].readinessProbe.timeoutSeconds: 1
      spec.containers[0].readinessProbe.periodSeconds: 10
      spec.containers[0].readinessProbe.failureThreshold: 3
      spec.containers[0].startupProbe.timeoutSeconds: 1
      spec.containers[0].startupProbe.periodSeconds: 10
      spec.containers[0].startupProbe.successThreshold: 1
      spec.containers[0].startupProbe.failureThreshold: 3
      spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.containers[0].terminationMessagePolicy: File
      spec.containers[0].imagePullPolicy: IfNotPresent
      spec.restartPolicy: Always
      spec.dnsPolicy: ClusterFirst
      spec.schedulerName: default-scheduler
      spec.enableServiceLinks: true
pod with resources:
  base: pod with resources
  answer:
    stored:
      spec.initContainers[0].resources.limits.cpu: '1'
      spec.containers[0].resources.limits.cpu: '1'
      spec.containers[0].resources.limits[example.com/gpu]: '1'
      metadata.generation: 1
      spec.initContainers[0].resources.requests.cpu: '1'
      spec.initContainers[0].resources.requests.memory: 64Mi
      spec.initContainers[0].terminationMessagePath: /dev/termination-log
      spec.initContainers[0].terminationMessagePolicy: File
      spec.initContainers[0].imagePullPolicy: Always
      spec.containers[0].resources.requests[example.com/gpu]: '1'
      spec.containers[0].resources.requests.hugepages-2Mi: 4Mi
      spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.containers[0].terminationMessagePolicy: File
      spec.containers[0].imagePullPolicy: IfNotPresent
      spec.restartPolicy: Always
      spec.terminationGracePeriodSeconds: 30
      spec.dnsPolicy: ClusterFirst
      spec.schedulerName: default-scheduler
      spec.enableServiceLinks: true
pod with shared resources:
  base: pod with shared resources
  answer:
    stored:
      spec.resources.requests.cpu: '1'
      spec.resources.limits.cpu: '2'
      metadata.generation: 1
      spec.initContainers[0].terminationMessagePath: /dev/termination-log
      spec.initContainers[0].terminationMessagePolicy: File
      spec.initContainers[0].imagePullPolicy: Always
      spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.containers[0].terminationMessagePolicy: File
      spec.containers[0].imagePullPolicy: Always
      spec.containers[1].resources.requests.memory: 256Mi
      spec.containers[1].terminationMessagePath: /dev/termination-log
      spec.containers[1].terminationMessagePolicy: File
      spec.containers[1].imagePullPolicy: Always
      spec.restartPolicy: Always
      spec.terminationGracePeriodSeconds: 30
      spec.dnsPolicy: ClusterFirst
      spec.schedulerName: default-scheduler
      spec.enableServiceLinks: true
      spec.resources.requests.memory: 384Mi
pod with security:
  base: pod with security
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
pod on the host:
  base: pod on the host
  answer:
    stored:
      metadata.generation: 1
      spec.containers[0].ports[0].hostPort: 80
      spec.containers[0].ports[0].protocol: TCP
      spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.containers[0].terminationMessagePolicy: File
      spec.containers[0].imagePullPolicy: IfNotPresent
      spec.containers[1].ports[0].protocol: TCP
      spec.containers[1].terminationMessagePath: /dev/termination-log
      spec.containers[1].terminationMessagePolicy: File
      spec.containers[1].imagePullPolicy: Always
      spec.restartPolicy: Always
      spec.terminationGracePeriodSeconds: 30
      spec.schedulerName: default-scheduler
      spec.enableServiceLinks: true
pod on Windows:
  base: pod on Windows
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
pod with node rules:
  base: pod with node rules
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
pod with neighbours:
  base: pod with neighbours
  answer:
    stored:
      metadata.generation: 1
      spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.containers[0].terminationMessagePolicy: File
      spec.containers[0].imagePullPolicy: IfNotPresent
      spec.restartPolicy: Always
      spec.terminationGracePeriodSeconds: 30
      spec.dnsPolicy: ClusterFirst
      spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[1].key: tier
      spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[1].operator: In
      spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[1].values[0]: front
      spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[2].key: track
      spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[2].operator: NotIn
      spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[2].values[0]: stable
      spec.schedulerName: default-scheduler
      spec.enableServiceLinks: true
      spec.topologySpreadConstraints[0].labelSelector.matchExpressions[0].key: track
      spec.topologySpreadConstraints[0].labelSelector.matchExpressions[0].operator: In
      spec.topologySpreadConstraints[0].labelSelector.matchExpressions[0].values[0]: stable
pod with files:
  base: pod with files
  answer:
    stored:
      metadata.generation: 1
      spec.volumes[1].secret.defaultMode: 420
      spec.volumes[2].downwardAPI.items[0].fieldRef.apiVersion: v1
      spec.volumes[2].downwardAPI.defaultMode: 420
      spec.volumes[3].projected.sources[3].downwardAPI.items[0].fieldRef.apiVersion: v1
      spec.volumes[3].projected.defaultMode: 420
      spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.containers[0].terminationMessagePolicy: File
      spec.containers[0].imagePullPolicy: IfNotPresent
      spec.restartPolicy: Always
      spec.terminationGracePeriodSeconds: 30
      spec.dnsPolicy: ClusterFirst
      spec.serviceAccount: web
      spec.schedulerName: default-scheduler
      spec.enableServiceLinks: true
pod with claims:
  base: pod with claims
  answer:
    stored:
      metadata.generation: 1
      spec.volumes[3].ephemeral.volumeClaimTemplate.spec.volumeMode: Filesystem
      spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.containers[0].terminationMessagePolicy: File
      spec.containers[0].imagePullPolicy: IfNotPresent
      spec.restartPolicy: Always
      spec.terminationGracePeriodSeconds: 30
      spec.dnsPolicy: ClusterFirst
      spec.schedulerName: default-scheduler
      spec.enableServiceLinks: true
pod with cloud disks:
  base: pod with cloud disks
  answer:
    warnings:
      - spec.volumes[6].photonPersistentDisk
      - spec.volumes[8].gitRepo
    stored:
      metadata.generation: 1
      spec.volumes[2].azureDisk.cachingMode: ReadWrite
      spec.volumes[2].azureDisk.fsType: ext4
      spec.volumes[2].azureDisk.readOnly: false
      spec.volumes[2].azureDisk.kind: Shared
      spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.containers[0].terminationMessagePolicy: File
      spec.containers[0].imagePullPolicy: IfNotPresent
      spec.restartPolicy: Always
      spec.terminationGracePeriodSeconds: 30
      spec.dnsPolicy: ClusterFirst
      spec.schedulerName: default-scheduler
      spec.enableServiceLinks: true
pod with network disks:
  base: pod with network disks
  answer:
    warnings:
      - spec.volumes[3].cephfs
      - spec.volumes[4].rbd
      - spec.volumes[5].glusterfs
      - spec.volumes[6].flocker
      - spec.volumes[7].quobyte
      - spec.volumes[8].scaleIO
      - spec.volumes[9].storageOS
    stored:
      metadata.generation: 1
      spec.volumes[1].iscsi.iscsiInterface: default
      spec.volumes[4].rbd.pool: rbd
      spec.volumes[4].rbd.user: admin
      spec.volumes[4].rbd.keyring: /etc/ceph/keyring
      spec.volumes[8].scaleIO.storageMode: ThinProvisioned
      spec.volumes[8].scaleIO.fsType: xfs
      spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.containers[0].terminationMessagePolicy: File
      spec.containers[0].imagePullPolicy: IfNotPresent
      spec.restartPolicy: Always
      spec.terminationGracePeriodSeconds: 30
      spec.dnsPolicy: ClusterFirst
      spec.schedulerName: default-scheduler
      spec.enableServiceLinks: true
pod with gated fields:
  base: pod with gated fields
  answer:
    warnings:
      - ''
    stored:
      spec.hostnameOverride: null
      spec.volumes[0].name: cache
      spec.volumes[0].image.reference: null
      spec.volumes[0].image.pullPolicy: null
      spec.volumes[1].name: trust
      spec.volumes[2].name: null
      spec.volumes[2].projected.sources[0].clusterTrustBundle.signerName: null
      spec.volumes[2].projected.sources[0].clusterTrustBundle.path: null
      spec.volumes[2].projected.sources[1].podCertificate.signerName: null
      spec.volumes[2].projected.sources[1].podCertificate.keyType: null
      spec.volumes[2].projected.sources[1].podCertificate.credentialBundlePath: null
      spec.containers[0].restartPolicy: null
      spec.containers[0].restartPolicyRules[0].action: null
      spec.containers[0].restartPolicyRules[0].exitCodes.operator: null
      spec.containers[0].restartPolicyRules[0].exitCodes.values[0]: null
      spec.containers[0].lifecycle.stopSignal: null
      spec.containers[0].volumeMounts[0].name: null
      spec.containers[0].volumeMounts[0].mountPath: null
      metadata.generation: 1
      spec.volumes[1].projected.defaultMode: 420
      spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.containers[0].terminationMessagePolicy: File
      spec.containers[0].imagePullPolicy: IfNotPresent
      spec.restartPolicy: Always
      spec.terminationGracePeriodSeconds: 30
      spec.dnsPolicy: ClusterFirst
      spec.serviceAccount: web
      spec.schedulerName: default-scheduler
      spec.enableServiceLinks: true
pod with an environment file:
  base: pod with an environment file
  answer:
    errors:
      - spec.containers[0].env[0].valueFrom Invalid
rolling Deployment:
  base: rolling Deployment
  answer:
    stored:
      metadata.generation: 1
      spec.template.spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.template.spec.containers[0].terminationMessagePolicy: File
      spec.template.spec.containers[0].imagePullPolicy: IfNotPresent
      spec.template.spec.restartPolicy: Always
      spec.template.spec.terminationGracePeriodSeconds: 30
      spec.template.spec.dnsPolicy: ClusterFirst
      spec.template.spec.schedulerName: default-scheduler
      spec.revisionHistoryLimit: 10
recreating Deployment:
  base: recreating Deployment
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
      spec.revisionHistoryLimit: 10
      spec.progressDeadlineSeconds: 600
full ReplicaSet:
  base: full ReplicaSet
  answer:
    stored:
      metadata.generation: 1
      spec.template.spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.template.spec.containers[0].terminationMessagePolicy: File
      spec.template.spec.containers[0].imagePullPolicy: IfNotPresent
      spec.template.spec.restartPolicy: Always
      spec.template.spec.terminationGracePeriodSeconds: 30
      spec.template.spec.dnsPolicy: ClusterFirst
      spec.template.spec.schedulerName: default-scheduler
full ReplicationController:
  base: full ReplicationController
  answer:
    stored:
      metadata.generation: 1
      spec.template.spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.template.spec.containers[0].terminationMessagePolicy: File
      spec.template.spec.containers[0].imagePullPolicy: IfNotPresent
      spec.template.spec.restartPolicy: Always
      spec.template.spec.terminationGracePeriodSeconds: 30
      spec.template.spec.dnsPolicy: ClusterFirst
      spec.template.spec.schedulerName: default-scheduler
full StatefulSet:
  base: full StatefulSet
  answer:
    stored:
      spec.updateStrategy.rollingUpdate.maxUnavailable: null
      metadata.generation: 1
      spec.template.spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.template.spec.containers[0].terminationMessagePolicy: File
      spec.template.spec.containers[0].imagePullPolicy: IfNotPresent
      spec.template.spec.restartPolicy: Always
      spec.template.spec.terminationGracePeriodSeconds: 30
      spec.template.spec.dnsPolicy: ClusterFirst
      spec.template.spec.schedulerName: default-scheduler
      spec.volumeClaimTemplates[0].kind: PersistentVolumeClaim
      spec.volumeClaimTemplates[0].apiVersion: v1
      spec.volumeClaimTemplates[0].spec.volumeMode: Filesystem
      spec.volumeClaimTemplates[0].status.phase: Pending
      spec.revisionHistoryLimit: 10
      spec.persistentVolumeClaimRetentionPolicy.whenScaled: Retain
full DaemonSet:
  base: full DaemonSet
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
      spec.revisionHistoryLimit: 10
indexed Job:
  base: indexed Job
  answer:
    stored:
      metadata.generation: 1
      metadata.labels[batch.kubernetes.io/job-name]: web
      metadata.labels.job-name: web
      spec.podFailurePolicy.rules[1].onPodConditions[0].status: 'True'
      spec.backoffLimit: 2147483647
      spec.manualSelector: false
      spec.template.metadata.labels[batch.kubernetes.io/job-name]: web
      spec.template.metadata.labels.job-name: web
      spec.template.spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.template.spec.containers[0].terminationMessagePolicy: File
      spec.template.spec.containers[0].imagePullPolicy: IfNotPresent
      spec.template.spec.terminationGracePeriodSeconds: 30
      spec.template.spec.dnsPolicy: ClusterFirst
      spec.template.spec.schedulerName: default-scheduler
      spec.suspend: false
      spec.podReplacementPolicy: Failed
suspended Job:
  base: suspended Job
  answer:
    stored:
      metadata.generation: 1
      metadata.labels.app: web
      metadata.labels.tier: front
      spec.parallelism: 1
      spec.completions: 1
      spec.backoffLimit: 6
      spec.template.spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.template.spec.containers[0].terminationMessagePolicy: File
      spec.template.spec.containers[0].imagePullPolicy: IfNotPresent
      spec.template.spec.terminationGracePeriodSeconds: 30
      spec.template.spec.dnsPolicy: ClusterFirst
      spec.template.spec.schedulerName: default-scheduler
      spec.completionMode: NonIndexed
      spec.podReplacementPolicy: TerminatingOrFailed
full CronJob:
  base: full CronJob
  answer:
    stored:
      metadata.generation: 1
      spec.suspend: false
      spec.jobTemplate.spec.podFailurePolicy.rules[1].onPodConditions[0].status: 'True'
      spec.jobTemplate.spec.template.spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.jobTemplate.spec.template.spec.containers[0].terminationMessagePolicy: File
      spec.jobTemplate.spec.template.spec.containers[0].imagePullPolicy: IfNotPresent
      spec.jobTemplate.spec.template.spec.terminationGracePeriodSeconds: 30
      spec.jobTemplate.spec.template.spec.dnsPolicy: ClusterFirst
      spec.jobTemplate.spec.template.spec.schedulerName: default-scheduler
      spec.successfulJobsHistoryLimit: 3
      spec.failedJobsHistoryLimit: 1
LoadBalancer Service:
  base: LoadBalancer Service
  answer:
    stored:
      spec.ports[0].protocol: TCP
      spec.ports[1].targetPort: 53
      spec.ipFamilies[0]: IPv4
      spec.ipFamilyPolicy: SingleStack
      spec.allocateLoadBalancerNodePorts: true
      spec.internalTrafficPolicy: Cluster
NodePort Service:
  base: NodePort Service
  answer:
    stored:
      spec.ports[0].protocol: TCP
      spec.ports[0].targetPort: 80
      spec.ports[1].protocol: TCP
      spec.ports[1].targetPort: 443
      spec.sessionAffinity: None
      spec.externalTrafficPolicy: Cluster
      spec.internalTrafficPolicy: Cluster
headless Service:
  base: headless Service
  answer:
    stored:
      spec.ports[0].protocol: TCP
      spec.clusterIPs[0]: None
      spec.type: ClusterIP
      spec.sessionAffinity: None
      spec.ipFamilies[0]: IPv4
      spec.ipFamilyPolicy: SingleStack
      spec.internalTrafficPolicy: Cluster
ExternalName Service:
  base: ExternalName Service
  answer:
    stored:
      spec.sessionAffinity: None
full Ingress:
  base: full Ingress
  answer:
    stored:
      metadata.generation: 1
full IngressClass:
  base: full IngressClass
  answer:
    stored:
      metadata.generation: 1
full NetworkPolicy:
  base: full NetworkPolicy
  answer:
    stored:
      metadata.generation: 1
      spec.ingress[0].ports[0].protocol: TCP
      spec.policyTypes[0]: Ingress
      spec.policyTypes[1]: Egress
full ConfigMap:
  base: full ConfigMap
  answer: {}
TLS Secret:
  base: TLS Secret
  answer:
    warnings:
      - ''
    stored:
      stringData[tls.key]: null
      data[tls.key]: aGVsbG8=
registry Secret:
  base: registry Secret
  answer:
    stored:
      stringData[.dockerconfigjson]: null
      data[.dockerconfigjson]: eyJhdXRocyI6IHt9fQ==
login Secret:
  base: login Secret
  answer:
    stored:
      stringData.username: null
      stringData.ssh-privatekey: null
      data.ssh-privatekey: aGVsbG8=
      data.username: d2Vi
full ServiceAccount:
  base: full ServiceAccount
  answer:
    stored:
      secrets[0].namespace: null
full Namespace:
  base: full Namespace
  answer:
    stored:
      metadata.labels[kubernetes.io/metadata.name]: web
      spec.finalizers[1]: kubernetes
full HorizontalPodAutoscaler:
  base: full HorizontalPodAutoscaler
  answer:
    stored:
      spec.behavior.scaleUp.tolerance: null
      spec.behavior.scaleUp.stabilizationWindowSeconds: 0
      spec.behavior.scaleDown.selectPolicy: Max
      spec.behavior.scaleDown.policies[0].type: Percent
      spec.behavior.scaleDown.policies[0].value: 100
      spec.behavior.scaleDown.policies[0].periodSeconds: 15
full HorizontalPodAutoscalerV1:
  base: full HorizontalPodAutoscalerV1
  answer: {}
full PodDisruptionBudget:
  base: full PodDisruptionBudget
  answer:
    stored:
      metadata.generation: 1
full PriorityClass:
  base: full PriorityClass
  answer:
    stored:
      metadata.generation: 1
scoped ResourceQuota:
  base: scoped ResourceQuota
  answer:
    stored:
      spec.hard.pods: '10'
      spec.hard[requests.cpu]: '4'
      spec.hard[limits.cpu]: '8'
counting ResourceQuota:
  base: counting ResourceQuota
  answer:
    stored:
      spec.hard.services: '5'
      spec.hard[count/jobs.batch]: '3'
      spec.hard[requests.example.com/gpu]: '2'
full LimitRange:
  base: full LimitRange
  answer:
    stored:
      spec.limits[0].max.cpu: '2'
      spec.limits[0].default.cpu: '1'
      spec.limits[0].maxLimitRequestRatio.cpu: '4'
      spec.limits[1].max.cpu: '4'
      spec.limits[0].default.memory: 1Gi
      spec.limits[0].defaultRequest.memory: 1Gi
full Role:
  base: full Role
  answer: {}
full ClusterRole:
  base: full ClusterRole
  answer: {}
full RoleBinding:
  base: full RoleBinding
  answer: {}
full ClusterRoleBinding:
  base: full ClusterRoleBinding
  answer: {}
bound PersistentVolumeClaim:
  base: bound PersistentVolumeClaim
  answer:
    stored:
      spec.volumeMode: Filesystem
restored PersistentVolumeClaim:
  base: restored PersistentVolumeClaim
  answer:
    warnings:
      - metadata.annotations[volume.beta.kubernetes.io/storage-class]
full StorageClass:
  base: full StorageClass
  answer: {}
CSI PersistentVolume:
  base: CSI PersistentVolume
  answer:
    stored:
      spec.persistentVolumeReclaimPolicy: Retain
      spec.volumeMode: Filesystem
local PersistentVolume:
  base: local PersistentVolume
  answer:
    warnings:
      - spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].key
    stored:
      spec.volumeMode: Filesystem
NFS PersistentVolume:
  base: NFS PersistentVolume
  answer:
    stored:
      spec.persistentVolumeReclaimPolicy: Retain
      spec.volumeMode: Filesystem
Azure PersistentVolume:
  base: Azure PersistentVolume
  answer:
    stored:
      spec.persistentVolumeReclaimPolicy: Retain
      spec.volumeMode: Filesystem
Ceph PersistentVolume:
  base: Ceph PersistentVolume
  answer:
    warnings:
      - spec.cephfs
    stored:
      spec.persistentVolumeReclaimPolicy: Retain
      spec.volumeMode: Filesystem
RBD PersistentVolume:
  base: RBD PersistentVolume
  answer:
    warnings:
      - spec.rbd
    stored:
      spec.rbd.pool: rbd
      spec.rbd.user: admin
      spec.rbd.keyring: /etc/ceph/keyring
      spec.persistentVolumeReclaimPolicy: Retain
      spec.volumeMode: Filesystem
Cinder PersistentVolume:
  base: Cinder PersistentVolume
  answer:
    stored:
      spec.persistentVolumeReclaimPolicy: Retain
      spec.volumeMode: Filesystem
Flex PersistentVolume:
  base: Flex PersistentVolume
  answer:
    stored:
      spec.persistentVolumeReclaimPolicy: Retain
      spec.volumeMode: Filesystem
Gluster PersistentVolume:
  base: Gluster PersistentVolume
  answer:
    warnings:
      - spec.glusterfs
    stored:
      spec.persistentVolumeReclaimPolicy: Retain
      spec.volumeMode: Filesystem
iSCSI PersistentVolume:
  base: iSCSI PersistentVolume
  answer:
    stored:
      spec.iscsi.iscsiInterface: default
      spec.persistentVolumeReclaimPolicy: Retain
      spec.volumeMode: Filesystem
ScaleIO PersistentVolume:
  base: ScaleIO PersistentVolume
  answer:
    warnings:
      - spec.scaleIO
    stored:
      spec.scaleIO.storageMode: ThinProvisioned
      spec.scaleIO.fsType: xfs
      spec.persistentVolumeReclaimPolicy: Retain
      spec.volumeMode: Filesystem
StorageOS PersistentVolume:
  base: StorageOS PersistentVolume
  answer:
    warnings:
      - spec.storageOS
    stored:
      spec.persistentVolumeReclaimPolicy: Retain
      spec.volumeMode: Filesystem
