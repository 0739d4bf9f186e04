a new one has generation 1:
  base: PodTemplate
  set:
    metadata.generation: 7
  answer:
    stored:
      metadata.generation: 1
its name is a DNS subdomain:
  base: PodTemplate
  set:
    metadata.name: a.b
  answer: {}
a name with a capital:
  base: PodTemplate
  set:
    metadata.name: A
  answer:
    errors:
      - metadata.name Invalid
a long generateName:
  base: PodTemplate
  set:
    metadata.name: null
    metadata.generateName: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  answer: {}
it may end and have a deadline:
  base: PodTemplate
  set:
    pod.restartPolicy: Never
    pod.activeDeadlineSeconds: 5
  answer: {}
no containers:
  base: PodTemplate
  set:
    pod.containers: []
  answer:
    errors:
      - template.spec.containers Required
an empty image:
  base: PodTemplate
  set:
    container.image: ''
  answer:
    errors:
      - template.spec.containers[0].image Required
ephemeral containers:
  base: PodTemplate
  set:
    pod.ephemeralContainers: [{name: setup, image: 'busybox:1'}]
  answer:
    errors:
      - template.spec.ephemeralContainers Forbidden
warnings start at template:
  base: PodTemplate
  set:
    pod.nodeSelector: {beta.kubernetes.io/os: linux}
  answer:
    warnings:
      - template.spec.nodeSelector[beta.kubernetes.io/os]
new template labels raise the generation and bring the warnings:
  base: PodTemplate
  previous:
    pod.nodeSelector: {beta.kubernetes.io/os: linux}
  set:
    template.metadata.labels.tier: a
    metadata.generation: 9
  answer:
    warnings:
      - template.spec.nodeSelector[beta.kubernetes.io/os]
    stored:
      metadata.generation: 2
its own labels keep the generation and bring no warnings:
  base: PodTemplate
  previous:
    pod.nodeSelector: {beta.kubernetes.io/os: linux}
  set:
    metadata.labels.tier: a
  answer: {}
all of the template can change:
  base: PodTemplate
  previous: {}
  set:
    pod.containers: [{name: setup, image: 'busybox:1'}, {name: b, image: 'b:1'}]
  answer:
    stored:
      metadata.generation: 2
      template.spec.containers[1].terminationMessagePath: /dev/termination-log
      template.spec.containers[1].terminationMessagePolicy: File
      template.spec.containers[1].imagePullPolicy: IfNotPresent
an equivalent template keeps the generation:
  base: PodTemplate
  previous:
    container.resources.limits.cpu: 1
  set:
    container.resources.limits.cpu: '1000m'
    container.env: []
    pod.dnsPolicy: ClusterFirst
  answer:
    stored:
      template.spec.containers[0].resources.limits.cpu: '1'
a dropped field keeps the generation:
  base: PodTemplate
  previous: {}
  set:
    pod.hostnameOverride: a
  answer:
    stored:
      template.spec.hostnameOverride: null
hostnameOverride with the gate off:
  base: PodTemplate
  set:
    pod.hostnameOverride: a.b
  answer:
    stored:
      template.spec.hostnameOverride: null
stopSignal with the gate off:
  base: PodTemplate
  set:
    pod.os: {name: linux}
    container.lifecycle: {stopSignal: SIGUSR1}
  answer:
    stored:
      template.spec.containers[0].lifecycle.stopSignal: null
restart rules with the gate off:
  base: PodTemplate
  set:
    container.restartPolicy: Never
    container.restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [1]}}]
    pod.initContainers: [{name: side, image: 'busybox:1', restartPolicy: Always}, {name: setup, image: 'busybox:1', restartPolicy: Never}]
  answer:
    stored:
      template.spec.containers[0].restartPolicy: null
      template.spec.containers[0].restartPolicyRules[0].action: null
      template.spec.containers[0].restartPolicyRules[0].exitCodes.operator: null
      template.spec.containers[0].restartPolicyRules[0].exitCodes.values[0]: null
      template.spec.initContainers[1].restartPolicy: null
      template.spec.initContainers[0].terminationMessagePath: /dev/termination-log
      template.spec.initContainers[0].terminationMessagePolicy: File
      template.spec.initContainers[0].imagePullPolicy: IfNotPresent
      template.spec.initContainers[1].terminationMessagePath: /dev/termination-log
      template.spec.initContainers[1].terminationMessagePolicy: File
      template.spec.initContainers[1].imagePullPolicy: IfNotPresent
an image volume with the gate off:
  base: PodTemplate
  set:
    container.volumeMounts: [{name: data, mountPath: '/data'}]
    pod.volumes: [{name: data, image: {reference: a}}]
  answer:
    stored:
      template.spec.containers[0].volumeMounts[0].name: null
      template.spec.containers[0].volumeMounts[0].mountPath: null
      template.spec.volumes[0].name: null
      template.spec.volumes[0].image.reference: null
fileKeyRef with the gate off:
  base: PodTemplate
  set:
    pod.volumes: [{name: data}]
    container.env: [{name: A, valueFrom: {fileKeyRef: {volumeName: data, path: p, key: k}}}]
  answer:
    errors:
      - template.spec.containers[0].env[0].valueFrom Invalid
clusterTrustBundle with the gate off:
  base: PodTemplate
  set:
    pod.volumes: [{name: data, projected: {sources: [{clusterTrustBundle: {name: a, path: p}}]}}]
  answer:
    warnings:
      - ''
    stored:
      template.spec.volumes[0].projected.sources[0].clusterTrustBundle.name: null
      template.spec.volumes[0].projected.sources[0].clusterTrustBundle.path: null
      template.spec.volumes[0].projected.defaultMode: 420
podCertificate with the gate off:
  base: PodTemplate
  set:
    pod.volumes: [{name: data, projected: {sources: [{podCertificate: {signerName: example.com/a, keyType: ED25519, keyPath: k}}]}}]
  answer:
    warnings:
      - ''
    stored:
      template.spec.volumes[0].projected.sources[0].podCertificate.signerName: null
      template.spec.volumes[0].projected.sources[0].podCertificate.keyType: null
      template.spec.volumes[0].projected.sources[0].podCertificate.keyPath: null
      template.spec.volumes[0].projected.defaultMode: 420
gated fields that are kept:
  base: PodTemplate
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
      template.spec.resources.limits.cpu: '1'
