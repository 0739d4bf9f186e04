the pull policy of nginx:
  base: Pod
  set:
    container.image: nginx
  answer:
    stored:
      spec.containers[0].imagePullPolicy: Always
'the pull policy of nginx:latest':
  base: Pod
  set:
    container.image: 'nginx:latest'
  answer:
    stored:
      spec.containers[0].imagePullPolicy: Always
'the pull policy of localhost:5000/web':
  base: Pod
  set:
    container.image: 'localhost:5000/web'
  answer:
    stored:
      spec.containers[0].imagePullPolicy: Always
the pull policy of Nginx:
  base: Pod
  set:
    container.image: Nginx
  answer: {}
'the pull policy of a_b.c/web':
  base: Pod
  set:
    container.image: a_b.c/web
  answer:
    stored:
      spec.containers[0].imagePullPolicy: Always
the pull policy of of length 77:
  base: Pod
  set:
    container.image: 'nginx@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa'
  answer: {}
the pull policy of of length 84:
  base: Pod
  set:
    container.image: 'nginx:latest@sha256:abababababababababababababababababababababababababababababababab'
  answer:
    stored:
      spec.containers[0].imagePullPolicy: Always
'the pull policy of nginx:latest@sha256:abc':
  base: Pod
  set:
    container.image: 'nginx:latest@sha256:abc'
  answer: {}
'the pull policy of "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"':
  base: Pod
  set:
    container.image: ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff
  answer: {}
'the pull policy of [::1]:5000/web':
  base: Pod
  set:
    container.image: '[::1]:5000/web'
  answer:
    stored:
      spec.containers[0].imagePullPolicy: Always
a Pod with a padded image:
  base: Pod
  set:
    container.image: 'nginx '
  answer:
    errors:
      - spec.containers[0].image Invalid
a template with a padded image:
  base: Deployment
  set:
    container.image: 'nginx '
  answer: {}
'the container port [{"containerPort": 0}]':
  base: Pod
  set:
    container.ports: [{containerPort: 0}]
  answer:
    errors:
      - spec.containers[0].ports[0].containerPort Required
'the container port [{"containerPort": 1}]':
  base: Pod
  set:
    container.ports: [{containerPort: 1}]
  answer:
    stored:
      spec.containers[0].ports[0].protocol: TCP
'the container port [{"containerPort": 65535}]':
  base: Pod
  set:
    container.ports: [{containerPort: 65535}]
  answer:
    stored:
      spec.containers[0].ports[0].protocol: TCP
'the container port [{"containerPort": 65536}]':
  base: Pod
  set:
    container.ports: [{containerPort: 65536}]
  answer:
    errors:
      - spec.containers[0].ports[0].containerPort Invalid
the port name aaaaaaaaaaaaaaa:
  base: Pod
  set:
    container.ports: [{containerPort: 80, name: aaaaaaaaaaaaaaa}]
  answer:
    stored:
      spec.containers[0].ports[0].protocol: TCP
the port name aaaaaaaaaaaaaaaa:
  base: Pod
  set:
    container.ports: [{containerPort: 80, name: aaaaaaaaaaaaaaaa}]
  answer:
    errors:
      - spec.containers[0].ports[0].name Invalid
the port name 8080:
  base: Pod
  set:
    container.ports: [{containerPort: 80, name: '8080'}]
  answer:
    errors:
      - spec.containers[0].ports[0].name Invalid
one host port in two containers:
  base: Pod
  set:
    pod.containers: [{name: a, image: 'a:1', ports: [{containerPort: 80, hostPort: 80}]}, {name: b, image: 'a:1', ports: [{containerPort: 81, hostPort: 80}]}]
  answer:
    errors:
      - spec.containers[1].ports[0].hostPort Duplicate
one host port twice in the second init container:
  base: Pod
  set:
    pod.initContainers: [{name: setup, image: 'busybox:1'}, {name: b, image: 'a:1', ports: [{containerPort: 80, hostPort: 80}, {containerPort: 81, hostPort: 80}]}]
  answer:
    errors:
      - spec.initContainers[0].ports[1].hostPort Duplicate
hostNetwork fills in host ports:
  base: Pod
  set:
    pod.hostNetwork: true
    container.ports: [{containerPort: 80}]
  answer:
    stored:
      spec.containers[0].ports[0].hostPort: 80
      spec.containers[0].ports[0].protocol: TCP
