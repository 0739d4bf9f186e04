the user -1:
  base: Pod
  set:
    container.securityContext.runAsUser: -1
  answer:
    errors:
      - spec.containers[0].securityContext.runAsUser Invalid
the user 0:
  base: Pod
  set:
    container.securityContext.runAsUser: 0
  answer: {}
the user 2147483647:
  base: Pod
  set:
    container.securityContext.runAsUser: 2147483647
  answer: {}
the user 2147483648:
  base: Pod
  set:
    container.securityContext.runAsUser: 2147483648
  answer:
    errors:
      - spec.containers[0].securityContext.runAsUser Invalid
privileged without escalation:
  base: Pod
  set:
    container.securityContext: {privileged: true, allowPrivilegeEscalation: false}
  answer:
    errors:
      - spec.containers[0].securityContext Invalid
CAP_SYS_ADMIN without escalation:
  base: Pod
  set:
    container.securityContext: {capabilities: {add: [CAP_SYS_ADMIN]}, allowPrivilegeEscalation: false}
  answer:
    errors:
      - spec.containers[0].securityContext Invalid
SYS_ADMIN without escalation:
  base: Pod
  set:
    container.securityContext: {capabilities: {add: [SYS_ADMIN]}, allowPrivilegeEscalation: false}
  answer: {}
Unmasked with hostUsers true:
  base: Pod
  set:
    pod.hostUsers: true
    container.securityContext: {procMount: Unmasked}
  answer:
    errors:
      - spec.containers[0].securityContext.procMount Invalid
Unmasked with hostUsers false:
  base: Pod
  set:
    pod.hostUsers: false
    container.securityContext: {procMount: Unmasked}
  answer: {}
a user namespace with the namespaces of the node:
  base: Pod
  set:
    pod.hostUsers: false
    pod.hostPID: true
    pod.hostIPC: true
    pod.hostNetwork: true
  answer:
    errors:
      - spec.HostIPC Forbidden
      - spec.HostPID Forbidden
      - spec.hostNetwork Forbidden
the sysctl net.core.somaxconn with the namespaces of the node:
  base: Pod
  set:
    pod.hostNetwork: true
    pod.hostIPC: true
    pod.securityContext: {sysctls: [{name: net.core.somaxconn, value: '1'}]}
  answer:
    errors:
      - spec.securityContext.sysctls[0].name Invalid
'the sysctl net/ipv4/ip_forward with the namespaces of the node':
  base: Pod
  set:
    pod.hostNetwork: true
    pod.hostIPC: true
    pod.securityContext: {sysctls: [{name: net/ipv4/ip_forward, value: '1'}]}
  answer:
    errors:
      - spec.securityContext.sysctls[0].name Invalid
the sysctl kernel.shmmax with the namespaces of the node:
  base: Pod
  set:
    pod.hostNetwork: true
    pod.hostIPC: true
    pod.securityContext: {sysctls: [{name: kernel.shmmax, value: '1'}]}
  answer:
    errors:
      - spec.securityContext.sysctls[0].name Invalid
the sysctl kernel.shmx with the namespaces of the node:
  base: Pod
  set:
    pod.hostNetwork: true
    pod.hostIPC: true
    pod.securityContext: {sysctls: [{name: kernel.shmx, value: '1'}]}
  answer: {}
the sysctl kernel.sem with the namespaces of the node:
  base: Pod
  set:
    pod.hostNetwork: true
    pod.hostIPC: true
    pod.securityContext: {sysctls: [{name: kernel.sem, value: '1'}]}
  answer:
    errors:
      - spec.securityContext.sysctls[0].name Invalid
the sysctl fs.mqueue.msg_max with the namespaces of the node:
  base: Pod
  set:
    pod.hostNetwork: true
    pod.hostIPC: true
    pod.securityContext: {sysctls: [{name: fs.mqueue.msg_max, value: '1'}]}
  answer:
    errors:
      - spec.securityContext.sysctls[0].name Invalid
the sysctl kernel.msg with the namespaces of the node:
  base: Pod
  set:
    pod.hostNetwork: true
    pod.hostIPC: true
    pod.securityContext: {sysctls: [{name: kernel.msg, value: '1'}]}
  answer:
    errors:
      - spec.securityContext.sysctls[0].name Invalid
the sysctl vm.swappiness with the namespaces of the node:
  base: Pod
  set:
    pod.hostNetwork: true
    pod.hostIPC: true
    pod.securityContext: {sysctls: [{name: vm.swappiness, value: '1'}]}
  answer: {}
an AppArmor annotation becomes a field:
  base: Pod
  set:
    metadata.annotations: {container.apparmor.security.beta.kubernetes.io/app: localhost/web}
  answer:
    warnings:
      - metadata.annotations[container.apparmor.security.beta.kubernetes.io/app]
    stored:
      spec.containers[0].securityContext.appArmorProfile.type: Localhost
      spec.containers[0].securityContext.appArmorProfile.localhostProfile: web
an AppArmor annotation equal to the profile of the pod:
  base: Pod
  set:
    metadata.annotations: {container.apparmor.security.beta.kubernetes.io/app: unconfined}
    pod.securityContext: {appArmorProfile: {type: Unconfined}}
  answer: {}
