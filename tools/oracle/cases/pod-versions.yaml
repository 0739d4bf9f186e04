'1.31 names and sleeps':
  base: Pod
  version: '1.31'
  set:
    container.env: [{name: '1 a'}]
    pod.dnsConfig: {searches: ['_a.b']}
    container.lifecycle: {preStop: {sleep: {seconds: 0}}}
    pod.affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a b]}]}]}}}
  answer:
    errors:
      - spec.containers[0].env[0].name Invalid
      - spec.containers[0].lifecycle.preStop.sleep Invalid
      - spec.dnsConfig.searches[0] Invalid
'1.31 stores a Pod':
  base: Pod
  version: '1.31'
  set:
    metadata.labels: {app: web, rev: '7'}
    pod.hostUsers: false
    pod.securityContext: {appArmorProfile: {type: RuntimeDefault}, supplementalGroupsPolicy: Strict}
    container.securityContext: {procMount: Unmasked}
    pod.topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [rev]}]
  answer:
    stored:
      metadata.generation: null
      spec.containers[0].securityContext.procMount: Default
      spec.hostUsers: null
      spec.securityContext.supplementalGroupsPolicy: null
      metadata.annotations[container.apparmor.security.beta.kubernetes.io/app]: runtime/default
'1.31 a restartPolicy on a container':
  base: Pod
  version: '1.31'
  set:
    container.restartPolicy: Never
  answer:
    errors:
      - spec.containers[0].restartPolicy Forbidden
'1.31 warnings':
  base: StatefulSet
  version: '1.31'
  set:
    pod.dnsConfig: {nameservers: ['010.0.0.1']}
    pod.volumes: [{name: data, projected: {sources: [{}]}}]
    pod.containers: [{name: a, image: 'a:1', ports: [{containerPort: 80, name: http}]}, {name: b, image: 'a:1', ports: [{containerPort: 81, name: http}]}]
    spec.revisionHistoryLimit: -1
  answer:
    stored:
      spec.template.spec.volumes[0].projected.defaultMode: 420
      spec.template.spec.containers[0].ports[0].protocol: TCP
      spec.template.spec.containers[1].ports[0].protocol: TCP
      spec.template.spec.containers[1].terminationMessagePath: /dev/termination-log
      spec.template.spec.containers[1].terminationMessagePolicy: File
      spec.template.spec.containers[1].imagePullPolicy: IfNotPresent
'1.31 a faulty StatefulSet':
  base: StatefulSet
  version: '1.31'
  set:
    container.image: ''
    spec.serviceName: A
    spec.volumeClaimTemplates: [{metadata: {name: a}}]
  answer:
    stored:
      spec.template.spec.containers[0].image: null
      spec.volumeClaimTemplates[0].kind: PersistentVolumeClaim
      spec.volumeClaimTemplates[0].apiVersion: v1
      spec.volumeClaimTemplates[0].spec.volumeMode: Filesystem
      spec.volumeClaimTemplates[0].status.phase: Pending
'1.31 devices in a user namespace':
  base: Pod
  version: '1.31'
  set:
    pod.hostUsers: false
    pod.volumes: [{name: data, persistentVolumeClaim: {claimName: a}}]
    container.volumeDevices: [{name: data, devicePath: '/d'}]
  answer:
    stored:
      metadata.generation: null
      spec.hostUsers: null
'1.31 a condition with no status in a CronJob':
  base: CronJob
  version: '1.31'
  set:
    spec.jobTemplate.spec.podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: A}]}]}
  answer:
    errors:
      - spec.jobTemplate.spec.podFailurePolicy.rules[0].onPodConditions[0].status Required
'1.31 a part of an image volume':
  base: Pod
  version: '1.31'
  gates: &switched-on {ImageVolume: true, InPlacePodVerticalScaling: true}
  set:
    pod.volumes: [{name: data, image: {reference: 'a:1'}}]
    container.volumeMounts: [{name: data, mountPath: '/d', subPath: a}]
  answer:
    errors:
      - spec.containers[0].volumeMounts[0].subPath Invalid
'1.31 a resizePolicy on a sidecar':
  base: Pod
  version: '1.31'
  gates: *switched-on
  set:
    pod.initContainers: [{name: side, image: 'busybox:1', restartPolicy: Always, resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]}]
  answer:
    errors:
      - spec.initContainers[0].resizePolicy Invalid
'1.31 resizable resources':
  base: Pod
  version: '1.31'
  gates: *switched-on
  set:
    container.resources: {limits: {cpu: 1}}
  answer:
    stored:
      metadata.generation: null
      spec.containers[0].resources.limits.cpu: '1'
      spec.containers[0].resources.requests.cpu: '1'
      spec.containers[0].resizePolicy[0].resourceName: cpu
      spec.containers[0].resizePolicy[0].restartPolicy: NotRequired
'1.31 new resources in a resizable Pod':
  base: Pod
  version: '1.31'
  gates: *switched-on
  previous:
    container.resources: {limits: {cpu: 1}}
  set:
    container.resources: {limits: {cpu: 2}}
  answer:
    stored:
      metadata.generation: null
      spec.containers[0].resources.limits.cpu: '2'
      spec.containers[0].resources.requests.cpu: '2'
      spec.containers[0].resizePolicy[0].resourceName: cpu
      spec.containers[0].resizePolicy[0].restartPolicy: NotRequired
