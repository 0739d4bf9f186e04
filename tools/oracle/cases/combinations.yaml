# Rules that take several particular fields at once, which generated edits seldom reach.
a user namespace with a block device:
  base: pod with claims
  set:
    pod.hostUsers: false
  answer:
    errors:
      - spec.containers[0].volumeDevices Forbidden
a network sysctl on the host network:
  base: pod on the host
  set:
    pod.securityContext.sysctls: [{name: net.core.somaxconn, value: '1'}]
  answer:
    errors:
      - spec.securityContext.sysctls[0].name Invalid
an IPC sysctl with the host IPC:
  base: Pod
  set:
    pod.hostIPC: true
    pod.securityContext.sysctls: [{name: kernel/shmmax, value: '1'}]
  answer:
    errors:
      - spec.securityContext.sysctls[0].name Invalid
a sidecar and a container on one host port:
  base: pod with probes
  set:
    pod.initContainers[1].ports[0].hostPort: 80
    container.ports: [{containerPort: 80, hostPort: 80}]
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
      spec.containers[0].ports[0].protocol: TCP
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
host process containers mixed with others:
  base: pod on Windows
  set:
    pod.securityContext: null
    pod.containers[1]: {name: logs, image: a}
  answer:
    errors:
      - spec Invalid
a recursive read-only mount that propagates:
  base: pod with files
  set:
    container.volumeMounts[1].mountPropagation: HostToContainer
  answer:
    errors:
      - spec.containers[0].volumeMounts.recursiveReadOnly Forbidden
huge pages of the pod without cpu or memory:
  base: Pod
  set:
    pod.resources: {limits: {hugepages-2Mi: 2Mi}}
  answer:
    errors:
      - spec.resources Forbidden
containers that want more huge pages than their pod:
  base: pod with shared resources
  set:
    pod.resources.limits.hugepages-2Mi: 2Mi
    container.resources.limits.hugepages-2Mi: 4Mi
  answer:
    errors:
      - spec.resources.containers[0][hugepages-2Mi].limits Invalid
      - spec.resources.limits[hugepages-2Mi] Invalid
      - spec.resources.requests[hugepages-2Mi] Invalid
a sidecar that outgrows the pod beside an init container:
  base: pod with shared resources
  set:
    pod.initContainers[1]: {name: setup, image: a, resources: {requests: {cpu: 950m}}}
  answer:
    errors:
      - spec.resources.requests[cpu] Invalid
a resize that restarts in a pod that never does:
  base: pod with resources
  set:
    pod.restartPolicy: Never
    container.resizePolicy[0].restartPolicy: RestartContainer
  answer:
    errors:
      - spec.containers[0].resizePolicy Invalid
an ephemeral volume whose claim name is too long:
  base: pod with claims
  set:
    metadata.name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  answer:
    errors:
      - spec.containers[0].volumeDevices[1].name NotFound
      - spec.volumes[3].name Invalid
a claim that an ephemeral volume would create:
  base: pod with claims
  set:
    pod.volumes[1].persistentVolumeClaim.claimName: web-scratch
  answer:
    errors:
      - spec.volumes[1].persistentVolumeClaim.claimName Invalid
an Indexed Job whose last host name is too long:
  base: indexed Job
  set:
    metadata.name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  answer:
    errors:
      - metadata.name Invalid
many completions need a limit on failed indexes:
  base: indexed Job
  set:
    spec.completions: 100001
    spec.maxFailedIndexes: null
  answer:
    errors:
      - spec.maxFailedIndexes Required
many completions limit the parallelism:
  base: indexed Job
  set:
    spec.completions: 100001
    spec.parallelism: 10001
    spec.maxFailedIndexes: 10001
  answer:
    errors:
      - spec.maxFailedIndexes Invalid
      - spec.parallelism Invalid
a succeeded count above the completions:
  base: indexed Job
  set:
    spec.successPolicy.rules[0]: {succeededCount: 6}
  answer:
    errors:
      - spec.successPolicy.rules[0].succeededCount Invalid
a failure policy with replacement on termination:
  base: indexed Job
  set:
    spec.podReplacementPolicy: TerminatingOrFailed
  answer:
    errors:
      - spec.podReplacementPolicy NotSupported
a mirror pod that names a service account:
  base: pod on the host
  set:
    metadata.annotations[kubernetes.io/config.mirror]: a
    pod.serviceAccountName: web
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
      spec.serviceAccount: web
      spec.schedulerName: default-scheduler
      spec.enableServiceLinks: true
a health check on the node port of a port:
  base: LoadBalancer Service
  set:
    spec.healthCheckNodePort: 30999
    spec.ports[0].nodePort: 30999
  answer:
    refusal: '500 Internal error occurred: failed to allocate requested HealthCheck NodePort 30999: provided port is already allocated'
one node port for two protocols:
  base: NodePort Service
  set:
    spec.ports[1]: {name: udp, port: 80, protocol: UDP, nodePort: 30080}
  answer:
    stored:
      spec.ports[0].protocol: TCP
      spec.ports[0].targetPort: 80
      spec.ports[1].targetPort: 80
      spec.sessionAffinity: None
      spec.externalTrafficPolicy: Cluster
      spec.internalTrafficPolicy: Cluster