hostNetwork with another host port:
  base: Deployment
  set:
    pod.hostNetwork: true
    container.ports: [{containerPort: 80, hostPort: 81}]
  answer:
    errors:
      - spec.template.spec.containers[0].ports[0].hostPort Invalid
one host port with and without an address:
  base: Pod
  set:
    container.ports: [{containerPort: 80, hostPort: 80}, {containerPort: 80, hostPort: 80, hostIP: '10.0.0.1'}]
  answer:
    warnings:
      - spec.containers[0].ports[1]
    stored:
      spec.containers[0].ports[0].protocol: TCP
      spec.containers[0].ports[1].protocol: TCP
one port name in two containers:
  base: Pod
  set:
    pod.containers: [{name: a, image: 'a:1', ports: [{containerPort: 80, name: http}]}, {name: b, image: 'a:1', ports: [{containerPort: 81, name: http}]}]
  answer:
    warnings:
      - spec.containers[1].ports[0]
    stored:
      spec.containers[0].ports[0].protocol: TCP
      spec.containers[1].ports[0].protocol: TCP
      spec.containers[1].terminationMessagePath: /dev/termination-log
      spec.containers[1].terminationMessagePolicy: File
      spec.containers[1].imagePullPolicy: IfNotPresent
a variable that builds on itself:
  base: Pod
  set:
    container.env: [{name: A, value: '1'}, {name: A, value: '$(A):2'}]
  answer: {}
a variable set twice:
  base: Pod
  set:
    container.env: [{name: A, value: '1'}, {name: A, value: '2'}]
  answer:
    warnings:
      - spec.containers[0].env[1]
the variable name 1 a:
  base: Pod
  set:
    container.env: [{name: '1 a'}]
  answer: {}
'the variable name a=b':
  base: Pod
  set:
    container.env: [{name: 'a=b'}]
  answer:
    errors:
      - spec.containers[0].env[0].name Invalid
a variable from spec.host:
  base: Pod
  set:
    container.env: [{name: A, valueFrom: {fieldRef: {fieldPath: spec.host}}}]
  answer:
    stored:
      spec.containers[0].env[0].valueFrom.fieldRef.apiVersion: v1
a variable from status.phase:
  base: Pod
  set:
    container.env: [{name: A, valueFrom: {fieldRef: {fieldPath: status.phase}}}]
  answer:
    errors:
      - spec.containers[0].env[0].valueFrom.fieldRef.fieldPath NotSupported
a variable from spec.nope:
  base: Pod
  set:
    container.env: [{name: A, valueFrom: {fieldRef: {fieldPath: spec.nope}}}]
  answer:
    errors:
      - spec.containers[0].env[0].valueFrom.fieldRef.fieldPath Invalid
'a variable from metadata.labels[''a b'']':
  base: Pod
  set:
    container.env: [{name: A, valueFrom: {fieldRef: {fieldPath: 'metadata.labels[''a b'']'}}}]
  answer:
    errors:
      - spec.containers[0].env[0].valueFrom.fieldRef Invalid
'a variable from metadata.annotations[''A.io/b'']':
  base: Pod
  set:
    container.env: [{name: A, valueFrom: {fieldRef: {fieldPath: 'metadata.annotations[''A.io/b'']'}}}]
  answer:
    stored:
      spec.containers[0].env[0].valueFrom.fieldRef.apiVersion: v1
a variable from metadata.labels:
  base: Pod
  set:
    container.env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.labels}}}]
  answer:
    errors:
      - spec.containers[0].env[0].valueFrom.fieldRef.fieldPath NotSupported
cpu divided by 1m:
  base: Pod
  set:
    container.env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: '1m'}}}]
  answer: {}
cpu divided by 1Mi:
  base: Pod
  set:
    container.env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: '1Mi'}}}]
  answer:
    errors:
      - spec.containers[0].env[0].valueFrom.resourceFieldRef.divisor Invalid
value beside valueFrom:
  base: Pod
  set:
    container.env: [{name: A, value: '1', valueFrom: {secretKeyRef: {name: s, key: k}}}]
  answer:
    errors:
      - spec.containers[0].env[0].valueFrom Invalid
envFrom a name that ends in a hyphen:
  base: Pod
  set:
    container.envFrom: [{secretRef: {name: web-}}]
  answer: {}
a sleep of 0 seconds:
  base: Pod
  set:
    container.lifecycle: {preStop: {sleep: {seconds: 0}}}
  answer: {}
a sleep of 30 seconds:
  base: Pod
  set:
    container.lifecycle: {preStop: {sleep: {seconds: 30}}}
  answer: {}
