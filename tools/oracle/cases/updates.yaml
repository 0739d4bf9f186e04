a DaemonSet does not warn again when its template stays the same:
  base: DaemonSet
  previous: {pod.serviceAccount: web, 'pod.nodeSelector[beta.kubernetes.io/os]': linux}
  set: {spec.revisionHistoryLimit: 1}
  answer:
    stored:
      metadata.generation: 2
      spec.template.spec.serviceAccountName: web
a DaemonSet warns again when its template changes:
  base: DaemonSet
  previous: {'pod.nodeSelector[beta.kubernetes.io/os]': linux}
  set: {container.image: 'nginx:1.28'}
  answer:
    warnings:
      - spec.template.spec.nodeSelector[beta.kubernetes.io/os]
    stored:
      metadata.generation: 2
      metadata.annotations[deprecated.daemonset.template.generation]: '2'
an update does not clear selfLink:
  base: ConfigMap
  previous: {}
  set: {metadata.selfLink: /a}
  answer: {}
the largest deadline is no change:
  base: suspended Job
  previous: {spec.activeDeadlineSeconds: 9223372036854775807}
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
a disruption budget is replaced without a resource version:
  base: PodDisruptionBudget
  previous: {}
  set: {spec.minAvailable: 1}
  answer:
    stored:
      metadata.generation: 2
a dropped managedBy is refused when it is sent again:
  base: suspended Job
  version: '1.31'
  previous: {}
  answer:
    errors:
      - spec.managedBy Invalid
an older server names the quality of service:
  base: Pod
  version: '1.31'
  previous: {}
  set: {container.resources.limits.memory: 1Gi}
  answer:
    errors:
      - metadata Invalid
      - spec Forbidden
an older StatefulSet's history limit is frozen:
  base: StatefulSet
  version: '1.32'
  previous: {}
  set: {spec.revisionHistoryLimit: 2}
  answer:
    errors:
      - spec Forbidden
