a mount with no volume:
  base: Pod
  set:
    container.volumeMounts: [{name: data, mountPath: '/data'}]
  answer:
    errors:
      - spec.containers[0].volumeMounts[0].name NotFound
a mount of a faulty volume:
  base: Pod
  set:
    container.volumeMounts: [{name: data, mountPath: '/data'}]
    pod.volumes: [{name: data, secret: {}}]
  answer:
    errors:
      - spec.containers[0].volumeMounts[0].name NotFound
      - spec.volumes[0].secret.secretName Required
a volume with no source:
  base: Pod
  set:
    container.volumeMounts: [{name: data, mountPath: '/data'}]
    pod.volumes: [{name: data}]
  answer: {}
a volume with two sources:
  base: Pod
  set:
    pod.volumes: [{name: data, emptyDir: {}, downwardAPI: {}, cephfs: {}}]
  answer:
    errors:
      - spec.volumes[0].cephFS Forbidden
      - spec.volumes[0].downwarAPI Forbidden
the mode 0:
  base: Pod
  set:
    pod.volumes: [{name: data, configMap: {name: a, defaultMode: 0}}]
  answer: {}
the mode 511:
  base: Pod
  set:
    pod.volumes: [{name: data, configMap: {name: a, defaultMode: 511}}]
  answer: {}
the mode 512:
  base: Pod
  set:
    pod.volumes: [{name: data, configMap: {name: a, defaultMode: 512}}]
  answer:
    errors:
      - spec.volumes[0].configMap.defaultMode Invalid
the mode 644:
  base: Pod
  set:
    pod.volumes: [{name: data, configMap: {name: a, defaultMode: 644}}]
  answer:
    errors:
      - spec.volumes[0].configMap.defaultMode Invalid
the mode -1:
  base: Pod
  set:
    pod.volumes: [{name: data, configMap: {name: a, defaultMode: -1}}]
  answer:
    errors:
      - spec.volumes[0].configMap.defaultMode Invalid
a file named a..b:
  base: Pod
  set:
    pod.volumes: [{name: data, secret: {secretName: a, items: [{key: k, path: a..b}]}}]
  answer:
    stored:
      spec.volumes[0].secret.defaultMode: 420
a file named ..a:
  base: Pod
  set:
    pod.volumes: [{name: data, secret: {secretName: a, items: [{key: k, path: '..a'}]}}]
  answer:
    errors:
      - spec.volumes[0].secret.items[0].path Invalid
'a file named a/../b':
  base: Pod
  set:
    pod.volumes: [{name: data, secret: {secretName: a, items: [{key: k, path: a/../b}]}}]
  answer:
    errors:
      - spec.volumes[0].secret.items[0].path Invalid
'a file named /a':
  base: Pod
  set:
    pod.volumes: [{name: data, secret: {secretName: a, items: [{key: k, path: '/a'}]}}]
  answer:
    errors:
      - spec.volumes[0].secret.items[0].path Invalid
files that lie inside each other:
  base: Pod
  set:
    pod.volumes: [{name: data, configMap: {name: a, items: [{key: k, path: a/b}, {key: k, path: a}, {key: k, path: a/b/}, {key: k, path: a/b}]}}]
  answer:
    warnings:
      - ''
      - ''
      - ''
    stored:
      spec.volumes[0].configMap.defaultMode: 420
a projected source with no items after one with items:
  base: Pod
  set:
    pod.volumes: [{name: data, projected: {sources: [{configMap: {name: a, items: [{key: k, path: a}]}}, {secret: {name: b}}]}}]
  answer:
    stored:
      spec.volumes[0].projected.defaultMode: 420
one projected path twice:
  base: Pod
  set:
    pod.volumes: [{name: data, projected: {sources: [{configMap: {name: a, items: [{key: k, path: a}]}}, {secret: {name: a, items: [{key: k, path: a}]}}]}}]
  answer:
    errors:
      - spec.volumes[0].projected Invalid
a token on the path of another file:
  base: Deployment
  set:
    pod.volumes: [{name: data, projected: {sources: [{configMap: {name: a, items: [{key: k, path: a}]}}, {serviceAccountToken: {path: a}}]}}]
  answer:
    warnings:
      - ''
    stored:
      spec.template.spec.volumes[0].projected.sources[1].serviceAccountToken.expirationSeconds: 3600
      spec.template.spec.volumes[0].projected.defaultMode: 420
a token for 599 seconds:
  base: Pod
  set:
    pod.serviceAccount: web
    pod.volumes: [{name: data, projected: {sources: [{serviceAccountToken: {path: t, expirationSeconds: 599}}]}}]
  answer:
    errors:
      - spec.volumes[0].projected.sources[0].serviceAccountToken.expirationSeconds Invalid
a token for 600 seconds:
  base: Pod
  set:
    pod.serviceAccount: web
    pod.volumes: [{name: data, projected: {sources: [{serviceAccountToken: {path: t, expirationSeconds: 600}}]}}]
  answer:
    stored:
      spec.volumes[0].projected.defaultMode: 420
      spec.serviceAccountName: web
a token in a Pod with no account:
  base: Pod
  set:
    pod.volumes: [{name: data, projected: {sources: [{serviceAccountToken: {path: t}}]}}]
  answer:
    errors:
      - spec.volumes[0].projected.sources[0].serviceAccountToken Forbidden
