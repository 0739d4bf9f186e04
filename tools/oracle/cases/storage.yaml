no storage:
  base: PersistentVolumeClaim
  set:
    spec.resources.requests.storage: 0
  answer:
    errors:
      - spec.resources[storage] Invalid
thousandths of a byte:
  base: PersistentVolumeClaim
  set:
    spec.resources.requests.storage: 500m
  answer:
    warnings:
      - spec.resources.requests[storage]
an exbibyte:
  base: PersistentVolumeClaim
  set:
    spec.resources.requests.storage: 1Ei
  answer:
    warnings:
      - spec.resources.requests[storage]
one pod and many:
  base: PersistentVolumeClaim
  set:
    spec.accessModes: [ReadWriteOncePod, ReadOnlyMany]
  answer:
    errors:
      - spec.accessModes Forbidden
a source is mirrored:
  base: PersistentVolumeClaim
  set:
    spec.dataSource: {kind: PersistentVolumeClaim, name: old}
  answer:
    stored:
      spec.dataSourceRef.kind: PersistentVolumeClaim
      spec.dataSourceRef.name: old
a snapshot without its group is dropped:
  base: PersistentVolumeClaim
  set:
    spec.dataSource: {kind: VolumeSnapshot, name: old}
  answer:
    stored:
      spec.dataSource.kind: null
      spec.dataSource.name: null
a reference without its group:
  base: PersistentVolumeClaim
  set:
    spec.dataSourceRef: {kind: VolumeSnapshot, name: old}
  answer:
    errors:
      - spec.dataSource Invalid
      - spec.dataSourceRef Invalid
sources that disagree:
  base: PersistentVolumeClaim
  set:
    spec.dataSource: {kind: PersistentVolumeClaim, name: a}
    spec.dataSourceRef: {kind: PersistentVolumeClaim, name: b}
  answer:
    errors:
      - spec Invalid
a source in another namespace is dropped:
  base: PersistentVolumeClaim
  set:
    spec.dataSourceRef: {kind: PersistentVolumeClaim, name: a, namespace: shop}
  answer:
    stored:
      spec.dataSourceRef.kind: null
      spec.dataSourceRef.name: null
      spec.dataSourceRef.namespace: null
a source in another namespace:
  base: PersistentVolumeClaim
  gates: {CrossNamespaceVolumeDataSource: true}
  set:
    spec.dataSourceRef: {kind: PersistentVolumeClaim, name: a, namespace: shop}
  answer: {}
an attributes class is dropped in 1.33:
  base: PersistentVolumeClaim
  version: '1.33'
  set:
    spec.volumeAttributesClassName: Fast
  answer:
    stored:
      spec.volumeAttributesClassName: null
a pending claim grows:
  base: PersistentVolumeClaim
  previous:
    status.phase: Pending
  set:
    spec.resources.requests.storage: 2Gi
  answer:
    errors:
      - spec Forbidden
a bound claim grows:
  base: PersistentVolumeClaim
  previous:
    status.phase: Bound
  set:
    spec.resources.requests.storage: 2Gi
  answer: {}
a claim gives up growing:
  base: PersistentVolumeClaim
  previous:
    status: {phase: Bound, capacity: {storage: 500Mi}}
  set:
    spec.resources.requests.storage: 600Mi
  answer: {}
a claim gives up growing, in 1.31:
  base: PersistentVolumeClaim
  version: '1.31'
  previous:
    status: {phase: Bound, capacity: {storage: 500Mi}}
  set:
    spec.resources.requests.storage: 600Mi
  answer:
    errors:
      - spec.resources.requests.storage Forbidden
a claim shrinks to its capacity:
  base: PersistentVolumeClaim
  previous:
    status: {phase: Bound, capacity: {storage: 500Mi}}
  set:
    spec.resources.requests.storage: 500Mi
  answer:
    errors:
      - spec.resources.requests.storage Forbidden
a bound claim gets another request:
  base: PersistentVolumeClaim
  previous:
    status.phase: Bound
  set:
    spec.resources.requests.cpu: 1
  answer:
    errors:
      - spec Forbidden
