hostnameOverride with the gate on:
  base: PodTemplate
  gates: &switched-on {ClusterTrustBundle: true, ClusterTrustBundleProjection: true, ContainerRestartRules: true, ContainerStopSignals: true, EnvFiles: true, HostnameOverride: true, ImageVolume: true, MaxUnavailableStatefulSet: true, PodCertificateRequest: true, SELinuxMount: true}
  set:
    pod.hostnameOverride: a.b
  answer: {}
stopSignal with the gate on:
  base: PodTemplate
  gates: *switched-on
  set:
    pod.os: {name: linux}
    container.lifecycle: {stopSignal: SIGUSR1}
  answer: {}
restart rules with the gate on:
  base: PodTemplate
  gates: *switched-on
  set:
    container.restartPolicy: Never
    container.restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [1]}}]
    pod.initContainers: [{name: side, image: 'busybox:1', restartPolicy: Always}, {name: setup, image: 'busybox:1', restartPolicy: Never}]
  answer:
    stored:
      template.spec.initContainers[0].terminationMessagePath: /dev/termination-log
      template.spec.initContainers[0].terminationMessagePolicy: File
      template.spec.initContainers[0].imagePullPolicy: IfNotPresent
      template.spec.initContainers[1].terminationMessagePath: /dev/termination-log
      template.spec.initContainers[1].terminationMessagePolicy: File
      template.spec.initContainers[1].imagePullPolicy: IfNotPresent
an image volume with the gate on:
  base: PodTemplate
  gates: *switched-on
  set:
    container.volumeMounts: [{name: data, mountPath: '/data'}]
    pod.volumes: [{name: data, image: {reference: a}}]
  answer:
    stored:
      template.spec.volumes[0].image.pullPolicy: Always
fileKeyRef with the gate on:
  base: PodTemplate
  gates: *switched-on
  set:
    pod.volumes: [{name: data}]
    container.env: [{name: A, valueFrom: {fileKeyRef: {volumeName: data, path: p, key: k}}}]
  answer:
    stored:
      template.spec.containers[0].env[0].valueFrom.fileKeyRef.optional: false
clusterTrustBundle with the gate on:
  base: PodTemplate
  gates: *switched-on
  set:
    pod.volumes: [{name: data, projected: {sources: [{clusterTrustBundle: {name: a, path: p}}]}}]
  answer:
    stored:
      template.spec.volumes[0].projected.defaultMode: 420
podCertificate with the gate on:
  base: PodTemplate
  gates: *switched-on
  set:
    pod.volumes: [{name: data, projected: {sources: [{podCertificate: {signerName: example.com/a, keyType: ED25519, keyPath: k}}]}}]
  answer:
    stored:
      template.spec.volumes[0].projected.defaultMode: 420
a hostnameOverride of 64 characters:
  base: Pod
  gates: *switched-on
  set:
    pod.hostnameOverride: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  answer: {}
a hostnameOverride of 65 characters:
  base: Pod
  gates: *switched-on
  set:
    pod.hostnameOverride: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  answer:
    errors:
      - spec.hostnameOverride TooLong
a stop signal with no os:
  base: Pod
  gates: *switched-on
  set:
    container.lifecycle: {stopSignal: SIGTERM}
  answer:
    errors:
      - spec.containers[0].lifecycle.stopSignal Forbidden
restart rules with no policy:
  base: Pod
  gates: *switched-on
  set:
    container.restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [1]}}]
    pod.initContainers: [{name: setup, image: 'busybox:1', restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [1]}}]}]
  answer:
    errors:
      - spec.containers[0].restartPolicy Required
restart rules on a sidecar:
  base: Pod
  gates: *switched-on
  set:
    pod.initContainers: [{name: side, image: 'busybox:1', restartPolicy: Always, restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [1]}}]}]
  answer:
    errors:
      - spec.initContainers[0].restartPolicyRules Forbidden
'21 restart rules':
  base: Pod
  gates: *switched-on
  set:
    container.restartPolicy: Never
    container.restartPolicyRules: [{action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}, {action: Restart, exitCodes: {operator: In}}]
  answer:
    errors:
      - spec.containers[0].restartPolicyRules TooLong
'256 exit codes':
  base: Pod
  gates: *switched-on
  set:
    container.restartPolicy: Never
    container.restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}}]
  answer:
    errors:
      - spec.containers[0].restartPolicyRules[0].exitCodes.values TooLong
fileKeyRef into a Secret:
  base: Pod
  gates: *switched-on
  set:
    pod.volumes: [{name: data, secret: {secretName: a}}]
    container.env: [{name: A, valueFrom: {fileKeyRef: {volumeName: data, path: p, key: k}}}]
  answer:
    errors:
      - spec.containers[0].env[0].valueFrom.fileKeyRef.volumeName Invalid
a Pod with an image volume that names no image:
  base: Pod
  gates: *switched-on
  set:
    pod.volumes: [{name: data, image: {}}]
  answer:
    errors:
      - spec.volumes[0].image.reference Required
'a certificate of example.com/a for 7862400 seconds':
  base: Pod
  gates: *switched-on
  set:
    pod.volumes: [{name: data, projected: {sources: [{podCertificate: {signerName: example.com/a, keyType: ED25519, keyPath: k, maxExpirationSeconds: 7862400}}]}}]
  answer:
    stored:
      spec.volumes[0].projected.defaultMode: 420
'a certificate of example.com/a for 7862401 seconds':
  base: Pod
  gates: *switched-on
  set:
    pod.volumes: [{name: data, projected: {sources: [{podCertificate: {signerName: example.com/a, keyType: ED25519, keyPath: k, maxExpirationSeconds: 7862401}}]}}]
  answer:
    errors:
      - spec.volumes[0].projected.sources[0].podCertificate.maxExpirationSeconds Invalid
