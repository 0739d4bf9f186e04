a new image in a Pod:
  base: Pod
  previous: {}
  set:
    container.image: 'nginx:1.28'
  answer:
    stored:
      metadata.generation: 2
new arguments in a Pod:
  base: Pod
  previous: {}
  set:
    container.args: [a]
  answer:
    errors:
      - spec Forbidden
another container in a Pod:
  base: Pod
  previous: {}
  set:
    pod.initContainers: [{name: setup, image: 'busybox:1'}]
  answer:
    errors:
      - spec.initContainers Forbidden
a deadline from 10 to 9:
  base: Pod
  previous:
    pod.activeDeadlineSeconds: 10
  set:
    pod.activeDeadlineSeconds: 9
  answer:
    stored:
      metadata.generation: 2
a deadline from 10 to 11:
  base: Pod
  previous:
    pod.activeDeadlineSeconds: 10
  set:
    pod.activeDeadlineSeconds: 11
  answer:
    errors:
      - spec.activeDeadlineSeconds Invalid
a deadline from 10 to none:
  base: Pod
  previous:
    pod.activeDeadlineSeconds: 10
  set:
    pod.activeDeadlineSeconds: null
  answer:
    errors:
      - spec.activeDeadlineSeconds Invalid
a toleration added and one retimed:
  base: Pod
  previous:
    pod.tolerations: [{key: a, effect: NoExecute}]
  set:
    pod.tolerations: [{key: b}, {key: a, effect: NoExecute, tolerationSeconds: 5}]
  answer:
    stored:
      metadata.generation: 2
a toleration removed:
  base: Pod
  previous:
    pod.tolerations: [{key: a, effect: NoExecute}]
  set:
    pod.tolerations: []
  answer:
    errors:
      - spec.tolerations Forbidden
a gate added:
  base: Pod
  previous: {}
  set:
    pod.schedulingGates: [{name: a}]
  answer:
    errors:
      - spec.schedulingGates[0].name Forbidden
a gated pod narrows its nodes:
  base: Pod
  previous:
    pod.schedulingGates: [{name: a}]
  set:
    pod.nodeSelector.b: c
    pod.affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{}]}}}
  answer:
    stored:
      metadata.generation: 2
a gated pod changes a label it asks for:
  base: Pod
  previous:
    pod.schedulingGates: [{name: a}]
    pod.nodeSelector.b: c
  set:
    pod.nodeSelector.b: d
  answer:
    errors:
      - spec.nodeSelector Invalid
a gated pod adds a requirement at the end:
  base: Pod
  previous:
    pod.schedulingGates: [{name: a}]
    pod.affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}}}
  set:
    pod.affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}, {key: b, operator: Exists}]}]}}}
  answer:
    stored:
      metadata.generation: 2
a gated pod adds a requirement at the start:
  base: Pod
  previous:
    pod.schedulingGates: [{name: a}]
    pod.affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}}}
  set:
    pod.affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: b, operator: Exists}, {key: a, operator: Exists}]}]}}}
  answer:
    errors:
      - spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0] Invalid
a gated pod adds a term:
  base: Pod
  previous:
    pod.schedulingGates: [{name: a}]
    pod.affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}}}
  set:
    pod.affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}, {matchExpressions: [{key: b, operator: Exists}]}]}}}
  answer:
    errors:
      - spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms Invalid
a pod with no gates narrows its nodes:
  base: Pod
  previous: {}
  set:
    pod.nodeSelector.b: c
  answer:
    errors:
      - spec Forbidden
an AppArmor annotation added:
  base: Pod
  previous: {}
  set:
    metadata.annotations: {container.apparmor.security.beta.kubernetes.io/app: unconfined}
  answer:
    errors:
      - metadata.annotations[container.apparmor.security.beta.kubernetes.io/app] Forbidden
a new selector in a Deployment:
  base: Deployment
  previous: {}
  set:
    spec.selector: {matchLabels: {app: b}}
    spec.template.metadata.labels.app: b
  answer:
    errors:
      - spec.selector Invalid
a new image beside a warning in a Deployment:
  base: Deployment
  previous:
    pod.nodeSelector: {beta.kubernetes.io/os: linux}
  set:
    container.image: 'nginx:1.28'
  answer:
    warnings:
      - spec.template.spec.nodeSelector[beta.kubernetes.io/os]
    stored:
      metadata.generation: 2
