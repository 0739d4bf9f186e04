# Texts to try: plausible, on a boundary, or wrong. `a*63` stands for 63 times a.
# Each pattern is matched against `Type.field`; for a map's keys, against `Type.field keys`.
'': ['', a, web, app, data, Web, my_app, my.app, -web, web-, 1web, '123', 'two words', ' web', 'web ', é, a/b, example.com/a, a/b/c, ., .., '*', 'a:b', 50%, a*63, a*64, a*253, a*254, None, Always]
'[nN]ame$|subdomain|namespaces?$': [cache, logs, setup, gpu, http, a*15, a*16, a*52, a*53, a*58, a*61, a*62, a--b, a..b, a.b., 'a=b', 'a%b', system-web, kube-system, a*63.a*63.a*63.a*61, a*64.com]
'labels keys|[sS]elector keys|matchLabels keys|\.key$|Keys$|topologyKey|conditionType|Gate.name|Pattern.type':
  [app, tier, track, zone, metadata.name, example.com/a*63, example.com/a*64, Example.com/a, /a, a/, _a, kubernetes.io/hostname, kubernetes.io/metadata.name, beta.kubernetes.io/os, beta.kubernetes.io/arch, beta.kubernetes.io/instance-type, failure-domain.beta.kubernetes.io/zone, topology.kubernetes.io/zone, failure-domain.beta.kubernetes.io/region, node-role.kubernetes.io/master, job-name, controller-uid, batch.kubernetes.io/job-name, batch.kubernetes.io/controller-uid, pod-security.kubernetes.io/enforce, pod-security.kubernetes.io/warn-version, pod-security.kubernetes.io/other]
'\.labels$|matchLabels$|\.values$': [front, stable, '4', '-1', '1.5', restricted, latest, v1.30]
'annotations keys':
  - Example.com/Note
  - kubernetes.io/ingress.class
  - kubernetes.io/config.mirror
  - kubernetes.io/service-account.name
  - kubernetes.io/enforce-mountable-secrets
  - scheduler.alpha.kubernetes.io/tolerations
  - scheduler.alpha.kubernetes.io/critical-pod
  - controller.kubernetes.io/pod-deletion-cost
  - seccomp.security.alpha.kubernetes.io/pod
  - container.seccomp.security.alpha.kubernetes.io/app
  - container.apparmor.security.beta.kubernetes.io/app
  - container.apparmor.security.beta.kubernetes.io/other
  - security.alpha.kubernetes.io/sysctls
  - service.beta.kubernetes.io/load-balancer-source-ranges
  - service.kubernetes.io/topology-mode
  - service.kubernetes.io/topology-aware-hints
  - volume.beta.kubernetes.io/storage-class
  - volume.beta.kubernetes.io/mount-options
  - deprecated.daemonset.template.generation
  - ingressclass.kubernetes.io/is-default-class
