Deployment with no selector:
  base: Deployment
  set:
    spec.selector: null
  answer:
    errors:
      - spec.selector Required
      - spec.template.metadata.labels Invalid
Deployment with a selector that misses:
  base: Deployment
  set:
    spec.selector.matchLabels.tier: a
  answer:
    errors:
      - spec.template.metadata.labels Invalid
Deployment with a bad selector and a bad pod:
  base: Deployment
  set:
    spec.selector.matchLabels.app: a b
    container.image: ''
  answer:
    errors:
      - spec.selector Invalid
      - spec.selector.matchLabels Invalid
Deployment whose pods end:
  base: Deployment
  set:
    pod.restartPolicy: Never
    pod.activeDeadlineSeconds: 5
  answer:
    errors:
      - spec.template.spec.activeDeadlineSeconds Forbidden
      - spec.template.spec.restartPolicy NotSupported
ReplicaSet with no selector:
  base: ReplicaSet
  set:
    spec.selector: null
  answer:
    errors:
      - spec.selector Required
      - spec.template.metadata.labels Invalid
ReplicaSet with a selector that misses:
  base: ReplicaSet
  set:
    spec.selector.matchLabels.tier: a
  answer:
    errors:
      - spec.template.metadata.labels Invalid
ReplicaSet with a bad selector and a bad pod:
  base: ReplicaSet
  set:
    spec.selector.matchLabels.app: a b
    container.image: ''
  answer:
    errors:
      - spec.selector Invalid
      - spec.selector.matchLabels Invalid
ReplicaSet whose pods end:
  base: ReplicaSet
  set:
    pod.restartPolicy: Never
    pod.activeDeadlineSeconds: 5
  answer:
    errors:
      - spec.template.spec.activeDeadlineSeconds Forbidden
      - spec.template.spec.restartPolicy NotSupported
StatefulSet with no selector:
  base: StatefulSet
  set:
    spec.selector: null
  answer:
    errors:
      - spec.selector Required
      - spec.template.metadata.labels Invalid
StatefulSet with a selector that misses:
  base: StatefulSet
  set:
    spec.selector.matchLabels.tier: a
  answer:
    errors:
      - spec.template.metadata.labels Invalid
StatefulSet with a bad selector and a bad pod:
  base: StatefulSet
  set:
    spec.selector.matchLabels.app: a b
    container.image: ''
  answer:
    errors:
      - spec.selector Invalid
      - spec.selector.matchLabels Invalid
StatefulSet whose pods end:
  base: StatefulSet
  set:
    pod.restartPolicy: Never
    pod.activeDeadlineSeconds: 5
  answer:
    errors:
      - spec.template.spec.activeDeadlineSeconds Forbidden
      - spec.template.spec.restartPolicy NotSupported
DaemonSet with no selector:
  base: DaemonSet
  set:
    spec.selector: null
  answer:
    errors:
      - spec.template.metadata.labels Invalid
DaemonSet with a selector that misses:
  base: DaemonSet
  set:
    spec.selector.matchLabels.tier: a
  answer:
    errors:
      - spec.template.metadata.labels Invalid
DaemonSet with a bad selector and a bad pod:
  base: DaemonSet
  set:
    spec.selector.matchLabels.app: a b
    container.image: ''
  answer:
    errors:
      - spec.selector.matchLabels Invalid
      - spec.template.spec.containers[0].image Required
DaemonSet whose pods end:
  base: DaemonSet
  set:
    pod.restartPolicy: Never
    pod.activeDeadlineSeconds: 5
  answer:
    errors:
      - spec.template.spec.activeDeadlineSeconds Forbidden
      - spec.template.spec.restartPolicy NotSupported
an empty selector:
  base: Deployment
  set:
    spec.selector: {}
  answer:
    errors:
      - spec.selector Invalid
a name with a dot:
  base: Deployment
  set:
    metadata.name: a.b
  answer:
    warnings:
      - metadata.name
'the rollout {"maxUnavailable": "100%", "maxSurge": "200%"}':
  base: Deployment
  set:
    spec.strategy.rollingUpdate: {maxUnavailable: '100%', maxSurge: '200%'}
  answer: {}
'the rollout {"maxUnavailable": "101%"}':
  base: Deployment
  set:
    spec.strategy.rollingUpdate: {maxUnavailable: '101%'}
  answer:
    errors:
      - spec.strategy.rollingUpdate.maxUnavailable Invalid
'the rollout {"maxUnavailable": 0, "maxSurge": "0%"}':
  base: Deployment
  set:
    spec.strategy.rollingUpdate: {maxUnavailable: 0, maxSurge: '0%'}
  answer:
    errors:
      - spec.strategy.rollingUpdate.maxUnavailable Invalid