'1.32 names and sleeps':
  base: Pod
  version: '1.32'
  set:
    container.env: [{name: '1 a'}]
    pod.dnsConfig: {searches: ['_a.b']}
    container.lifecycle: {preStop: {sleep: {seconds: 0}}}
    pod.affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a b]}]}]}}}
  answer:
    errors:
      - spec.containers[0].lifecycle.preStop.sleep Invalid
      - spec.dnsConfig.searches[0] Invalid
'1.32 stores a Pod':
  base: Pod
  version: '1.32'
  set:
    metadata.labels: {app: web, rev: '7'}
    pod.hostUsers: false
    pod.securityContext: {appArmorProfile: {type: RuntimeDefault}, supplementalGroupsPolicy: Strict}
    container.securityContext: {procMount: Unmasked}
    pod.topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [rev]}]
  answer:
    stored:
      metadata.generation: null
      spec.containers[0].securityContext.procMount: Default
      spec.hostUsers: null
      spec.securityContext.supplementalGroupsPolicy: null
      metadata.annotations[container.apparmor.security.beta.kubernetes.io/app]: runtime/default
'1.32 a restartPolicy on a container':
  base: Pod
  version: '1.32'
  set:
    container.restartPolicy: Never
  answer:
    errors:
      - spec.containers[0].restartPolicy Forbidden
'1.32 warnings':
  base: StatefulSet
  version: '1.32'
  set:
    pod.dnsConfig: {nameservers: ['010.0.0.1']}
    pod.volumes: [{name: data, projected: {sources: [{}]}}]
    pod.containers: [{name: a, image: 'a:1', ports: [{containerPort: 80, name: http}]}, {name: b, image: 'a:1', ports: [{containerPort: 81, name: http}]}]
    spec.revisionHistoryLimit: -1
  answer:
    warnings:
      - ''
    stored:
      spec.template.spec.volumes[0].projected.defaultMode: 420
      spec.template.spec.containers[0].ports[0].protocol: TCP
      spec.template.spec.containers[1].ports[0].protocol: TCP
      spec.template.spec.containers[1].terminationMessagePath: /dev/termination-log
      spec.template.spec.containers[1].terminationMessagePolicy: File
      spec.template.spec.containers[1].imagePullPolicy: IfNotPresent
'1.32 a faulty StatefulSet':
  base: StatefulSet
  version: '1.32'
  set:
    container.image: ''
    spec.serviceName: A
    spec.volumeClaimTemplates: [{metadata: {name: a}}]
  answer:
    stored:
      spec.template.spec.containers[0].image: null
      spec.volumeClaimTemplates[0].kind: PersistentVolumeClaim
      spec.volumeClaimTemplates[0].apiVersion: v1
      spec.volumeClaimTemplates[0].spec.volumeMode: Filesystem
      spec.volumeClaimTemplates[0].status.phase: Pending
'1.32 devices in a user namespace':
  base: Pod
  version: '1.32'
  set:
    pod.hostUsers: false
    pod.volumes: [{name: data, persistentVolumeClaim: {claimName: a}}]
    container.volumeDevices: [{name: data, devicePath: '/d'}]
  answer:
    stored:
      metadata.generation: null
      spec.hostUsers: null
'1.32 a condition with no status in a CronJob':
  base: CronJob
  version: '1.32'
  set:
    spec.jobTemplate.spec.podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: A}]}]}
  answer:
    errors:
      - spec.jobTemplate.spec.podFailurePolicy.rules[0].onPodConditions[0].status Required
'1.32 a part of an image volume':
  base: Pod
  version: '1.32'
  gates: *switched-on
  set:
    pod.volumes: [{name: data, image: {reference: 'a:1'}}]
    container.volumeMounts: [{name: data, mountPath: '/d', subPath: a}]
  answer:
    errors:
      - spec.containers[0].volumeMounts[0].subPath Invalid
'1.32 a resizePolicy on a sidecar':
  base: Pod
  version: '1.32'
  gates: *switched-on
  set:
    pod.initContainers: [{name: side, image: 'busybox:1', restartPolicy: Always, resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]}]
  answer:
    errors:
      - spec.initContainers[0].resizePolicy Invalid
'1.32 resizable resources':
  base: Pod
  version: '1.32'
  gates: *switched-on
  set:
    container.resources: {limits: {cpu: 1}}
  answer:
    stored:
      metadata.generation: null
      spec.containers[0].resources.limits.cpu: '1'
      spec.containers[0].resources.requests.cpu: '1'
      spec.containers[0].resizePolicy[0].resourceName: cpu
      spec.containers[0].resizePolicy[0].restartPolicy: NotRequired
'1.32 new resources in a resizable Pod':
  base: Pod
  version: '1.32'
  gates: *switched-on
  previous:
    container.resources: {limits: {cpu: 1}}
  set:
    container.resources: {limits: {cpu: 2}}
  answer:
    errors:
      - spec Forbidden