a new selector in a ReplicaSet:
  base: ReplicaSet
  previous: {}
  set:
    spec.selector: {matchLabels: {app: b}}
    spec.template.metadata.labels.app: b
  answer:
    errors:
      - spec.selector Invalid
a new image beside a warning in a ReplicaSet:
  base: ReplicaSet
  previous:
    pod.nodeSelector: {beta.kubernetes.io/os: linux}
  set:
    container.image: 'nginx:1.28'
  answer:
    warnings:
      - spec.template.spec.nodeSelector[beta.kubernetes.io/os]
    stored:
      metadata.generation: 2
a new selector in a StatefulSet:
  base: StatefulSet
  previous: {}
  set:
    spec.selector: {matchLabels: {app: b}}
    spec.template.metadata.labels.app: b
  answer:
    errors:
      - spec Forbidden
a new image beside a warning in a StatefulSet:
  base: StatefulSet
  previous:
    pod.nodeSelector: {beta.kubernetes.io/os: linux}
  set:
    container.image: 'nginx:1.28'
  answer:
    warnings:
      - spec.template.spec.nodeSelector[beta.kubernetes.io/os]
    stored:
      metadata.generation: 2
a new selector in a DaemonSet:
  base: DaemonSet
  previous: {}
  set:
    spec.selector: {matchLabels: {app: b}}
    spec.template.metadata.labels.app: b
  answer:
    errors:
      - spec.selector Invalid
a new image beside a warning in a DaemonSet:
  base: DaemonSet
  previous:
    pod.nodeSelector: {beta.kubernetes.io/os: linux}
  set:
    container.image: 'nginx:1.28'
  answer:
    warnings:
      - spec.template.spec.nodeSelector[beta.kubernetes.io/os]
    stored:
      metadata.generation: 2
      metadata.annotations[deprecated.daemonset.template.generation]: '2'
a new selector in a ReplicationController:
  base: ReplicationController
  previous: {}
  set:
    spec.selector: {app: b}
    spec.template.metadata.labels.app: b
  answer:
    stored:
      metadata.generation: 2
      metadata.labels.app: b
a new image beside a warning in a ReplicationController:
  base: ReplicationController
  previous:
    pod.nodeSelector: {beta.kubernetes.io/os: linux}
  set:
    container.image: 'nginx:1.28'
  answer:
    warnings:
      - spec.template.spec.nodeSelector[beta.kubernetes.io/os]
    stored:
      metadata.generation: 2
a warning removed from a ReplicationController:
  base: ReplicationController
  previous:
    pod.nodeSelector: {beta.kubernetes.io/os: linux}
  set:
    pod.nodeSelector: null
  answer:
    warnings:
      - spec.template.spec.nodeSelector[beta.kubernetes.io/os]
    stored:
      metadata.generation: 2
an annotation starts a generation of a Deployment:
  base: Deployment
  previous: {}
  set:
    metadata.annotations.a: b
  answer:
    stored:
      metadata.generation: 2
a larger claim template:
  base: StatefulSet
  previous:
    spec.volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}}]
  set:
    'spec.volumeClaimTemplates[0].spec.resources.requests.storage': '2Gi'
  answer:
    errors:
      - spec Forbidden
a claim template in part of a byte:
  base: StatefulSet
  previous:
    spec.volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}}]
    'spec.volumeClaimTemplates[0].spec.resources.requests.storage': '100m'
  set:
    spec.replicas: 2
  answer:
    warnings:
      - spec.volumeClaimTemplates[0].Spec.resources.requests[storage]
    stored:
      metadata.generation: 2
      spec.volumeClaimTemplates[0].kind: PersistentVolumeClaim
      spec.volumeClaimTemplates[0].apiVersion: v1
      spec.volumeClaimTemplates[0].spec.volumeMode: Filesystem
      spec.volumeClaimTemplates[0].status.phase: Pending
what a StatefulSet may change:
  base: StatefulSet
  previous: {}
  set:
    spec.replicas: 2
    spec.revisionHistoryLimit: 1
    spec.ordinals: {start: 1}
    spec.minReadySeconds: 1
  answer:
    stored:
      metadata.generation: 2