'\.annotations$': [a*262144, runtime/default, docker/default, unconfined, localhost/strict, localhost/, localhost/../a, 'true', '10', '+1', '01', '-5', Auto, edge, fast, 10.0.0.0/8, '10.0.0.0/8, 10.1.2.3/8', '[]', '[{"key":"a","operator":"Exists","value":"b"}]']
finalizers: [kubernetes, orphan, foregroundDeletion, example.com/cleanup, cleanup, kubernetes.io/pvc-protection]
'[pP]ath(Expr)?$|directory|localhostProfile|workingDir|URLs': [/, /data, /data/, /dev/data, /cache, data, a.conf, token, tls/a, tls, ../a, a/../b, /a/.., ..a, /a//b, /a/./b, /a%2fb, 'C:\data', 'a\..\b', a*4096]
fieldPath: [metadata.name, metadata.namespace, metadata.uid, metadata.labels, metadata.annotations, "metadata.labels['app']", "metadata.annotations['Example.com/A']", "metadata.labels['a b']", "spec.nodeName['a']", spec.nodeName, spec.host, spec.serviceAccountName, spec.restartPolicy, spec.schedulerName, status.phase, status.hostIP, status.hostIPs, status.podIP, status.podIPs]
'\.resource$': [limits.cpu, requests.cpu, limits.memory, requests.memory, limits.ephemeral-storage, requests.hugepages-2Mi, limits.example.com/gpu, cpu]
'(limits|requests|overhead|capacity|hard|min|max|default|defaultRequest|Ratio) keys|resourceName$|MetricSource.name':
  [cpu, cpu, memory, memory, storage, ephemeral-storage, hugepages-2Mi, hugepages-1Gi, hugepages-x, hugepages-0, example.com/gpu, kubernetes.io/a, requests.example.com/gpu, requests.cpu, limits.cpu, requests.memory, limits.memory, requests.storage, requests.hugepages-2Mi, pods, services, secrets, services.nodeports, count/pods, gpu]
'IPs?$|\.ip$|nameservers|host$|hosts$': [10.0.0.1, 10.96.7.7, 10.96.7.8, 10.96.0.0, 0.0.0.0, 127.0.0.1, 169.254.0.1, 224.0.0.1, 010.0.0.1, 10.0.0, 256.0.0.1, '::1', 'fd00::1', 'FD00:0::1', '::ffff:10.0.0.1', 'fe80::1%eth0', None, 10.0.0.0/8]
'cidr|except|SourceRanges': [10.0.0.0/8, 10.1.0.0/16, 10.1.2.3/16, 0.0.0.0/0, 192.0.2.0/24, 010.0.0.0/8, 10.0.0.0/08, 10.0.0.0/33, ' 10.0.0.0/8', 10.0.0.1, 'fd00::/8', 'FD00:0::/16', '::ffff:10.0.0.0/104']
'host|externalName|searches': [example.com, example.com., '*.example.com', 'a.*.com', '*example.com', _srv.example.com, Example.com, 'example.com:80', .]
'image$|reference': [nginx, 'nginx:latest', 'nginx:1', 'localhost:5000/web', 'Nginx', 'nginx:', 'nginx@sha256:a*64', 'nginx:latest@sha256:a*64', 'nginx@sha256:abc', a*64]
'EnvVar.name|prefix': [MODE, 1A, a.b, a-b, 'A=B', 'A B', "A\tB"]
'[dD]ata keys|KeySelector.key|KeyToPath.key': [colour, logo, ..a, .a, tls.crt, tls.key, username, password, ssh-privatekey, .dockercfg, .dockerconfigjson]
stringData$: ['{}', '[]', 'null', '{']
Secret.type: [Opaque, kubernetes.io/tls, kubernetes.io/basic-auth, kubernetes.io/ssh-auth, kubernetes.io/dockercfg, kubernetes.io/dockerconfigjson, kubernetes.io/service-account-token, bootstrap.kubernetes.io/token]
'options keys': [kubernetes.io/a, a.k8s.io/b, K8S.io]
'apiVersion|apiGroup': [v1, v2, apps/v1, apps, apps/, /v1, example.com, rbac.authorization.k8s.io, snapshot.storage.k8s.io]
'\.kind$': [Deployment, ReplicationController, Event, PersistentVolumeClaim, VolumeSnapshot, Role, ClusterRole, User, Group, ServiceAccount]
operator: [In, NotIn, Exists, DoesNotExist, Gt, Equal]
restartPolicy: [Always, Never, OnFailure, NotRequired, RestartContainer]
Rule.action: [Restart]
PodOS: [linux, windows]
medium: [Memory, HugePages, HugePages-2Mi]
recursiveReadOnly: [Enabled, IfPossible, Disabled]
seLinuxChangePolicy: [Recursive, MountOption]
Capabilities: [ALL, SYS_ADMIN, CAP_SYS_ADMIN]
Sysctl.name: [net.core.somaxconn, net/ipv4/ip_forward, kernel.shm_rmid_forced, kernel.msgmax, kernel.sem, fs.mqueue.msg_max, 'net.*', vm.swappiness]
runAsUserName: ['a\b', 'a\b\c', '\b', 'a\', 'a.example.com\b', '.a\b', '. .', 'a@b', a*104, a*105, 'a*256\b', "a\tb"]
'iqn|initiatorName': ['iqn.2020-01.com.example:a', iqn.a, eui.0123456789ABCDEF, eui.1, naa.a*32, naa.a*16]
'diskURI|registry': [/subscriptions/a, 'https://example.com/a', 'a:1,b:2', 'a:1,b']
'driver|provisioner|controller|managedBy|signerName|appProtocol|loadBalancerClass': [disk.example.com, Example.com/Disk, example.com/, kubernetes.io/job-controller, example.com/a/b, 'example.com/a b', example.com/a*60, example.com/a*250, example/a]
keyType: [RSA3072, ECDSAP256, ED25519]
schedule$: ['* * * * *', '@daily', '@every 1h', '@every x', '@often', '* * * *', '* * * * * *', '60 * * * *', '*/0 * * * *', '5-1 * * * *', '? * ? * 7', '0 0 31 feb SUN', '1/5 * * * *', '1,,2 * * * *', 'TZ=UTC 0 3 * * *', 'CRON_TZ=Nowhere 0 3 * * *']
timeZone: [UTC, Etc/UTC, Local, europe/paris, America/New_York, Mars/Base, ../UTC, EST]
succeededIndexes: ['0', '0-4', '0-5', '2,1', '1-1', '0,,1', '1-2-3', '-1', a*65537]
gmsaCredentialSpec$: [a*65536, a*65537]
localhostProfile: [a*4095, a*4096]
tenant: [a*64, a*65]
'whenDeleted|whenScaled': [Retain, Delete]
'MetricSpec.type|MetricTarget.type|ScalingPolicy.type|selectPolicy': [Resource, ContainerResource, Pods, Object, External, Utilization, Value, AverageValue, Percent, Min, Max, Disabled]
LimitRangeItem.type: [Container, Pod, PersistentVolumeClaim, example.com/a]
'\.scope$': [Cluster, Namespace]
trafficDistribution: [PreferClose, PreferSameZone, PreferSameNode]
'^(Validation|Variable|AuditAnnotation|MatchCondition)\.\w*[eE]xpression$':
  ['true', '1', 'null', "'a'", '1 +', 1 == 'a', object.a, object.a == 1, params.a > 1, variables.most, variables.most > 1, variables.other, request.name, request.nothing == 1, request.dryRun, has(oldObject.a), namespaceObject.metadata.name == 'a', "authorizer.path('/a').check('get').allowed()", "authorizer.path('/a').check('get').reason()", "object.a ? 'a' : null", "[1, 'a'].size() > 0", "'a'.matches('(')", "quantity('1').isInteger()", object.?a.orValue(true)]
