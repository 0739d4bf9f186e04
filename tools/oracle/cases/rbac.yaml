a name with a colon:
  base: Role
  set:
    metadata.name: 'system:Reader'
  answer: {}
a prefix of dots:
  base: Role
  set:
    metadata.generateName: ..
  answer:
    errors:
      - metadata.generateName Invalid
an empty rule:
  base: Role
  set:
    rules: [{}]
  answer:
    errors:
      - rules[0].apiGroups Required
      - rules[0].resources Required
      - rules[0].verbs Required
URLs in a Role:
  base: Role
  set:
    rules: [{verbs: [get], nonResourceURLs: [/healthz]}]
  answer:
    errors:
      - rules[0].nonResourceURLs Invalid
URLs in a ClusterRole:
  base: ClusterRole
  set:
    rules: [{verbs: [get], nonResourceURLs: [/healthz]}]
  answer: {}
URLs with resource names:
  base: ClusterRole
  set:
    rules: [{verbs: [get], nonResourceURLs: [/healthz], resourceNames: [web]}]
  answer:
    errors:
      - rules[0].nonResourceURLs Invalid
aggregation without selectors:
  base: ClusterRole
  set:
    aggregationRule: {}
  answer:
    errors:
      - aggregationRule.clusterRoleSelectors Required
aggregation with a bad selector:
  base: ClusterRole
  set:
    aggregationRule.clusterRoleSelectors: [{}, {matchExpressions: [{key: a, operator: In}]}]
  answer:
    errors:
      - aggregationRule.clusterRoleSelectors[1] Invalid
      - aggregationRule.clusterRoleSelectors[1].matchExpressions[0].values Required
an account without a namespace:
  base: RoleBinding
  set:
    subjects: [{kind: ServiceAccount, name: web}]
  answer:
    stored:
      subjects[0].apiGroup: null
subjects in the wrong groups:
  base: RoleBinding
  set:
    subjects: [{kind: ServiceAccount, name: Web, apiGroup: rbac.authorization.k8s.io}, {kind: Group, name: a, apiGroup: v1}, {kind: user}]
  answer:
    errors:
      - subjects[0].apiGroup NotSupported
      - subjects[0].name Invalid
      - subjects[1].apiGroup NotSupported
      - subjects[2].kind NotSupported
      - subjects[2].name Required
the role changes:
  base: RoleBinding
  previous: {}
  set:
    roleRef.name: other
  answer:
    errors:
      - roleRef Invalid
the subjects change:
  base: RoleBinding
  previous: {}
  set:
    subjects: []
  answer:
    stored:
      subjects[0].apiGroup: null
a cluster binding needs the namespace:
  base: ClusterRoleBinding
  set:
    subjects: [{kind: ServiceAccount, name: web}]
  answer:
    errors:
      - subjects[0].namespace Required
a cluster binding to a Role:
  base: ClusterRoleBinding
  set:
    roleRef.kind: Role
  answer:
    errors:
      - roleRef.kind NotSupported