a new image in a Job:
  base: Job
  previous:
    spec.selector: {matchLabels: {app: web}}
    spec.manualSelector: true
    spec.template.metadata.labels: {app: web}
  set:
    container.image: 'nginx:1.28'
  answer:
    errors:
      - spec.template Invalid
a suspended Job picks its nodes:
  base: Job
  previous:
    spec.selector: {matchLabels: {app: web}}
    spec.manualSelector: true
    spec.template.metadata.labels: {app: web}
    spec.suspend: true
  set:
    pod.nodeSelector.a: b
    pod.affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}}}
  answer:
    stored:
      metadata.generation: 2
      metadata.labels[batch.kubernetes.io/job-name]: null
      metadata.labels.job-name: null
      spec.template.metadata.labels[batch.kubernetes.io/job-name]: null
      spec.template.metadata.labels.job-name: null
      metadata.labels.app: web
a Job that has run picks its nodes:
  base: Job
  previous:
    spec.selector: {matchLabels: {app: web}}
    spec.manualSelector: true
    spec.template.metadata.labels: {app: web}
    spec.suspend: true
    status.startTime: '2024-01-01T00:00:00Z'
  set:
    pod.nodeSelector.a: b
  answer:
    errors:
      - spec.template Invalid
more completions with more parallelism:
  base: Job
  previous:
    spec.selector: {matchLabels: {app: web}}
    spec.manualSelector: true
    spec.template.metadata.labels: {app: web}
    spec.completionMode: Indexed
    spec.completions: 5
  set:
    spec.completions: 6
    spec.parallelism: 6
  answer:
    stored:
      metadata.generation: 2
      metadata.labels[batch.kubernetes.io/job-name]: null
      metadata.labels.job-name: null
      spec.template.metadata.labels[batch.kubernetes.io/job-name]: null
      spec.template.metadata.labels.job-name: null
      metadata.labels.app: web
more completions alone:
  base: Job
  previous:
    spec.selector: {matchLabels: {app: web}}
    spec.manualSelector: true
    spec.template.metadata.labels: {app: web}
    spec.completionMode: Indexed
    spec.completions: 5
  set:
    spec.completions: 6
  answer:
    errors:
      - spec.completions Invalid
a Job replaced without its generated selector:
  base: Job
  previous: {}
  set:
    spec.parallelism: 2
    spec.completions: 1
  answer:
    errors:
      - spec.selector Invalid
      - spec.selector Required
      - spec.template Invalid
      - spec.template.metadata.labels Invalid
a time zone added to the schedule:
  base: CronJob
  previous: {}
  set:
    spec.schedule: 'TZ=UTC 0 0 * * *'
  answer:
    errors:
      - spec.schedule Invalid
a capital in the generateName of a stored Pod:
  base: Pod
  previous: {}
  set:
    metadata.generateName: A
  answer:
    errors:
      - metadata.generateName Invalid
a capital in the generateName of a stored PodTemplate:
  base: PodTemplate
  previous: {}
  set:
    metadata.generateName: A
  answer: {}
a capital in the generateName of a stored ReplicationController:
  base: ReplicationController
  previous: {}
  set:
    metadata.generateName: A
  answer:
    errors:
      - metadata.generateName Invalid
a capital in the generateName of a stored ReplicaSet:
  base: ReplicaSet
  previous: {}
  set:
    metadata.generateName: A
  answer: {}
a capital in the generateName of a stored Deployment:
  base: Deployment
  previous: {}
  set:
    metadata.generateName: A
  answer: {}
a capital in the generateName of a stored StatefulSet:
  base: StatefulSet
  previous: {}
  set:
    metadata.generateName: A
  answer: {}
a capital in the generateName of a stored DaemonSet:
  base: DaemonSet
  previous: {}
  set:
    metadata.generateName: A
  answer: {}
a capital in the generateName of a stored Job:
  base: Job
  previous: {}
  set:
    metadata.generateName: A
  answer:
    errors:
      - metadata.generateName Invalid
      - spec.selector Invalid
      - spec.selector Required
      - spec.template Invalid
      - spec.template.metadata.labels Invalid
a capital in the generateName of a stored CronJob:
  base: CronJob
  previous: {}
  set:
    metadata.generateName: A
  answer: {}