an AppArmor annotation against the field:
  base: Deployment
  set:
    spec.template.metadata.annotations: {container.apparmor.security.beta.kubernetes.io/app: localhost/a}
    pod.securityContext: {appArmorProfile: {type: Localhost, localhostProfile: b}}
  answer:
    errors:
      - spec.template.spec.containers[0].securityContext.appArmorProfile.localhostProfile Forbidden
a seccomp annotation against the field:
  base: Pod
  set:
    metadata.annotations: {seccomp.security.alpha.kubernetes.io/pod: unconfined}
    pod.securityContext: {seccompProfile: {type: RuntimeDefault}}
  answer:
    errors:
      - spec.securityContext.seccompProfile.type Forbidden
a seccomp annotation alone:
  base: Pod
  set:
    metadata.annotations: {container.seccomp.security.alpha.kubernetes.io/app: docker/default}
  answer:
    warnings:
      - metadata.annotations[container.seccomp.security.alpha.kubernetes.io/app]
Linux settings on Windows:
  base: Pod
  set:
    pod.os: {name: windows}
    pod.hostPID: true
    pod.securityContext: {fsGroup: 1}
    container.securityContext: {privileged: false}
  answer:
    errors:
      - spec.containers[0].securityContext.privileged Forbidden
      - spec.hostPID Forbidden
      - spec.securityContext.fsGroup Forbidden
host processes:
  base: Pod
  set:
    pod.hostNetwork: true
    pod.securityContext: {windowsOptions: {hostProcess: true}}
  answer: {}
one host process of two containers:
  base: Pod
  set:
    pod.initContainers: [{name: setup, image: 'busybox:1'}]
    container.securityContext: {windowsOptions: {hostProcess: true}}
  answer:
    errors:
      - spec Invalid
      - spec.hostNetwork Invalid
'the Windows user NT AUTHORITY\SYSTEM':
  base: Pod
  set:
    container.securityContext.windowsOptions.runAsUserName: 'NT AUTHORITY\SYSTEM'
  answer: {}
'the Windows user a\b\c':
  base: Pod
  set:
    container.securityContext.windowsOptions.runAsUserName: 'a\b\c'
  answer:
    errors:
      - spec.containers[0].securityContext.windowsOptions.runAsUserName Invalid
'the Windows user \b':
  base: Pod
  set:
    container.securityContext.windowsOptions.runAsUserName: '\b'
  answer:
    errors:
      - spec.containers[0].securityContext.windowsOptions.runAsUserName Invalid
'the Windows user a@b':
  base: Pod
  set:
    container.securityContext.windowsOptions.runAsUserName: 'a@b'
  answer:
    errors:
      - spec.containers[0].securityContext.windowsOptions.runAsUserName Invalid
the Windows user . .:
  base: Pod
  set:
    container.securityContext.windowsOptions.runAsUserName: '. .'
  answer:
    errors:
      - spec.containers[0].securityContext.windowsOptions.runAsUserName Invalid
the deletion cost -007:
  base: Pod
  set:
    'metadata.annotations[controller.kubernetes.io/pod-deletion-cost]': '-007'
  answer: {}
the deletion cost 007:
  base: Pod
  set:
    'metadata.annotations[controller.kubernetes.io/pod-deletion-cost]': '007'
  answer:
    errors:
      - metadata.annotations[controller.kubernetes.io/pod-deletion-cost] Invalid
'the deletion cost +1':
  base: Pod
  set:
    'metadata.annotations[controller.kubernetes.io/pod-deletion-cost]': '+1'
  answer:
    errors:
      - metadata.annotations[controller.kubernetes.io/pod-deletion-cost] Invalid
the deletion cost 2147483647:
  base: Pod
  set:
    'metadata.annotations[controller.kubernetes.io/pod-deletion-cost]': '2147483647'
  answer: {}
the deletion cost 2147483648:
  base: Pod
  set:
    'metadata.annotations[controller.kubernetes.io/pod-deletion-cost]': '2147483648'
  answer:
    errors:
      - metadata.annotations[controller.kubernetes.io/pod-deletion-cost] Invalid
'tolerations in the annotation [{"Key":"a"}]':
  base: Pod
  set:
    'metadata.annotations[scheduler.alpha.kubernetes.io/tolerations]': '[{"Key":"a"}]'
  answer: {}
'tolerations in the annotation [{"key":"a","effect":"Never"}]':
  base: Pod
  set:
    'metadata.annotations[scheduler.alpha.kubernetes.io/tolerations]': '[{"key":"a","effect":"Never"}]'
  answer:
    errors:
      - metadata.annotations.scheduler.alpha.kubernetes.io/tolerations[0].effect NotSupported
'tolerations in the annotation {}':
  base: Pod
  set:
    'metadata.annotations[scheduler.alpha.kubernetes.io/tolerations]': '{}'
  answer:
    errors:
      - metadata.annotations Invalid
the annotations for init containers are dropped:
  base: Pod
  set:
    metadata.annotations: {pod.beta.kubernetes.io/init-containers: '[]'}
  answer:
    stored:
      metadata.annotations[pod.beta.kubernetes.io/init-containers]: null
