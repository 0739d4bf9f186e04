a field that the manifest drops is removed:
  base: ConfigMap
  previous: {data: {a: '1', b: '<2>'}}
  apply: true
  set: {data.a: null}
  answer:
    stored:
      metadata.annotations[kubectl.kubernetes.io/last-applied-configuration]: sha1 04a05a62b447
switching to Recreate clears the defaulted rolling update:
  base: Deployment
  previous: {}
  apply: true
  set: {spec.strategy.type: Recreate}
  answer:
    stored:
      metadata.generation: 2
      spec.strategy.rollingUpdate.maxUnavailable: null
      spec.strategy.rollingUpdate.maxSurge: null
      metadata.annotations[kubectl.kubernetes.io/last-applied-configuration]: sha1 e8aa3816ae23
switching a StatefulSet to OnDelete keeps the defaulted rolling update:
  base: StatefulSet
  previous: {}
  apply: true
  set: {spec.updateStrategy.type: OnDelete}
  answer:
    errors:
      - spec.updateStrategy.rollingUpdate Invalid
a null removes the defaulted rolling update:
  base: StatefulSet
  previous: {}
  apply: true
  set: {spec.updateStrategy: {type: OnDelete, rollingUpdate: null}}
  answer:
    stored:
      metadata.generation: 2
      spec.updateStrategy.rollingUpdate.partition: null
      metadata.annotations[kubectl.kubernetes.io/last-applied-configuration]: sha1 ad44577d7b1f
a defaulted pull policy outlives its image tag:
  base: Deployment
  previous: {container.image: 'nginx:latest'}
  apply: true
  set: {container.image: 'nginx:1.28'}
  answer:
    stored:
      metadata.generation: 2
      spec.template.spec.containers[0].imagePullPolicy: Always
      metadata.annotations[kubectl.kubernetes.io/last-applied-configuration]: sha1 2b30d97a366f
a Job keeps its generated selector:
  base: Job
  previous: {}
  apply: true
  set: {spec.parallelism: 2}
  answer:
    stored:
      metadata.generation: 2
      metadata.annotations[kubectl.kubernetes.io/last-applied-configuration]: sha1 40770ba02dc4
a volume changes its source:
  base: Deployment
  previous: {pod.volumes: [{name: data}]}
  apply: true
  set: {'pod.volumes[0].configMap': {name: settings}}
  answer:
    stored:
      metadata.generation: 2
      metadata.annotations[kubectl.kubernetes.io/last-applied-configuration]: sha1 0e525dab7c4e
      spec.template.spec.volumes[0].configMap.defaultMode: 420
items are reordered, removed and added:
  base: Deployment
  previous: {container.env: [{name: A, value: a}, {name: B}, {name: C, value: c}]}
  apply: true
  set: {container.env: [{name: C}, {name: D, value: d}, {name: A, value: b}]}
  answer:
    stored:
      metadata.generation: 2
      metadata.annotations[kubectl.kubernetes.io/last-applied-configuration]: sha1 d90c7ae9ae3f
a second protocol on the same port overwrites the first:
  base: Service
  previous: {spec.ports: [{name: tcp, port: 53}]}
  apply: true
  set: {'spec.ports[1]': {name: udp, port: 53, protocol: UDP}}
  answer:
    stored:
      spec.ports[0].protocol: UDP
      spec.ports[0].targetPort: 53
      spec.ports[1].name: null
      spec.ports[1].port: null
      spec.ports[1].protocol: null
      metadata.annotations[kubectl.kubernetes.io/last-applied-configuration]: sha1 b717b20b49ed
removing one of two protocols on a port removes both:
  base: Service
  previous: {spec.ports: [{name: tcp, port: 53}, {name: udp, port: 53, protocol: UDP}, {name: http, port: 80}]}
  apply: true
  set: {'spec.ports[0]': null}
  answer:
    stored:
      spec.ports[0].protocol: TCP
      spec.ports[0].name: http
      spec.ports[0].port: 80
      spec.ports[1].name: null
      spec.ports[1].port: null
      metadata.annotations[kubectl.kubernetes.io/last-applied-configuration]: sha1 339bfc9894b5
a repeated variable cannot be merged:
  base: Deployment
  previous: {container.env: [{name: A, value: a}]}
  apply: true
  set: {container.env: [{name: A, value: b}, {name: B}, {name: A, value: c}]}
  answer:
    refusal: "500 The order in patch list: [map[name:A value:c] map[name:A value:b] map[name:B]]  doesn't match $setElementOrder list: [map[name:A] map[name:B] map[name:A]] "
an item without its merge key cannot be merged:
  base: Deployment
  previous: {pod.imagePullSecrets: [{name: registry}]}
  apply: true
  set: {'pod.imagePullSecrets[1]': {}}
  answer:
    refusal: 'kubectl error: error when applying patch:'
a budget's selector is replaced whole:
  base: PodDisruptionBudget
  previous: {}
  apply: true
  set: {spec.selector: {matchLabels: {tier: front}}}
  answer:
    stored:
      metadata.generation: 2
      metadata.annotations[kubectl.kubernetes.io/last-applied-configuration]: sha1 bfc995649889
finalizers are merged as a set:
  base: ConfigMap
  previous: {metadata.finalizers: [example.com/a, example.com/b]}
  apply: true
  set: {metadata.finalizers: [example.com/c, example.com/a]}
  answer:
    stored:
      metadata.annotations[kubectl.kubernetes.io/last-applied-configuration]: sha1 81150c47ad6a
a Service gives up its node ports with its type:
  base: Service
  previous: {spec.type: NodePort}
  apply: true
  set: {spec.type: ClusterIP, 'spec.ports[0].name': http}
  answer:
    stored:
      metadata.annotations[kubectl.kubernetes.io/last-applied-configuration]: sha1 ec37ca1a1040
two containers of one name are merged into one:
  base: Deployment
  previous: {}
  apply: true
  set:
    container.env: [{name: A}]
    pod.containers[1]: {name: app, image: busybox, env: [{name: B}]}
  answer:
    stored:
      metadata.generation: 2
      spec.template.spec.containers[1].name: null
      spec.template.spec.containers[1].image: null
      spec.template.spec.containers[1].env[0].name: null
      metadata.annotations[kubectl.kubernetes.io/last-applied-configuration]: sha1 10febe9ebeae
      spec.template.spec.containers[0].env[1].name: B
