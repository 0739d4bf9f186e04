bound PersistentVolumeClaim:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: web}
  spec:
    accessModes: [ReadWriteOnce]
    resources: {requests: {storage: 1Gi}, limits: {storage: 2Gi}}
    storageClassName: fast
    volumeAttributesClassName: gold
    volumeName: disk
    selector: {matchLabels: {app: web}}
  status: {phase: Bound, capacity: {storage: 512Mi}}
restored PersistentVolumeClaim:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: web, annotations: {volume.beta.kubernetes.io/storage-class: fast}}
  spec:
    accessModes: [ReadWriteOncePod]
    resources: {requests: {storage: 1Gi}}
    volumeMode: Block
    dataSource: &snapshot {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}
    dataSourceRef: *snapshot
full StorageClass:
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: web}
  provisioner: disk.example.com
  parameters: {type: ssd}
  mountOptions: [noatime]
  reclaimPolicy: Retain
  volumeBindingMode: WaitForFirstConsumer
  allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [a, b]}]}]
CSI PersistentVolume:
  <<: &volume {apiVersion: v1, kind: PersistentVolume, metadata: {name: web}}
  spec:
    <<: &size {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}}
    storageClassName: fast
    volumeAttributesClassName: gold
    mountOptions: [noatime]
    claimRef: {namespace: shop, name: data}
    csi:
      driver: disk.example.com
      volumeHandle: vol-1
      volumeAttributes: {type: ssd}
      nodeStageSecretRef: &keys {name: keys, namespace: shop}
      controllerExpandSecretRef: *keys
local PersistentVolume:
  <<: *volume
  spec:
    <<: *size
    local: {path: /mnt/disk}
    persistentVolumeReclaimPolicy: Delete
    nodeAffinity:
      required:
        nodeSelectorTerms:
          - matchExpressions: [{key: failure-domain.beta.kubernetes.io/zone, operator: In, values: [a]}]
NFS PersistentVolume: {<<: *volume, spec: {<<: *size, nfs: {server: nas, path: /export}}}
Azure PersistentVolume: {<<: *volume, spec: {<<: *size, azureFile: {secretName: keys, shareName: share, secretNamespace: shop}}}
Ceph PersistentVolume: {<<: *volume, spec: {<<: *size, cephfs: {monitors: [nas], secretRef: *keys}}}
RBD PersistentVolume: {<<: *volume, spec: {<<: *size, rbd: {monitors: [nas], image: disk}}}
Cinder PersistentVolume: {<<: *volume, spec: {<<: *size, cinder: {volumeID: vol-1, secretRef: *keys}}}
Flex PersistentVolume: {<<: *volume, spec: {<<: *size, flexVolume: {driver: example/lvm, options: {size: '1'}}}}
Gluster PersistentVolume: {<<: *volume, spec: {<<: *size, glusterfs: {endpoints: gluster, path: vol, endpointsNamespace: shop}}}
iSCSI PersistentVolume:
  <<: *volume
  spec:
    <<: *size
    iscsi: {targetPortal: nas, iqn: eui.0123456789ABCDEF, lun: 0, initiatorName: 'iqn.2020-01.com.example:web', chapAuthSession: true, secretRef: *keys}
ScaleIO PersistentVolume: {<<: *volume, spec: {<<: *size, scaleIO: {gateway: nas, system: main, volumeName: data, secretRef: *keys}}}
StorageOS PersistentVolume: {<<: *volume, spec: {<<: *size, storageos: {volumeName: data, secretRef: *keys}}}