a sleep of 31 seconds:
  base: Pod
  set:
    container.lifecycle: {preStop: {sleep: {seconds: 31}}}
  answer:
    errors:
      - spec.containers[0].lifecycle.preStop.sleep Invalid
a probe with two actions:
  base: Pod
  set:
    container.livenessProbe: {exec: {}, httpGet: {port: 0}}
  answer:
    errors:
      - spec.containers[0].livenessProbe.exec.command Required
      - spec.containers[0].livenessProbe.httpGet Forbidden
a probe on a quoted port:
  base: Pod
  set:
    container.readinessProbe: {httpGet: {port: '8080'}}
  answer:
    errors:
      - spec.containers[0].readinessProbe.httpGet.port Invalid
a liveness probe that needs two successes:
  base: Pod
  set:
    container.livenessProbe: {grpc: {port: 80}, successThreshold: 2}
  answer:
    errors:
      - spec.containers[0].livenessProbe.successThreshold Invalid
a probe on a sidecar:
  base: Pod
  set:
    pod.initContainers: [{name: side, image: 'busybox:1', restartPolicy: Always, startupProbe: {grpc: {port: 80}}}]
  answer:
    stored:
      spec.initContainers[0].startupProbe.grpc.service: ''
      spec.initContainers[0].startupProbe.timeoutSeconds: 1
      spec.initContainers[0].startupProbe.periodSeconds: 10
      spec.initContainers[0].startupProbe.successThreshold: 1
      spec.initContainers[0].startupProbe.failureThreshold: 3
      spec.initContainers[0].terminationMessagePath: /dev/termination-log
      spec.initContainers[0].terminationMessagePolicy: File
      spec.initContainers[0].imagePullPolicy: IfNotPresent
a probe on an init container:
  base: Pod
  set:
    pod.initContainers: [{name: setup, image: 'busybox:1', startupProbe: {grpc: {port: 80}}}]
  answer:
    errors:
      - spec.initContainers[0].startupProbe Forbidden
an init container named like a container:
  base: Pod
  set:
    pod.initContainers: [{name: app, image: 'busybox:1'}]
  answer:
    errors:
      - spec.initContainers[0].name Duplicate
a restarting resize in a pod that never restarts:
  base: Pod
  set:
    pod.restartPolicy: Never
    container.resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]
  answer:
    errors:
      - spec.containers[0].resizePolicy Invalid
a request equal to its limit:
  base: Pod
  set:
    container.resources: {requests: {cpu: '1000m'}, limits: {cpu: 1}}
  answer:
    stored:
      spec.containers[0].resources.requests.cpu: '1'
      spec.containers[0].resources.limits.cpu: '1'
a request above its limit:
  base: Pod
  set:
    container.resources: {requests: {cpu: '1001m'}, limits: {cpu: 1}}
  answer:
    errors:
      - spec.containers[0].resources.requests Invalid
amounts rounded up:
  base: Pod
  set:
    container.resources: {limits: {cpu: '0.0001', memory: '1.5Gi'}}
  answer:
    stored:
      spec.containers[0].resources.limits.cpu: 1m
      spec.containers[0].resources.limits.memory: 1536Mi
      spec.containers[0].resources.requests.cpu: 1m
      spec.containers[0].resources.requests.memory: 1536Mi
memory in thousandths:
  base: Pod
  set:
    container.resources: {limits: {memory: '512m'}}
  answer:
    warnings:
      - spec.containers[0].resources.limits[memory]
      - spec.containers[0].resources.requests[memory]
    stored:
      spec.containers[0].resources.requests.memory: 512m
a GPU with no limit:
  base: Pod
  set:
    container.resources: {requests: {nvidia.com/gpu: 1}}
  answer:
    errors:
      - spec.containers[0].resources.limits Required
half a GPU:
  base: Pod
  set:
    container.resources: {limits: {nvidia.com/gpu: '500m'}}
  answer:
    errors:
      - spec.containers[0].resources.limits[nvidia.com/gpu] Invalid
      - spec.containers[0].resources.requests[nvidia.com/gpu] Invalid
whole huge pages:
  base: Pod
  set:
    container.resources: {limits: {cpu: 1, hugepages-2Mi: '4Mi'}}
  answer:
    stored:
      spec.containers[0].resources.limits.cpu: '1'
      spec.containers[0].resources.requests.cpu: '1'
      spec.containers[0].resources.requests.hugepages-2Mi: 4Mi