a class and a volume are named once:
  base: PersistentVolumeClaim
  previous: {}
  set:
    spec.storageClassName: fast
    spec.volumeName: disk
  answer: {}
the class changes:
  base: PersistentVolumeClaim
  previous:
    spec.storageClassName: fast
  set:
    spec.storageClassName: slow
  answer:
    errors:
      - spec Forbidden
the class moves to the field:
  base: PersistentVolumeClaim
  previous:
    metadata.annotations[volume.beta.kubernetes.io/storage-class]: fast
  set:
    metadata.annotations: null
    spec.storageClassName: fast
  answer: {}
the class moves and changes:
  base: PersistentVolumeClaim
  previous:
    metadata.annotations[volume.beta.kubernetes.io/storage-class]: fast
  set:
    metadata.annotations: null
    spec.storageClassName: slow
  answer:
    errors:
      - metadata.annotations.volume.beta.kubernetes.io/storage-class Invalid
      - spec Forbidden
an attributes class changes:
  base: PersistentVolumeClaim
  previous:
    spec.volumeAttributesClassName: fast
    status.phase: Bound
  set:
    spec.volumeAttributesClassName: slow
  answer: {}
an unused attributes class goes:
  base: PersistentVolumeClaim
  previous:
    spec.volumeAttributesClassName: fast
    status.phase: Bound
  set:
    spec.volumeAttributesClassName: null
  answer: {}
a used attributes class goes:
  base: PersistentVolumeClaim
  previous:
    spec.volumeAttributesClassName: fast
    status: {phase: Bound, currentVolumeAttributesClassName: fast}
  set:
    spec.volumeAttributesClassName: null
  answer:
    errors:
      - spec.volumeAttributesClassName Forbidden
a used attributes class is emptied:
  base: PersistentVolumeClaim
  previous:
    spec.volumeAttributesClassName: fast
    status: {phase: Bound, currentVolumeAttributesClassName: fast}
  set:
    spec.volumeAttributesClassName: ''
  answer:
    errors:
      - spec.volumeAttributesClassName Forbidden
no source or capacity:
  base: PersistentVolume
  set:
    spec.hostPath: null
    spec.capacity: null
  answer:
    errors:
      - spec Required
      - spec.capacity NotSupported
      - spec.capacity Required
capacity of another resource:
  base: PersistentVolume
  set:
    spec.capacity.cpu: 0
  answer:
    errors:
      - spec.capacity NotSupported
      - spec.capacity[cpu] Invalid
two sources:
  base: PersistentVolume
  set:
    spec.cephfs.monitors: [a]
  answer:
    errors:
      - spec.cephFS Forbidden
a flexVolume may be a second source:
  base: PersistentVolume
  set:
    spec.flexVolume.driver: example/disk
  answer: {}
a local volume without affinity:
  base: PersistentVolume
  set:
    spec.hostPath: null
    spec.local.path: /disk
  answer:
    errors:
      - spec.nodeAffinity Required
recycling the root:
  base: PersistentVolume
  set:
    spec.hostPath.path: //.
    spec.persistentVolumeReclaimPolicy: Recycle
  answer:
    errors:
      - spec.persistentVolumeReclaimPolicy Forbidden
recycling a directory:
  base: PersistentVolume
  set:
    spec.persistentVolumeReclaimPolicy: Recycle
  answer:
    warnings:
      - spec.persistentVolumeReclaimPolicy
CSI secrets:
  base: PersistentVolume
  set:
    spec.hostPath: null
    spec.csi: {driver: Disk.Example.com, volumeHandle: a, nodeStageSecretRef: {}, nodePublishSecretRef: {name: a.b}}
  answer:
    errors:
      - spec.csi.nodePublishSecretRef.namespace Required