'1.33 names and sleeps':
  base: Pod
  version: '1.33'
  set:
    container.env: [{name: '1 a'}]
    pod.dnsConfig: {searches: ['_a.b']}
    container.lifecycle: {preStop: {sleep: {seconds: 0}}}
    pod.affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a b]}]}]}}}
  answer:
    errors:
      - spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].values[0] Invalid
'1.33 stores a Pod':
  base: Pod
  version: '1.33'
  set:
    metadata.labels: {app: web, rev: '7'}
    pod.hostUsers: false
    pod.securityContext: {appArmorProfile: {type: RuntimeDefault}, supplementalGroupsPolicy: Strict}
    container.securityContext: {procMount: Unmasked}
    pod.topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [rev]}]
  answer:
    stored:
      metadata.annotations[container.apparmor.security.beta.kubernetes.io/app]: runtime/default
'1.33 a restartPolicy on a container':
  base: Pod
  version: '1.33'
  set:
    container.restartPolicy: Never
  answer:
    errors:
      - spec.containers[0].restartPolicy Forbidden
'1.33 warnings':
  base: StatefulSet
  version: '1.33'
  set:
    pod.dnsConfig: {nameservers: ['010.0.0.1']}
    pod.volumes: [{name: data, projected: {sources: [{}]}}]
    pod.containers: [{name: a, image: 'a:1', ports: [{containerPort: 80, name: http}]}, {name: b, image: 'a:1', ports: [{containerPort: 81, name: http}]}]
    spec.revisionHistoryLimit: -1
  answer:
    warnings:
      - ''
      - spec.template.spec.containers[1].ports[0]
      - spec.template.spec.dnsConfig.nameservers[0]
      - spec.revisionHistoryLimit
    stored:
      spec.template.spec.volumes[0].projected.defaultMode: 420
      spec.template.spec.containers[0].ports[0].protocol: TCP
      spec.template.spec.containers[1].ports[0].protocol: TCP
      spec.template.spec.containers[1].terminationMessagePath: /dev/termination-log
      spec.template.spec.containers[1].terminationMessagePolicy: File
      spec.template.spec.containers[1].imagePullPolicy: IfNotPresent
'1.33 a faulty StatefulSet':
  base: StatefulSet
  version: '1.33'
  set:
    container.image: ''
    spec.serviceName: A
    spec.volumeClaimTemplates: [{metadata: {name: a}}]
  answer:
    errors:
      - spec.serviceName Invalid
'1.33 devices in a user namespace':
  base: Pod
  version: '1.33'
  set:
    pod.hostUsers: false
    pod.volumes: [{name: data, persistentVolumeClaim: {claimName: a}}]
    container.volumeDevices: [{name: data, devicePath: '/d'}]
  answer: {}
'1.33 a condition with no status in a CronJob':
  base: CronJob
  version: '1.33'
  set:
    spec.jobTemplate.spec.podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: A}]}]}
  answer:
    errors:
      - spec.jobTemplate.spec.podFailurePolicy.rules[0].onPodConditions[0].status Required
'1.33 a part of an image volume':
  base: Pod
  version: '1.33'
  gates: *switched-on
  set:
    pod.volumes: [{name: data, image: {reference: 'a:1'}}]
    container.volumeMounts: [{name: data, mountPath: '/d', subPath: a}]
  answer:
    stored:
      spec.volumes[0].image.pullPolicy: IfNotPresent
'1.33 a resizePolicy on a sidecar':
  base: Pod
  version: '1.33'
  gates: *switched-on
  set:
    pod.initContainers: [{name: side, image: 'busybox:1', restartPolicy: Always, resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]}]
  answer:
    stored:
      spec.initContainers[0].terminationMessagePath: /dev/termination-log
      spec.initContainers[0].terminationMessagePolicy: File
      spec.initContainers[0].imagePullPolicy: IfNotPresent
'1.33 resizable resources':
  base: Pod
  version: '1.33'
  gates: *switched-on
  set:
    container.resources: {limits: {cpu: 1}}
  answer:
    stored:
      spec.containers[0].resources.limits.cpu: '1'
      spec.containers[0].resources.requests.cpu: '1'
'1.33 new resources in a resizable Pod':
  base: Pod
  version: '1.33'
  gates: *switched-on
  previous:
    container.resources: {limits: {cpu: 1}}
  set:
    container.resources: {limits: {cpu: 2}}
  answer:
    errors:
      - spec Forbidden
1.31 a resize that changes the quality of service:
  base: Pod
  version: '1.31'
  gates: *switched-on
  previous:
    container.resources: {limits: {cpu: 1, memory: 1Gi}}
  set:
    container.resources.requests: {cpu: 500m}
  answer:
    errors:
      - metadata Invalid
1.33 a projected source with no items after one with items:
  base: Pod
  version: '1.33'
  set:
    pod.volumes: [{name: data, projected: {sources: [{configMap: {name: a, items: [{key: k, path: a}]}}, {secret: {name: b}}]}}]
  answer:
    warnings:
      - ''
    stored:
      spec.volumes[0].projected.defaultMode: 420
