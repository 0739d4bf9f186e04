as few as the most:
  base: HorizontalPodAutoscaler
  set:
    spec.minReplicas: 5
  answer: {}
fewer than the fewest:
  base: HorizontalPodAutoscaler
  set:
    spec.minReplicas: 6
  answer:
    errors:
      - spec.maxReplicas Invalid
zero replicas:
  base: HorizontalPodAutoscaler
  set:
    spec.minReplicas: 0
  answer:
    errors:
      - spec.metrics Forbidden
      - spec.minReplicas Invalid
zero replicas with an external metric:
  base: HorizontalPodAutoscaler
  gates: {HPAScaleToZero: true, HPAConfigurableTolerance: true}
  set:
    spec.minReplicas: 0
    spec.metrics: [{type: External, external: {metric: {name: queue}, target: {type: Value, value: 1000m}}}]
  answer:
    stored:
      spec.metrics[0].resource.name: null
      spec.metrics[0].resource.target.type: null
      spec.metrics[0].resource.target.averageUtilization: null
      spec.metrics[0].external.target.value: '1'
a target without a group:
  base: HorizontalPodAutoscaler
  set:
    spec.scaleTargetRef.apiVersion: v1
  answer:
    errors:
      - spec.scaleTargetRef.apiVersion Invalid
a target without a group, in 1.33:
  base: HorizontalPodAutoscaler
  version: '1.33'
  set:
    spec.scaleTargetRef.apiVersion: v1
  answer: {}
a ReplicationController needs no group:
  base: HorizontalPodAutoscaler
  set:
    spec.scaleTargetRef: {apiVersion: v1, kind: ReplicationController, name: web}
  answer: {}
behavior at its bounds:
  base: HorizontalPodAutoscaler
  set:
    spec.behavior.scaleDown: {stabilizationWindowSeconds: 3600, policies: [{type: Pods, value: 1, periodSeconds: 1800}]}
  answer:
    stored:
      spec.behavior.scaleUp.stabilizationWindowSeconds: 0
      spec.behavior.scaleUp.selectPolicy: Max
      spec.behavior.scaleUp.policies[0].type: Pods
      spec.behavior.scaleUp.policies[0].value: 4
      spec.behavior.scaleUp.policies[0].periodSeconds: 15
      spec.behavior.scaleUp.policies[1].type: Percent
      spec.behavior.scaleUp.policies[1].value: 100
      spec.behavior.scaleUp.policies[1].periodSeconds: 15
      spec.behavior.scaleDown.selectPolicy: Max
behavior past its bounds:
  base: HorizontalPodAutoscaler
  set:
    spec.behavior.scaleUp: {stabilizationWindowSeconds: 3601, policies: [{type: Pods, value: 0, periodSeconds: 1801}]}
  answer:
    errors:
      - spec.behavior.scaleUp.policies[0].periodSeconds Invalid
      - spec.behavior.scaleUp.policies[0].value Invalid
      - spec.behavior.scaleUp.stabilizationWindowSeconds Invalid
a tolerance is dropped:
  base: HorizontalPodAutoscaler
  set:
    spec.behavior.scaleUp.tolerance: -1
  answer:
    stored:
      spec.behavior.scaleUp.tolerance: null
      spec.behavior.scaleUp.stabilizationWindowSeconds: 0
      spec.behavior.scaleUp.selectPolicy: Max
      spec.behavior.scaleUp.policies[0].type: Pods
      spec.behavior.scaleUp.policies[0].value: 4
      spec.behavior.scaleUp.policies[0].periodSeconds: 15
      spec.behavior.scaleUp.policies[1].type: Percent
      spec.behavior.scaleUp.policies[1].value: 100
      spec.behavior.scaleUp.policies[1].periodSeconds: 15
      spec.behavior.scaleDown.selectPolicy: Max
      spec.behavior.scaleDown.policies[0].type: Percent
      spec.behavior.scaleDown.policies[0].value: 100
      spec.behavior.scaleDown.policies[0].periodSeconds: 15
a negative tolerance:
  base: HorizontalPodAutoscaler
  gates: {HPAScaleToZero: true, HPAConfigurableTolerance: true}
  set:
    spec.behavior.scaleUp.tolerance: -1
  answer:
    errors:
      - spec.behavior.scaleUp.tolerance Invalid
