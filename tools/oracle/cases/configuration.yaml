keys:
  base: ConfigMap
  set:
    data: {a.b_C-1: x, .: x, ..a: x, .a: x, a b: x}
  answer:
    errors:
      - data[..a] Invalid
      - data[.] Invalid
      - data[a b] Invalid
a key in both maps:
  base: ConfigMap
  set:
    data.a: x
    binaryData.a: eA==
  answer:
    errors:
      - data[a] Invalid
immutable data changes:
  base: ConfigMap
  previous:
    data.a: x
    immutable: true
  set:
    data.a: y
    immutable: false
    binaryData.b: eA==
  answer:
    errors:
      - binaryData Forbidden
      - data Forbidden
      - immutable Forbidden
immutable data and new labels:
  base: ConfigMap
  previous:
    data.a: x
    immutable: true
  set:
    metadata.labels.tier: web
  answer: {}
an empty binaryData counts as a change:
  base: ConfigMap
  previous:
    immutable: true
  set:
    binaryData: {}
  answer:
    errors:
      - binaryData Forbidden
a repeated owner:
  base: ConfigMap
  set:
    metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: a, uid: u, controller: true}, {apiVersion: v1, kind: Pod, name: a, uid: u, controller: true}]
  answer:
    warnings:
      - ''
    stored:
      metadata.ownerReferences[1].apiVersion: null
      metadata.ownerReferences[1].kind: null
      metadata.ownerReferences[1].name: null
      metadata.ownerReferences[1].uid: null
      metadata.ownerReferences[1].controller: null
a deletion time on an update:
  base: ConfigMap
  previous: {}
  set:
    metadata.deletionTimestamp: '2030-01-01T00:00:00Z'
  answer:
    errors:
      - metadata.deletionTimestamp Invalid
stringData wins over data:
  base: Secret
  set:
    data.a: eA==
    stringData: {a: é, b: ''}
  answer:
    stored:
      data.a: w6k=
      stringData.a: null
      stringData.b: null
      data.b: ''
a bad key in stringData:
  base: Secret
  set:
    stringData: {a/b: x}
  answer:
    errors:
      - data[a/b] Invalid
a token without an account:
  base: Secret
  set:
    type: kubernetes.io/service-account-token
  answer:
    errors:
      - metadata.annotations[kubernetes.io/service-account.name] Required
registry settings:
  base: Secret
  set:
    type: kubernetes.io/dockerconfigjson
    stringData[.dockerconfigjson]: '{"auths": {}}'
  answer:
    stored:
      stringData[.dockerconfigjson]: null
      data[.dockerconfigjson]: eyJhdXRocyI6IHt9fQ==
registry settings as a list:
  base: Secret
  set:
    type: kubernetes.io/dockerconfigjson
    stringData[.dockerconfigjson]: '[]'
  answer:
    errors:
      - data[.dockerconfigjson] Invalid
old registry settings missing:
  base: Secret
  set:
    type: kubernetes.io/dockercfg
  answer:
    errors:
      - data[.dockercfg] Required
an empty password is enough:
  base: Secret
  set:
    type: kubernetes.io/basic-auth
    stringData.password: ''
  answer:
    stored:
      stringData.password: null
      data.password: ''
neither user nor password:
  base: Secret
  set:
    type: kubernetes.io/basic-auth
  answer:
    errors:
      - data[password] Required
      - data[username] Required
an empty SSH key:
  base: Secret
  set:
    type: kubernetes.io/ssh-auth
    stringData.ssh-privatekey: ''
  answer:
    errors:
      - data[ssh-privatekey] Required
TLS without a key:
  base: Secret
  set:
    type: kubernetes.io/tls
    stringData[tls.crt]: x
  answer:
    errors:
      - data[tls.key] Required
TLS with placeholders:
  base: Secret
  set:
    type: kubernetes.io/tls
    stringData: {tls.crt: '', tls.key: ''}
  answer:
    warnings:
      - ''
    stored:
      stringData[tls.crt]: null
      stringData[tls.key]: null
      data[tls.crt]: ''
      data[tls.key]: ''
the type changes:
  base: Secret
  previous: {}
  set:
    type: example.com/token
  answer:
    errors:
      - type Invalid
immutable data written the other way:
  base: Secret
  previous:
    stringData.a: x
    immutable: true
  set:
    stringData: null
    data.a: eA==
  answer: {}
immutable stringData changes:
  base: Secret
  previous:
    stringData.a: x
    immutable: true
  set:
    stringData.a: y
  answer:
    errors:
      - data Forbidden
an empty data counts as a change:
  base: Secret
  previous:
    immutable: true
  set:
    data: {}
  answer:
    errors:
      - data Forbidden
a secret keeps only its name:
  base: ServiceAccount
  set:
    secrets: [{name: token, namespace: shop}]
  answer:
    stored:
      secrets[0].namespace: null
mountable secrets enforced:
  base: ServiceAccount
  set:
    metadata.annotations[kubernetes.io/enforce-mountable-secrets]: 'true'
  answer:
    warnings:
      - metadata.annotations[kubernetes.io/enforce-mountable-secrets]
mountable secrets enforced, in 1.31:
  base: ServiceAccount
  version: '1.31'
  set:
    metadata.annotations[kubernetes.io/enforce-mountable-secrets]: 'true'
  answer: {}
mountable secrets still enforced:
  base: ServiceAccount
  previous:
    metadata.annotations[kubernetes.io/enforce-mountable-secrets]: 'true'
  set:
    metadata.labels.tier: web
  answer: {}
the name label is overwritten:
  base: Namespace
  set:
    metadata.labels[kubernetes.io/metadata.name]: not a value
  answer:
    stored:
      metadata.labels[kubernetes.io/metadata.name]: web
a name that is no label value either:
  base: Namespace
  set:
    metadata.name: shop-
  answer:
    errors:
      - metadata.labels Invalid
      - metadata.name Invalid
finalizers:
  base: Namespace
  set:
    spec.finalizers: [example.com/cleanup]
  answer:
    stored:
      spec.finalizers[1]: kubernetes
a finalizer without a domain:
  base: Namespace
  set:
    spec.finalizers: [cleanup]
  answer:
    errors:
      - spec.finalizers Invalid
security labels:
  base: Namespace
  set:
    metadata.labels: {pod-security.kubernetes.io/enforce: Restricted, pod-security.kubernetes.io/warn-version: '1.34', pod-security.kubernetes.io/audit-version: v1.0, pod-security.kubernetes.io/other: x}
  answer:
    errors:
      - metadata.labels[pod-security.kubernetes.io/enforce] Invalid
      - metadata.labels[pod-security.kubernetes.io/warn-version] Invalid
security labels wait for the rest:
  base: Namespace
  set:
    metadata.labels: {pod-security.kubernetes.io/enforce: strict, tier: a b}
  answer:
    errors:
      - metadata.labels Invalid
Endpoints is deprecated:
  base: {apiVersion: v1, kind: Endpoints, metadata: {name: web}}
  answer:
    warnings:
      - ''
a kind checked by schema has a name format:
  base: {apiVersion: v1, kind: Endpoints, metadata: {name: web}}
  set:
    metadata.name: Web
  answer:
    errors:
      - metadata.name Invalid