a downward API file with no path:
  base: Pod
  set:
    pod.volumes: [{name: data, downwardAPI: {items: [{resourceFieldRef: {resource: limits.cpu}}]}}]
  answer:
    errors:
      - spec.volumes[0].downwardAPI.path Required
      - spec.volumes[0].downwardAPI.resourceFieldRef.containerName Required
a claim that belongs to an ephemeral volume:
  base: Pod
  set:
    pod.volumes: [{name: data, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}}}}, {name: b, persistentVolumeClaim: {claimName: web-data}}]
  answer:
    errors:
      - spec.volumes[1].persistentVolumeClaim.claimName Invalid
an ephemeral claim with a name and a uid:
  base: Pod
  set:
    pod.volumes: [{name: data, ephemeral: {volumeClaimTemplate: {metadata: {name: a, uid: b}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}}}}]
  answer:
    errors:
      - spec.volumes[0].ephemeral.volumeClaimTemplate.metadata.name Forbidden
      - spec.volumes[0].ephemeral.volumeClaimTemplate.metadata.uID Forbidden
a volume as a mount and a device:
  base: Pod
  set:
    container.volumeMounts: [{name: data, mountPath: '/data'}]
    pod.volumes: [{name: data, persistentVolumeClaim: {claimName: a}}]
    container.volumeDevices: [{name: data, devicePath: '/data'}]
  answer:
    errors:
      - spec.containers[0].volumeDevices[0].devicePath Invalid
      - spec.containers[0].volumeDevices[0].name Invalid
      - spec.containers[0].volumeMounts[0].mountPath Invalid
      - spec.containers[0].volumeMounts[0].name Invalid
Bidirectional with privileged true:
  base: Pod
  set:
    pod.volumes: [{name: data}]
    container.securityContext: {privileged: true}
    container.volumeMounts: [{name: data, mountPath: '/d', mountPropagation: Bidirectional}]
  answer: {}
Bidirectional with privileged false:
  base: Pod
  set:
    pod.volumes: [{name: data}]
    container.securityContext: {privileged: false}
    container.volumeMounts: [{name: data, mountPath: '/d', mountPropagation: Bidirectional}]
  answer:
    errors:
      - spec.containers[0].volumeMounts.mountPropagation Forbidden
recursiveReadOnly with readOnly true:
  base: Pod
  set:
    pod.volumes: [{name: data}]
    container.volumeMounts: [{name: data, mountPath: '/d', readOnly: true, recursiveReadOnly: Enabled}]
  answer: {}
recursiveReadOnly with readOnly false:
  base: Pod
  set:
    pod.volumes: [{name: data}]
    container.volumeMounts: [{name: data, mountPath: '/d', readOnly: false, recursiveReadOnly: Enabled}]
  answer:
    errors:
      - spec.containers[0].volumeMounts.recursiveReadOnly Forbidden
an iSCSI portal of 59 characters with an initiator:
  base: Pod
  set:
    pod.volumes: [{name: data, iscsi: {targetPortal: ppppppppppppppppppppppppppppppppppppppppppppppppppppppppppp, iqn: 'iqn.2001-04.com.example:a', lun: 0, initiatorName: eui.0123456789abcdef}}]
  answer:
    stored:
      spec.volumes[0].iscsi.iscsiInterface: default
an iSCSI portal of 60 characters with an initiator:
  base: Pod
  set:
    pod.volumes: [{name: data, iscsi: {targetPortal: pppppppppppppppppppppppppppppppppppppppppppppppppppppppppppp, iqn: 'iqn.2001-04.com.example:a', lun: 0, initiatorName: eui.0123456789abcdef}}]
  answer:
    errors:
      - spec.volumes[0].name Invalid
a GCE disk with no name:
  base: Pod
  set:
    pod.volumes: [{name: data, gcePersistentDisk: {}}]
  answer:
    errors:
      - spec.volumes[0].persistentDisk.pdName Required
a CSI volume with no driver:
  base: Pod
  set:
    pod.volumes: [{name: data, csi: {}}]
  answer:
    errors:
      - spec.volumes[0].csi.driver Invalid
      - spec.volumes[0].csi.driver Required
a managed Azure disk with a blob URI:
  base: Pod
  set:
    pod.volumes: [{name: data, azureDisk: {diskName: a, diskURI: 'https://a', kind: Managed}}]
  answer:
    errors:
      - spec.volumes[0].azureDisk.diskURI NotSupported
a retired type of volume:
  base: Pod
  set:
    pod.volumes: [{name: data, rbd: {monitors: [a], image: b}}]
  answer:
    warnings:
      - spec.volumes[0].rbd
    stored:
      spec.volumes[0].rbd.pool: rbd
      spec.volumes[0].rbd.user: admin
      spec.volumes[0].rbd.keyring: /etc/ceph/keyring
a faulty volume after a dropped one:
  base: Pod
  set:
    pod.volumes: [{name: data, image: {reference: 'a:1'}}, {name: b, hostPath: {path: '/a/../b'}}]
  answer:
    errors:
      - spec.volumes[0].hostPath.path Invalid
