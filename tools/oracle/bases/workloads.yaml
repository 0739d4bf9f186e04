rolling Deployment:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, labels: {app: web}, annotations: {example.com/note: Any text}}
  spec:
    replicas: 3
    minReadySeconds: 10
    progressDeadlineSeconds: 60
    strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
    selector: &selector
      matchLabels: {app: web}
      matchExpressions: [{key: tier, operator: In, values: [front]}]
    template: &template
      metadata: {labels: {app: web, tier: front}, annotations: {example.com/note: Any text}}
      spec: {containers: &containers [{name: app, image: 'nginx:1.27'}]}
recreating Deployment:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec: {strategy: {type: Recreate}, paused: true, selector: *selector, template: *template}
full ReplicaSet:
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: web}
  spec: {replicas: 2, minReadySeconds: 5, selector: *selector, template: *template}
full ReplicationController:
  apiVersion: v1
  kind: ReplicationController
  metadata: {name: web, labels: {app: web}}
  spec: {replicas: 2, minReadySeconds: 5, selector: {app: web}, template: *template}
full StatefulSet:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: web}
  spec:
    serviceName: web
    replicas: 3
    ordinals: {start: 1}
    podManagementPolicy: Parallel
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
    updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1, maxUnavailable: 50%}}
    selector: *selector
    template:
      metadata: {labels: {app: web, tier: front}}
      spec:
        containers: [{name: app, image: 'nginx:1.27', volumeMounts: [{name: data, mountPath: /data}]}]
    volumeClaimTemplates:
      - metadata: {name: data}
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
full DaemonSet:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: web}
  spec:
    updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 10%, maxUnavailable: 0}}
    selector: *selector
    template: *template
indexed Job:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: web}
  spec: &indexed
    completionMode: Indexed
    completions: 5
    parallelism: 5
    backoffLimitPerIndex: 1
    maxFailedIndexes: 2
    successPolicy: {rules: [{succeededIndexes: '0,2-3', succeededCount: 2}]}
    podFailurePolicy:
      rules:
        - {action: FailIndex, onExitCodes: {containerName: app, operator: In, values: [1, 42]}}
        - {action: Ignore, onPodConditions: [{type: DisruptionTarget}]}
    template: {spec: {restartPolicy: Never, containers: *containers}}
suspended Job:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: web}
  spec:
    suspend: true
    manualSelector: true
    managedBy: example.com/queue
    ttlSecondsAfterFinished: 60
    activeDeadlineSeconds: 600
    selector: *selector
    template:
      metadata: {labels: {app: web, tier: front}}
      spec: {restartPolicy: OnFailure, containers: *containers}
full CronJob:
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: web}
  spec:
    schedule: '*/15 8-18 * JAN-JUN mon,fri'
    timeZone: Europe/Paris
    concurrencyPolicy: Forbid
    startingDeadlineSeconds: 60
    jobTemplate: {metadata: {labels: {app: web}}, spec: *indexed}
