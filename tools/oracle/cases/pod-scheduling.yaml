the weight 0:
  base: Pod
  set:
    pod.affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 0, preference: {}}]}}
  answer:
    errors:
      - spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].weight Invalid
the weight 1:
  base: Pod
  set:
    pod.affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {}}]}}
  answer: {}
the weight 100:
  base: Pod
  set:
    pod.affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, preference: {}}]}}
  answer: {}
the weight 101:
  base: Pod
  set:
    pod.affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 101, preference: {}}]}}
  answer:
    errors:
      - spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].weight Invalid
a required value that no label can have:
  base: Pod
  set:
    pod.affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a b]}]}]}}}
  answer:
    errors:
      - spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].values[0] Invalid
a preferred value that no label can have:
  base: Pod
  set:
    pod.affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: zone, operator: In, values: [a b]}]}}]}}
  answer:
    warnings:
      - spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].preference.matchExpressions[0].values[0]
Gt with two values:
  base: Pod
  set:
    pod.affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Gt, values: ['1', '2']}]}]}}}
  answer:
    errors:
      - spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].values Required
label keys are merged:
  base: Pod
  set:
    metadata.labels: {app: web, rev: '7'}
    pod.affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [rev], mismatchLabelKeys: [app]}]}}
  answer:
    stored:
      spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[0].key: rev
      spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[0].operator: In
      spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[0].values[0]: '7'
      spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[1].key: app
      spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[1].operator: NotIn
      spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[1].values[0]: web
a label key that the selector of a Pod has:
  base: Pod
  set:
    metadata.labels: {app: web, rev: '7'}
    pod.affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [app]}]}}
  answer:
    errors:
      - spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0][0] Invalid
a label key that the selector of a template has:
  base: Deployment
  set:
    pod.affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [app]}]}}
  answer: {}
a bad namespace in a term:
  base: Pod
  set:
    pod.affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: web}}, namespaces: [ok, Not_ok]}]}}
  answer:
    errors:
      - spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].namespace Invalid
label keys are merged into a spread:
  base: Pod
  set:
    metadata.labels: {app: web, rev: '7'}
    pod.topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [rev]}]
  answer:
    stored:
      spec.topologySpreadConstraints[0].labelSelector.matchExpressions[0].key: rev
      spec.topologySpreadConstraints[0].labelSelector.matchExpressions[0].operator: In
      spec.topologySpreadConstraints[0].labelSelector.matchExpressions[0].values[0]: '7'
the same spread twice:
  base: Pod
  set:
    pod.topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}, {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]
  answer:
    errors:
      - spec.topologySpreadConstraints[0].{topologyKey, whenUnsatisfiable} Duplicate
minDomains with ScheduleAnyway:
  base: Pod
  set:
    pod.topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: web}}, minDomains: 2}]
  answer:
    errors:
      - spec.topologySpreadConstraints[0].minDomains Invalid
'the toleration [{"operator": "Exists"}]':
  base: Pod
  set:
    pod.tolerations: [{operator: Exists}]
  answer: {}
'the toleration [{}]':
  base: Pod
  set:
    pod.tolerations: [{}]
  answer:
    errors:
      - spec.tolerations[0].operator Invalid
'the toleration [{"key": "a", "operator": "Exists", "value": "b"}]':
  base: Pod
  set:
    pod.tolerations: [{key: a, operator: Exists, value: b}]
  answer:
    errors:
      - spec.tolerations[0].operator Invalid
'the toleration [{"key": "a", "tolerationSeconds": 5}]':
  base: Pod
  set:
    pod.tolerations: [{key: a, tolerationSeconds: 5}]
  answer:
    errors:
      - spec.tolerations[0].effect Invalid
'the toleration [{"key": "a", "effect": "NoExecute", "tolerationSeconds": 5}]':
  base: Pod
  set:
    pod.tolerations: [{key: a, effect: NoExecute, tolerationSeconds: 5}]
  answer: {}
a node for a gated pod:
  base: Pod
  set:
    pod.nodeName: 'n'
    pod.schedulingGates: [{name: a}]
  answer:
    errors:
      - spec.nodeName Forbidden
a deprecated node label:
  base: Pod
  set:
    pod.nodeSelector: {beta.kubernetes.io/os: linux}
  answer:
    warnings:
      - spec.nodeSelector[beta.kubernetes.io/os]
dnsPolicy None alone:
  base: Pod
  set:
    pod.dnsPolicy: None
  answer:
    errors:
      - spec.dnsConfig Required
'3 name servers':
  base: Pod
  set:
    pod.dnsConfig: {nameservers: ['10.0.0.0', '10.0.0.1', '10.0.0.2']}
  answer: {}
'4 name servers':
  base: Pod
  set:
    pod.dnsConfig: {nameservers: ['10.0.0.0', '10.0.0.1', '10.0.0.2', '10.0.0.3']}
  answer:
    errors:
      - spec.dnsConfig.nameservers Invalid
'32 search domains':
  base: Pod
  set:
    pod.dnsConfig: {searches: [a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a]}
  answer: {}
'33 search domains':
  base: Pod
  set:
    pod.dnsConfig: {searches: [a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a]}
  answer:
    errors:
      - spec.dnsConfig.searches Invalid
the search domain .:
  base: Pod
  set:
    pod.dnsConfig: {searches: ['.']}
  answer: {}
the search domain _a.b_c.:
  base: Pod
  set:
    pod.dnsConfig: {searches: ['_a.b_c.']}
  answer: {}
the search domain a_.b:
  base: Pod
  set:
    pod.dnsConfig: {searches: [a_.b]}
  answer:
    errors:
      - spec.dnsConfig.searches[0] Invalid