part of a huge page:
  base: Pod
  set:
    container.resources: {limits: {cpu: 1, hugepages-2Mi: '3Mi'}}
  answer:
    errors:
      - spec.containers[0].resources.limits[hugepages-2Mi] Invalid
      - spec.containers[0].resources.requests[hugepages-2Mi] Invalid
huge pages alone:
  base: Pod
  set:
    container.resources: {limits: {hugepages-2Mi: '4Mi'}}
  answer:
    errors:
      - spec.containers[0].resources Forbidden
huge pages beyond 64 bits:
  base: Pod
  set:
    container.resources: {limits: {cpu: 1, hugepages-1Gi: '10E'}}
  answer:
    stored:
      spec.containers[0].resources.limits.cpu: '1'
      spec.containers[0].resources.requests.cpu: '1'
      spec.containers[0].resources.requests.hugepages-1Gi: 10E
pod-level requests of 2500m over a sidecar and an init container:
  base: Pod
  set:
    pod.resources: {requests: {cpu: '2500m'}}
    container.resources: {requests: {cpu: 1}}
    pod.initContainers: [{name: side, image: 'busybox:1', restartPolicy: Always, resources: {requests: {cpu: '500m'}}}, {name: setup, image: 'busybox:1', resources: {requests: {cpu: 2}}}]
  answer:
    stored:
      spec.containers[0].resources.requests.cpu: '1'
      spec.initContainers[1].resources.requests.cpu: '2'
      spec.initContainers[0].terminationMessagePath: /dev/termination-log
      spec.initContainers[0].terminationMessagePolicy: File
      spec.initContainers[0].imagePullPolicy: IfNotPresent
      spec.initContainers[1].terminationMessagePath: /dev/termination-log
      spec.initContainers[1].terminationMessagePolicy: File
      spec.initContainers[1].imagePullPolicy: IfNotPresent
pod-level requests of 2499m over a sidecar and an init container:
  base: Pod
  set:
    pod.resources: {requests: {cpu: '2499m'}}
    container.resources: {requests: {cpu: 1}}
    pod.initContainers: [{name: side, image: 'busybox:1', restartPolicy: Always, resources: {requests: {cpu: '500m'}}}, {name: setup, image: 'busybox:1', resources: {requests: {cpu: 2}}}]
  answer:
    errors:
      - spec.resources.requests[cpu] Invalid
pod-level defaults:
  base: Pod
  set:
    pod.resources: {limits: {cpu: 2, memory: '1Gi'}}
    container.resources: {limits: {cpu: 1, hugepages-2Mi: '4Mi'}}
  answer:
    stored:
      spec.containers[0].resources.limits.cpu: '1'
      spec.resources.limits.cpu: '2'
      spec.containers[0].resources.requests.cpu: '1'
      spec.containers[0].resources.requests.hugepages-2Mi: 4Mi
      spec.resources.limits.hugepages-2Mi: 4Mi
      spec.resources.requests.cpu: '1'
      spec.resources.requests.hugepages-2Mi: 4Mi
      spec.resources.requests.memory: 1Gi
a container limit above the pod limit:
  base: Deployment
  set:
    pod.resources: {limits: {cpu: 1}}
    container.resources: {limits: {cpu: 2}}
  answer:
    errors:
      - spec.template.spec.resources.containers[0][cpu].limits Invalid
negative overhead:
  base: Pod
  set:
    pod.overhead: {cpu: -1}
  answer:
    errors:
      - spec.overhead.limits[cpu] Invalid
a claim used whole and in part:
  base: Pod
  set:
    pod.resourceClaims: [{name: gpu, resourceClaimName: gpu}]
    container.resources: {claims: [{name: gpu, request: a}, {name: gpu}]}
  answer:
    errors:
      - spec.containers[0].resources.claims[1] Duplicate
a mirror pod with a claim:
  base: Pod
  set:
    metadata.annotations: {kubernetes.io/config.mirror: x}
    pod.nodeName: 'n'
    pod.resourceClaims: [{name: gpu, resourceClaimName: gpu}]
  answer:
    errors:
      - '[] Forbidden'
a mirror pod with a Secret:
  base: Pod
  set:
    metadata.annotations: {kubernetes.io/config.mirror: x}
    pod.nodeName: 'n'
    pod.volumes: [{name: data, secret: {secretName: s}}]
  answer:
    stored:
      spec.volumes[0].secret.defaultMode: 420