'the rollout {"maxSurge": "1"}':
  base: Deployment
  set:
    spec.strategy.rollingUpdate: {maxSurge: '1'}
  answer:
    errors:
      - spec.strategy.rollingUpdate.maxSurge Invalid
Recreate with rollout settings:
  base: Deployment
  set:
    spec.strategy: {type: Recreate, rollingUpdate: {}}
  answer:
    errors:
      - spec.strategy.rollingUpdate Forbidden
minReadySeconds 599 against the deadline:
  base: Deployment
  set:
    spec.minReadySeconds: 599
  answer: {}
minReadySeconds 600 against the deadline:
  base: Deployment
  set:
    spec.minReadySeconds: 600
  answer:
    errors:
      - spec.progressDeadlineSeconds Invalid
'the DaemonSet strategy {"rollingUpdate": {"maxSurge": 1}}':
  base: DaemonSet
  set:
    spec.updateStrategy: {rollingUpdate: {maxSurge: 1}}
  answer:
    errors:
      - spec.updateStrategy.rollingUpdate.maxSurge Invalid
'the DaemonSet strategy {"rollingUpdate": {"maxUnavailable": 0}}':
  base: DaemonSet
  set:
    spec.updateStrategy: {rollingUpdate: {maxUnavailable: 0}}
  answer:
    errors:
      - spec.updateStrategy.rollingUpdate.maxUnavailable Required
'the DaemonSet strategy {"type": "OnDelete", "rollingUpdate": {}}':
  base: DaemonSet
  set:
    spec.updateStrategy: {type: OnDelete, rollingUpdate: {}}
  answer:
    stored:
      spec.updateStrategy.rollingUpdate.maxUnavailable: 0
'the DaemonSet strategy {"type": "Recreate"}':
  base: DaemonSet
  set:
    spec.updateStrategy: {type: Recreate}
  answer:
    errors:
      - spec.updateStrategy NotSupported
'the template generation +7':
  base: DaemonSet
  set:
    'metadata.annotations[deprecated.daemonset.template.generation]': '+7'
  answer:
    stored:
      metadata.annotations[deprecated.daemonset.template.generation]: '7'
the template generation -1:
  base: DaemonSet
  set:
    'metadata.annotations[deprecated.daemonset.template.generation]': '-1'
  answer:
    stored:
      metadata.annotations[deprecated.daemonset.template.generation]: '1'
the template generation x:
  base: DaemonSet
  set:
    'metadata.annotations[deprecated.daemonset.template.generation]': x
  answer:
    refusal: '400 DaemonSet in version "v1" cannot be handled as a DaemonSet: strconv.ParseInt: parsing "x": invalid syntax'
a mount of a claim template:
  base: StatefulSet
  set:
    spec.volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}}]
    container.volumeMounts: [{name: data, mountPath: '/data'}]
    pod.hostname: NOT_CHECKED
  answer:
    stored:
      spec.volumeClaimTemplates[0].kind: PersistentVolumeClaim
      spec.volumeClaimTemplates[0].apiVersion: v1
      spec.volumeClaimTemplates[0].spec.volumeMode: Filesystem
      spec.volumeClaimTemplates[0].status.phase: Pending
volumes count from after the claim templates:
  base: StatefulSet
  set:
    spec.volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}}]
    pod.volumes: [{name: data, secret: {}}, {name: a, emptyDir: {}}, {name: b, secret: {}}]
  answer:
    errors:
      - spec.template.spec.volumes[2].secret.secretName Required
a claim template with no name:
  base: StatefulSet
  set:
    spec.volumeClaimTemplates: [{spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}}]
  answer:
    errors:
      - spec.template.spec.volumes[0].name Required
      - spec.template.spec.volumes[0].persistentVolumeClaim.claimName Required
a ReplicationController with no template:
  base: ReplicationController
  set:
    spec.template: null
  answer:
    errors:
      - spec.selector Required
      - spec.template Required
a ReplicationController with a bad label:
  base: ReplicationController
  set:
    spec.template.metadata.labels.app: a b
  answer:
    errors:
      - metadata.labels Invalid
      - spec.template.labels Invalid

amounts in a claim template's status are rounded up:
  base: StatefulSet
  set:
    spec.volumeClaimTemplates:
      - metadata: {name: data}
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
        status: {capacity: {storage: '0.0001'}, allocatedResources: {storage: '0.0001'}}
  answer:
    stored:
      spec.volumeClaimTemplates[0].status.capacity.storage: 1m
      spec.volumeClaimTemplates[0].status.allocatedResources.storage: 1m
      spec.volumeClaimTemplates[0].kind: PersistentVolumeClaim
      spec.volumeClaimTemplates[0].apiVersion: v1
      spec.volumeClaimTemplates[0].spec.volumeMode: Filesystem
      spec.volumeClaimTemplates[0].status.phase: Pending