'a certificate of kubernetes.io/a for 86401 seconds':
  base: Pod
  gates: *switched-on
  set:
    pod.volumes: [{name: data, projected: {sources: [{podCertificate: {signerName: kubernetes.io/a, keyType: ED25519, keyPath: k, maxExpirationSeconds: 86401}}]}}]
  answer:
    errors:
      - spec.volumes[0].projected.sources[0].podCertificate.maxExpirationSeconds Invalid
a certificate on the path of a token:
  base: PodTemplate
  gates: *switched-on
  set:
    pod.volumes: [{name: data, projected: {sources: [{serviceAccountToken: {path: k}}, {podCertificate: {signerName: example.com/a, keyType: ED25519, keyPath: k}}]}}]
  answer:
    warnings:
      - ''
    stored:
      template.spec.volumes[0].projected.sources[0].serviceAccountToken.expirationSeconds: 3600
      template.spec.volumes[0].projected.defaultMode: 420
'the trust bundle {"name": "example.com:a:b"}':
  base: Pod
  gates: *switched-on
  set:
    pod.volumes: [{name: data, projected: {sources: [{clusterTrustBundle: {name: 'example.com:a:b', path: p}}]}}]
  answer:
    stored:
      spec.volumes[0].projected.defaultMode: 420
'the trust bundle {"name": "a:b"}':
  base: Pod
  gates: *switched-on
  set:
    pod.volumes: [{name: data, projected: {sources: [{clusterTrustBundle: {name: 'a:b', path: p}}]}}]
  answer:
    stored:
      spec.volumes[0].projected.defaultMode: 420
'the trust bundle {"name": ":b"}':
  base: Pod
  gates: *switched-on
  set:
    pod.volumes: [{name: data, projected: {sources: [{clusterTrustBundle: {name: ':b', path: p}}]}}]
  answer:
    errors:
      - spec.volumes[0].projected.sources[0].clusterTrustBundle.name Invalid
'the trust bundle {"signerName": ""}':
  base: Pod
  gates: *switched-on
  set:
    pod.volumes: [{name: data, projected: {sources: [{clusterTrustBundle: {signerName: '', path: p}}]}}]
  answer:
    errors:
      - spec.volumes[0].projected.sources[0].clusterTrustBundle.signerName Required
'the trust bundle {"signerName": "example/a"}':
  base: Pod
  gates: *switched-on
  set:
    pod.volumes: [{name: data, projected: {sources: [{clusterTrustBundle: {signerName: example/a, path: p}}]}}]
  answer:
    errors:
      - spec.volumes[0].projected.sources[0].clusterTrustBundle.signerName Invalid
'the trust bundle {}':
  base: Pod
  gates: *switched-on
  set:
    pod.volumes: [{name: data, projected: {sources: [{clusterTrustBundle: {path: p}}]}}]
  answer:
    errors:
      - spec.volumes[0].projected.sources[0].clusterTrustBundle Required
a mount option for SELinux:
  base: Pod
  gates: *switched-on
  set:
    pod.securityContext: {seLinuxChangePolicy: MountOption}
  answer: {}
maxUnavailable gets a default:
  base: StatefulSet
  gates: *switched-on
  set:
    spec.replicas: 2
  answer:
    stored:
      spec.updateStrategy.rollingUpdate.maxUnavailable: 1
maxUnavailable of zero:
  base: StatefulSet
  gates: *switched-on
  set:
    spec.updateStrategy: {rollingUpdate: {maxUnavailable: '0%'}}
  answer:
    errors:
      - spec.updateStrategy.rollingUpdate.maxUnavailable Invalid
gated fields with their gates off:
  base: PodTemplate
  gates: &switched-off {InPlacePodVerticalScaling: false, JobManagedBy: false, MatchLabelKeysInPodTopologySpread: false, MatchLabelKeysInPodTopologySpreadSelectorMerge: false, PodDeletionCost: false, PodLevelResources: false, ProcMountType: false, SupplementalGroupsPolicy: false, UserNamespacesSupport: false}
  set:
    pod.hostUsers: false
    pod.resources: {limits: {cpu: 1}}
    pod.resourceClaims: [{name: a, resourceClaimName: a}]
    container.resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
    container.securityContext: {procMount: Unmasked}
    pod.securityContext: {supplementalGroupsPolicy: Strict, seLinuxChangePolicy: Recursive}
    pod.volumes: [{name: data}]
    container.volumeMounts: [{name: data, mountPath: '/d', readOnly: true, recursiveReadOnly: Enabled}]
    container.lifecycle: {preStop: {sleep: {seconds: 1}}}
    pod.affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [a], mismatchLabelKeys: [b]}]}}
    pod.topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}, nodeTaintsPolicy: Honor, matchLabelKeys: [a]}]
  answer:
    stored:
      template.spec.containers[0].resizePolicy[0].resourceName: null
      template.spec.containers[0].resizePolicy[0].restartPolicy: null
      template.spec.containers[0].securityContext.procMount: Default
      template.spec.hostUsers: null
      template.spec.resources.limits.cpu: null
      template.spec.securityContext.supplementalGroupsPolicy: null
      template.spec.topologySpreadConstraints[0].matchLabelKeys[0]: null
managedBy with the gate off:
  base: Job
  gates: *switched-off
  set:
    spec.managedBy: x
  answer:
    stored:
      spec.managedBy: null
any deletion cost with the gate off:
  base: Pod
  gates: *switched-off
  set:
    'metadata.annotations[controller.kubernetes.io/pod-deletion-cost]': x
  answer: {}