a metric of another type:
  base: HorizontalPodAutoscaler
  set:
    spec.metrics: [{type: Pods, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]
  answer:
    errors:
      - spec.metrics[0].pods Required
a metric with two sources:
  base: HorizontalPodAutoscaler
  set:
    spec.metrics: [{type: Resource, pods: {}, resource: {}}]
  answer:
    errors:
      - spec.metrics[0].pods Forbidden
      - spec.metrics[0].pods.metric.name Required
      - spec.metrics[0].pods.target.averageValue Required
      - spec.metrics[0].pods.target.type Invalid
      - spec.metrics[0].pods.target.type Required
both targets:
  base: HorizontalPodAutoscaler
  set:
    spec.metrics: [{type: ContainerResource, containerResource: {name: cpu, container: web, target: {type: Utilization, averageUtilization: 50, averageValue: 1}}}]
  answer:
    errors:
      - spec.metrics[0].containerResource.target.averageValue Forbidden
the lowest utilization:
  base: HorizontalPodAutoscalerV1
  set:
    spec.targetCPUUtilizationPercentage: 1
  answer: {}
no utilization:
  base: HorizontalPodAutoscalerV1
  set:
    spec.targetCPUUtilizationPercentage: 0
  answer:
    errors:
      - spec.metrics[0].resource.target.averageUtilization Invalid
annotations that carry nothing:
  base: HorizontalPodAutoscalerV1
  set:
    metadata.annotations: {autoscaling.alpha.kubernetes.io/conditions: '[]', autoscaling.alpha.kubernetes.io/metrics: none}
  answer:
    stored:
      metadata.annotations[autoscaling.alpha.kubernetes.io/conditions]: null
      metadata.annotations[autoscaling.alpha.kubernetes.io/metrics]: null
metrics in an annotation:
  base: HorizontalPodAutoscalerV1
  set:
    metadata.annotations: {autoscaling.alpha.kubernetes.io/metrics: '[{"type":"Resource","resource":{"targetAverageValue":"1024Mi","name":"memory"}},{"pods":{"targetAverageValue":"0.5","metricName":"a","selector":{"matchLabels":{"b":"1","a":"2"}}},"type":"Pods"},{"type":"External","external":{"metricName":"a","targetValue":3}},{"type":"Object","object":{"target":{"name":"a","kind":"Service"},"metricName":"a","averageValue":"2","targetValue":1}},{"type":"ContainerResource","containerResource":{"container":"a","name":"cpu","targetAverageUtilization":5}}]'}
  answer:
    stored:
      spec.targetCPUUtilizationPercentage: null
      metadata.annotations[autoscaling.alpha.kubernetes.io/metrics]: '[{"type":"Resource","resource":{"name":"memory","targetAverageValue":"1Gi"}},{"type":"Pods","pods":{"metricName":"a","targetAverageValue":"500m","selector":{"matchLabels":{"a":"2","b":"1"}}}},{"type":"External","external":{"metricName":"a","targetValue":"3"}},{"type":"Object","object":{"target":{"kind":"Service","name":"a"},"metricName":"a","targetValue":"1","averageValue":"2"}},{"type":"ContainerResource","containerResource":{"name":"cpu","targetAverageUtilization":5,"container":"a"}}]'
a processor target in an annotation:
  base: HorizontalPodAutoscalerV1
  set:
    metadata.annotations: {autoscaling.alpha.kubernetes.io/metrics: '[{"type":"Resource","resource":{"targetAverageUtilization":30,"name":"cpu"}}]'}
    spec.targetCPUUtilizationPercentage: 50
  answer:
    stored:
      spec.targetCPUUtilizationPercentage: 30
      metadata.annotations[autoscaling.alpha.kubernetes.io/metrics]: null
bad metrics in an annotation:
  base: HorizontalPodAutoscalerV1
  set:
    metadata.annotations: {autoscaling.alpha.kubernetes.io/metrics: '[{"type":"Resource","resource":{"name":"memory"}},{"type":"Resource","resource":{"targetAverageUtilization":0,"targetAverageValue":"1","name":""}},{"type":"Pods","pods":{}},{"type":"Object","object":{}},{"type":"External","external":{"metricName":"a","targetValue":1,"targetAverageValue":1}},{"type":"Pods"}]'}
    spec.targetCPUUtilizationPercentage: 0
  answer:
    errors:
      - spec.metrics[0].resource.target.averageUtilization Required
      - spec.metrics[1].resource.name Required
      - spec.metrics[1].resource.target.averageUtilization Invalid
      - spec.metrics[1].resource.target.averageValue Forbidden
      - spec.metrics[2].pods.metric.name Required
      - spec.metrics[2].pods.target.averageValue Invalid
      - spec.metrics[3].object.describedObject.kind Required
      - spec.metrics[3].object.describedObject.name Required
      - spec.metrics[3].object.metric.name Required
      - spec.metrics[3].object.target.value Invalid
      - spec.metrics[4].external.target.value Forbidden
      - spec.metrics[5].pods Required
      - spec.metrics[6].resource.target.averageUtilization Invalid
a behavior in an annotation:
  base: HorizontalPodAutoscalerV1
  set:
    metadata.annotations: {autoscaling.alpha.kubernetes.io/behavior: '{"ScaleUp":{"StabilizationWindowSeconds":null,"SelectPolicy":"Min","Policies":[{"Type":"Pods","Value":1,"PeriodSeconds":5}]},"ScaleDown":null}'}
  answer:
    stored:
      metadata.annotations[autoscaling.alpha.kubernetes.io/behavior]: '{"ScaleUp":{"StabilizationWindowSeconds":0,"SelectPolicy":"Min","Policies":[{"Type":"Pods","Value":1,"PeriodSeconds":5}],"Tolerance":null},"ScaleDown":{"StabilizationWindowSeconds":null,"SelectPolicy":"Max","Policies":[{"Type":"Percent","Value":100,"PeriodSeconds":15}],"Tolerance":null}}'
a bad behavior in an annotation:
  base: HorizontalPodAutoscalerV1
  set:
    metadata.annotations: {autoscaling.alpha.kubernetes.io/behavior: '{"scaleDown":{"stabilizationWindowSeconds":9999}}'}
  answer:
    errors:
      - spec.behavior.scaleDown.policies Required
      - spec.behavior.scaleDown.stabilizationWindowSeconds Invalid
all available:
  base: PodDisruptionBudget
  set:
    spec.minAvailable: 100%
  answer: {}
more than all:
  base: PodDisruptionBudget
  set:
    spec.minAvailable: 101%
  answer:
    errors:
      - spec.minAvailable Invalid
both bounds:
  base: PodDisruptionBudget
  set:
    spec.minAvailable: 0
    spec.maxUnavailable: 0
  answer:
    errors:
      - spec Invalid
any name will do:
  base: PodDisruptionBudget
  set:
    metadata.name: Web_Budget
    metadata.finalizers: [cleanup]
  answer: {}
metadata is checked last:
  base: PodDisruptionBudget
  set:
    metadata.labels.tier: a b
    spec.maxUnavailable: -1
  answer:
    errors:
      - spec.maxUnavailable Invalid
the highest priority:
  base: PriorityClass
  set:
    value: 1000000000
  answer: {}
too high a priority:
  base: PriorityClass
  set:
    value: 1000000001
  answer:
    errors:
      - value Forbidden
a reserved name:
  base: PriorityClass
  set:
    metadata.name: system-web
  answer:
    errors:
      - metadata.name Forbidden
the value and policy change:
  base: PriorityClass
  previous: {}
  set:
    value: 2
    preemptionPolicy: Never
  answer:
    errors:
      - preemptionPolicy Invalid
      - value Forbidden
limits:
  base: ResourceQuota
  set:
    spec.hard: {pods: 1500m, storage: 1Gi, gpu: 1, cpu: -1, requests.nvidia.com/gpu: 500m, count/jobs.batch: 500m, requests.hugepages-2Mi: 1Gi}
  answer:
    errors:
      - spec.hard[count/jobs.batch] Invalid
      - spec.hard[cpu] Invalid
      - spec.hard[gpu] Invalid
      - spec.hard[pods] Invalid
      - spec.hard[storage] Invalid
amounts are rounded up:
  base: ResourceQuota
  set:
    spec.hard.cpu: 100u
  answer:
    stored:
      spec.hard.cpu: 1m
a scope that fits:
  base: ResourceQuota
  set:
    spec.scopes: [NotBestEffort]
    spec.hard: {limits.cpu: 1, count/pods: 1}
  answer:
    stored:
      spec.hard[limits.cpu]: '1'
      spec.hard[count/pods]: '1'
a scope that does not fit:
  base: ResourceQuota
  set:
    spec.scopes: [BestEffort]
    spec.hard.cpu: 1
  answer:
    errors:
      - spec.scopes Invalid
opposite scopes:
  base: ResourceQuota
  set:
    spec.scopeSelector.matchExpressions: [{scopeName: Terminating, operator: Exists}, {scopeName: NotTerminating, operator: In}]
  answer:
    errors:
      - spec.scopeSelector.matchExpressions Invalid
      - spec.scopeSelector.matchExpressions.operator Invalid
      - spec.scopeSelector.matchExpressions.values Required
the scope of attributes classes:
  base: ResourceQuota
  set:
    spec.scopes: [VolumeAttributesClass]
    spec.hard[requests.storage]: 1Gi
  answer: {}
the scope of attributes classes, in 1.32:
  base: ResourceQuota
  version: '1.32'
  set:
    spec.scopes: [VolumeAttributesClass]
  answer:
    errors:
      - spec.scopes Invalid
scopes change their order:
  base: ResourceQuota
  previous:
    spec.scopes: [BestEffort, Terminating]
  set:
    spec.scopes: [Terminating, BestEffort]
  answer: {}
scopes change:
  base: ResourceQuota
  previous:
    spec.scopes: [BestEffort]
  set:
    spec.scopes: [Terminating]
  answer:
    errors:
      - spec.scopes Invalid
defaults come from max and min:
  base: LimitRange
  set:
    spec.limits: [{type: Container, max: {cpu: 2}, min: {cpu: 1, memory: 1Mi}}]
  answer:
    stored:
      spec.limits[0].max.cpu: '2'
      spec.limits[0].min.cpu: '1'
      spec.limits[0].default.cpu: '2'
      spec.limits[0].defaultRequest.cpu: '2'
      spec.limits[0].defaultRequest.memory: 1Mi
min above max:
  base: LimitRange
  set:
    spec.limits: [{type: Container, max: {cpu: 1}, min: {cpu: 2}}]
  answer:
    errors:
      - spec.limits[0].defaultRequest[cpu] Invalid
      - spec.limits[0].default[cpu] Invalid
      - spec.limits[0].min[cpu] Invalid
the highest ratio:
  base: LimitRange
  set:
    spec.limits: [{type: Pod, max: {cpu: 1}, min: {cpu: 250m}, maxLimitRequestRatio: {cpu: 4}}]
  answer:
    stored:
      spec.limits[0].max.cpu: '1'
      spec.limits[0].maxLimitRequestRatio.cpu: '4'
too high a ratio:
  base: LimitRange
  set:
    spec.limits: [{type: Pod, max: {cpu: 1}, min: {cpu: 250m}, maxLimitRequestRatio: {cpu: 4001m}}]
  answer:
    errors:
      - spec.limits[0].maxLimitRequestRatio[cpu] Invalid
an overcommitted device:
  base: LimitRange
  set:
    spec.limits: [{type: Container, max: {nvidia.com/gpu: 2}, defaultRequest: {nvidia.com/gpu: 1}}]
  answer:
    errors:
      - spec.limits[0].defaultRequest[nvidia.com/gpu] Invalid
defaults for a Pod, twice:
  base: LimitRange
  set:
    spec.limits: [{type: Pod, default: {cpu: 1}}, {type: Pod}]
  answer:
    errors:
      - spec.limits[0].default Forbidden
      - spec.limits[1].type Duplicate
a claim without storage:
  base: LimitRange
  set:
    spec.limits: [{type: PersistentVolumeClaim, max: {cpu: 1}}]
  answer:
    errors:
      - spec.limits[0].limits Required
an amount beyond int64 counts as zero in a ratio:
  base: LimitRange
  set:
    spec.limits: [{type: Container, min: {cpu: 100m}, max: {cpu: 10E}, maxLimitRequestRatio: {cpu: 4}}]
  answer:
    errors:
      - spec.limits[0].maxLimitRequestRatio[cpu] Invalid
a ratio beyond int64 is small:
  base: LimitRange
  set:
    spec.limits: [{type: Container, min: {cpu: 1}, max: {cpu: 2}, maxLimitRequestRatio: {cpu: 10E}}]
  answer:
    stored:
      spec.limits[0].min.cpu: '1'
      spec.limits[0].max.cpu: '2'
      spec.limits[0].default.cpu: '2'
      spec.limits[0].defaultRequest.cpu: '2'
beside a huge amount a ratio counts whole units:
  base: LimitRange
  set:
    spec.limits: [{type: Container, min: {cpu: 100m}, max: {cpu: 1E}, maxLimitRequestRatio: {cpu: 2E}}]
  answer:
    errors:
      - spec.limits[0].maxLimitRequestRatio[cpu] Invalid