a gated pod may narrow its node rules:
  base: pod with node rules
  previous: {}
  set:
    pod.nodeSelector.zone: a
    pod.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[2]: {key: ssd, operator: Exists}
  answer:
    stored:
      metadata.generation: 2
      spec.containers[0].terminationMessagePath: /dev/termination-log
      spec.containers[0].terminationMessagePolicy: File
      spec.containers[0].imagePullPolicy: IfNotPresent
      spec.restartPolicy: Always
      spec.terminationGracePeriodSeconds: 30
      spec.dnsPolicy: ClusterFirst
      spec.schedulerName: default-scheduler
      spec.enableServiceLinks: true
a gated pod may not add a node term:
  base: pod with node rules
  previous: {}
  set:
    pod.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[1]: {matchExpressions: [{key: ssd, operator: Exists}]}
  answer:
    errors:
      - spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms Invalid
a negative grace period may become one:
  base: Pod
  previous:
    pod.terminationGracePeriodSeconds: -5
  set:
    pod.terminationGracePeriodSeconds: 1
  answer: {}
a suspended Job that has started may not move:
  base: suspended Job
  previous:
    status: {startTime: '2024-05-01T10:00:00Z'}
  set:
    pod.nodeSelector.zone: a
  answer:
    errors:
      - spec.template Invalid
an Indexed Job scales completions with parallelism:
  base: indexed Job
  previous: {}
  set:
    spec.completions: 8
    spec.parallelism: 8
  answer:
    errors:
      - spec.selector Invalid
      - spec.selector Required
      - spec.template Invalid
      - spec.template.metadata.labels Invalid
a bound claim may not shrink to its capacity:
  base: bound PersistentVolumeClaim
  previous: {}
  set:
    spec.resources.requests.storage: 512Mi
  answer:
    errors:
      - spec.resources.requests.storage Forbidden
a bound claim may not drop an applied attributes class:
  base: bound PersistentVolumeClaim
  previous:
    status.currentVolumeAttributesClassName: gold
  set:
    spec.volumeAttributesClassName: null
  answer:
    errors:
      - spec.volumeAttributesClassName Forbidden
a claim moves its class from the annotation to the field:
  base: restored PersistentVolumeClaim
  previous: {}
  set:
    spec.storageClassName: fast
    metadata.annotations: null
  answer: {}
a volume moves from a beta to a stable zone label:
  base: local PersistentVolume
  previous: {}
  set:
    spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].key: topology.kubernetes.io/zone
  answer:
    stored:
      spec.volumeMode: Filesystem
a StatefulSet mounts a claim template that shadows a volume:
  base: full StatefulSet
  set:
    pod.volumes: [{name: data, hostPath: {path: ''}}]
  answer:
    stored:
      spec.updateStrategy.rollingUpdate.maxUnavailable: null
      metadata.generation: 1
      spec.template.spec.volumes[0].hostPath.type: ''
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
a StatefulSet uses a claim template as a device:
  base: full StatefulSet
  set:
    container.volumeMounts: null
    container.volumeDevices: [{name: data, devicePath: /dev/a}]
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
a writable GCE disk with several replicas:
  base: rolling Deployment
  set:
    pod.volumes: [{name: a, gcePersistentDisk: {pdName: a}}]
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
negative counts in a CronJob:
  base: CronJob
  set:
    spec.startingDeadlineSeconds: -1
    spec.successfulJobsHistoryLimit: -1
    spec.concurrencyPolicy: Queue
  answer:
    errors:
      - spec.concurrencyPolicy NotSupported
      - spec.startingDeadlineSeconds Invalid
      - spec.successfulJobsHistoryLimit Invalid
negative counts in a StatefulSet:
  base: full StatefulSet
  set:
    spec.minReadySeconds: -1
    spec.updateStrategy.rollingUpdate.partition: -1
  answer:
    errors:
      - spec.minReadySeconds Invalid
      - spec.updateStrategy.rollingUpdate.partition Invalid
negative counts in a DaemonSet:
  base: DaemonSet
  set:
    spec.minReadySeconds: -1
    spec.revisionHistoryLimit: -1
  answer:
    errors:
      - spec.minReadySeconds Invalid
      - spec.revisionHistoryLimit Invalid
negative counts in a ReplicaSet:
  base: ReplicaSet
  set:
    spec.minReadySeconds: -1
    spec.replicas: -1
  answer:
    errors:
      - spec.minReadySeconds Invalid
      - spec.replicas Invalid
a negative size and no domains:
  base: pod with neighbours
  set:
    pod.topologySpreadConstraints[0].minDomains: 0
    pod.volumes: [{name: a, emptyDir: {sizeLimit: '-1'}}]
  answer:
    errors:
      - spec.topologySpreadConstraints[0].minDomains Invalid
      - spec.volumes[0].emptyDir.sizeLimit Forbidden