a long iSCSI interface name:
  base: PersistentVolume
  set:
    spec.hostPath: null
    spec.iscsi: {targetPortal: storage-portal-with-a-long-name.datacenter.example.com:326000, iqn: 'iqn.2001-04.com.example:a', initiatorName: 'iqn.2001-04.com.example:b', secretRef: {}}
  answer:
    errors:
      - spec.iscsi.secretRef.name Required
      - spec.iscsi.targetportal Invalid
a removed volume type:
  base: PersistentVolume
  set:
    spec.hostPath: null
    spec.storageos.volumeName: disk
  answer:
    warnings:
      - spec.storageOS
    stored:
      spec.hostPath.type: null
mount options on a hostPath:
  base: PersistentVolume
  set:
    metadata.annotations[volume.beta.kubernetes.io/mount-options]: ro
  answer:
    errors:
      - metadata.annotations.volume.beta.kubernetes.io/mount-options Forbidden
mount options on NFS:
  base: PersistentVolume
  set:
    metadata.annotations[volume.beta.kubernetes.io/mount-options]: ro
    spec.hostPath: null
    spec.nfs: {server: a, path: /}
  answer:
    warnings:
      - metadata.annotations[volume.beta.kubernetes.io/mount-options]
    stored:
      spec.hostPath.type: null
an attributes class without CSI:
  base: PersistentVolume
  set:
    spec.volumeAttributesClassName: fast
  answer:
    errors:
      - spec.csi Required
the source and mode change:
  base: PersistentVolume
  previous: {}
  set:
    spec.hostPath.path: /other
    spec.volumeMode: Block
  answer:
    errors:
      - spec.persistentvolumesource Forbidden
      - volumeMode Invalid
a secret for expansion is added:
  base: PersistentVolume
  previous:
    spec.hostPath: null
    spec.csi: {driver: disk, volumeHandle: a}
  set:
    spec.csi.controllerExpandSecretRef: {name: a, namespace: shop}
  answer:
    stored:
      spec.hostPath.type: null
affinity moves to a stable label:
  base: PersistentVolume
  previous:
    spec.nodeAffinity.required.nodeSelectorTerms: [{matchExpressions: [{key: beta.kubernetes.io/os, operator: Exists}]}]
  set:
    spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].key: kubernetes.io/os
  answer: {}
affinity moves to another label:
  base: PersistentVolume
  previous:
    spec.nodeAffinity.required.nodeSelectorTerms: [{matchExpressions: [{key: beta.kubernetes.io/os, operator: Exists}]}]
  set:
    spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].key: kubernetes.io/arch
  answer:
    errors:
      - nodeAffinity Invalid
a provisioner in capitals:
  base: StorageClass
  set:
    provisioner: Example.com/Disk
  answer: {}
terms that differ only in order:
  base: StorageClass
  set:
    allowedTopologies: [{matchLabelExpressions: [{key: a, values: [x, z]}]}, {matchLabelExpressions: [{key: a, values: [z, x]}]}]
  answer:
    errors:
      - allowedTopologies[1].matchLabelExpressions Duplicate
an empty term:
  base: StorageClass
  set:
    allowedTopologies: [{}]
  answer:
    errors:
      - allowedTopologies[0].matchLabelExpressions Duplicate
a deprecated zone label:
  base: StorageClass
  set:
    allowedTopologies: [{matchLabelExpressions: [{key: failure-domain.beta.kubernetes.io/zone, values: [a]}]}]
  answer:
    warnings:
      - ''
what is frozen changes:
  base: StorageClass
  previous: {}
  set:
    parameters.type: ssd
    provisioner: other
    reclaimPolicy: Retain
    volumeBindingMode: WaitForFirstConsumer
  answer:
    errors:
      - parameters Forbidden
      - provisioner Forbidden
      - reclaimPolicy Forbidden
      - volumeBindingMode Invalid
empty parameters count as a change:
  base: StorageClass
  previous: {}
  set:
    parameters: {}
  answer:
    errors:
      - parameters Forbidden
expansion may be allowed later:
  base: StorageClass
  previous: {}
  set:
    allowVolumeExpansion: true
  answer: {}
