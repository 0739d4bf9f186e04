the lowest and highest port:
  base: Service
  set:
    spec.ports: [{name: a, port: 1}, {name: b, port: 65535}]
  answer:
    stored:
      spec.ports[0].targetPort: 1
      spec.ports[1].protocol: TCP
      spec.ports[1].targetPort: 65535
ports beyond both ends:
  base: Service
  set:
    spec.ports: [{name: a, port: 0}, {name: b, port: 65536, targetPort: 80}]
  answer:
    errors:
      - spec.ports[0].port Invalid
      - spec.ports[0].targetPort Invalid
      - spec.ports[1].port Invalid
several ports without names:
  base: Service
  set:
    spec.ports: [{port: 80}, {port: 81}]
  answer:
    errors:
      - spec.ports[0].name Required
      - spec.ports[1].name Required
one port for two protocols:
  base: Service
  set:
    spec.ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP}]
  answer:
    stored:
      spec.ports[0].targetPort: 53
      spec.ports[1].targetPort: 53
a repeated port and name:
  base: Service
  set:
    spec.ports: [{name: a, port: 53}, {name: a, port: 53}]
  answer:
    errors:
      - spec.ports[1] Duplicate
      - spec.ports[1].name Duplicate
a repeated port gets one node port twice:
  base: Service
  set:
    spec.type: NodePort
    spec.ports: [{name: a, port: 53}, {name: b, port: 53}]
  answer:
    errors:
      - spec.ports[1] Duplicate
      - spec.ports[1].nodePort Duplicate
a repeated port without node ports:
  base: Service
  set:
    spec.type: LoadBalancer
    spec.allocateLoadBalancerNodePorts: false
    spec.ports: [{name: a, port: 53}, {name: b, port: 53}]
  answer:
    errors:
      - spec.ports[1] Duplicate
one node port for two ports:
  base: Service
  set:
    spec.type: NodePort
    spec.ports: [{name: a, port: 53, nodePort: 30053}, {name: b, port: 54, protocol: UDP, nodePort: 30053}]
  answer:
    errors:
      - spec.ports[1].nodePort Invalid
one node port for two protocols:
  base: Service
  set:
    spec.type: NodePort
    spec.ports: [{name: a, port: 53, nodePort: 30053}, {name: b, port: 53, protocol: UDP, nodePort: 30053}]
  answer:
    stored:
      spec.ports[0].targetPort: 53
      spec.ports[1].targetPort: 53
      spec.externalTrafficPolicy: Cluster
a node port on a ClusterIP Service:
  base: Service
  set:
    spec.ports[0].nodePort: 30080
  answer:
    errors:
      - spec.ports[0].nodePort Forbidden
a quoted target port:
  base: Service
  set:
    spec.ports[0].targetPort: '8080'
  answer:
    errors:
      - spec.ports[0].targetPort Invalid
no ports:
  base: Service
  set:
    spec.ports: null
  answer:
    errors:
      - spec.ports Required
headless without ports or selector:
  base: Service
  set:
    spec.ports: null
    spec.clusterIP: None
  answer:
    stored:
      spec.ports[0].protocol: null
      spec.ports[0].targetPort: null
      spec.ipFamilyPolicy: RequireDualStack
      spec.clusterIPs[0]: None
      spec.ipFamilies[1]: IPv6
headless with what it ignores:
  base: Service
  set:
    spec.clusterIP: None
    spec.externalIPs: [192.0.2.1]
    spec.loadBalancerIP: 192.0.2.2
    spec.sessionAffinity: ClientIP
  answer:
    warnings:
      - ''
      - ''
      - ''
    stored:
      spec.ipFamilyPolicy: RequireDualStack
      spec.clusterIPs[0]: None
      spec.externalTrafficPolicy: Cluster
      spec.sessionAffinityConfig.clientIP.timeoutSeconds: 10800
      spec.ipFamilies[1]: IPv6
headless with what it ignores, in 1.33:
  base: Service
  version: '1.33'
  set:
    spec.clusterIP: None
    spec.externalIPs: [192.0.2.1]
    spec.sessionAffinity: ClientIP
  answer:
    stored:
      spec.ipFamilyPolicy: RequireDualStack
      spec.clusterIPs[0]: None
      spec.externalTrafficPolicy: Cluster
      spec.sessionAffinityConfig.clientIP.timeoutSeconds: 10800
      spec.ipFamilies[1]: IPv6
a headless NodePort:
  base: Service
  set:
    spec.clusterIP: None
    spec.type: NodePort
  answer:
    errors:
      - spec.clusterIPs[0] Invalid
none in lower case:
  base: Service
  set:
    spec.clusterIP: none
  answer:
    errors:
      - spec.clusterIPs[0] Invalid
the first address of the range:
  base: Service
  set:
    spec.clusterIP: 10.96.0.0
  answer:
    errors:
      - spec.clusterIPs Invalid
the last usable address:
  base: Service
  set:
    spec.clusterIP: 10.111.255.254
  answer: {}
the broadcast address:
  base: Service
  set:
    spec.clusterIP: 10.111.255.255
  answer:
    errors:
      - spec.clusterIPs Invalid
a padded cluster IP:
  base: Service
  set:
    spec.clusterIP: 10.096.0.77
  answer:
    warnings:
      - spec.clusterIPs[0]
a padded cluster IP, strictly:
  base: Service
  gates: {StrictIPCIDRValidation: true}
  set:
    spec.clusterIP: 10.096.0.77
  answer:
    errors:
      - spec.clusterIPs[0] Invalid
clusterIPs alone:
  base: Service
  set:
    spec.clusterIPs: [10.96.0.7]
  answer:
    errors:
      - spec.clusterIPs Invalid
clusterIPs that disagree:
  base: Service
  set:
    spec.clusterIP: 10.96.0.7
    spec.clusterIPs: [10.96.0.8, 10.96.0.9]
  answer:
    errors:
      - spec.clusterIPs Invalid
None with an address:
  base: Service
  set:
    spec.clusterIP: None
    spec.clusterIPs: [None, 10.96.0.9]
  answer:
    errors:
      - spec.clusterIPs Invalid
an address of the other family:
  base: Service
  set:
    spec.clusterIP: 10.96.0.7
    spec.ipFamilies: [IPv6]
  answer:
    errors:
      - spec.clusterIPs[0] Invalid
two addresses on a single stack:
  base: Service
  set:
    spec.clusterIP: 10.96.0.7
    spec.clusterIPs: [10.96.0.7, 'fd00::7']
  answer:
    errors:
      - spec.clusterIPs[1] Invalid
      - spec.ipFamilyPolicy Invalid
two families without a policy:
  base: Service
  set:
    spec.ipFamilies: [IPv4, IPv6]
  answer:
    errors:
      - spec.ipFamilyPolicy Invalid
dual stack preferred:
  base: Service
  set:
    spec.ipFamilyPolicy: PreferDualStack
  answer: {}
dual stack required:
  base: Service
  set:
    spec.ipFamilyPolicy: RequireDualStack
  answer:
    errors:
      - spec.ipFamilyPolicy Invalid
IPv6 first, headless and without a selector:
  base: Service
  set:
    spec.clusterIP: None
    spec.ipFamilies: [IPv6]
  answer:
    stored:
      spec.ipFamilyPolicy: RequireDualStack
      spec.clusterIPs[0]: None
      spec.ipFamilies[1]: IPv4
a bad family hides other faults:
  base: Service
  set:
    spec.ipFamilies: [ipv4]
    spec.ports: null
  answer:
    errors:
      - spec.ipFamilies[0] NotSupported
an external name with a final dot:
  base: Service
  set:
    spec.type: ExternalName
    spec.externalName: db.example.com.
    spec.internalTrafficPolicy: Local
    spec.externalIPs: [192.0.2.1]
  answer:
    warnings:
      - ''
    stored:
      spec.ipFamilies[0]: null
      spec.ipFamilyPolicy: null
      spec.internalTrafficPolicy: null
an external name with cluster fields:
  base: Service
  set:
    spec.type: ExternalName
    spec.clusterIP: None
    spec.ipFamilies: [IPv4]
    spec.ipFamilyPolicy: SingleStack
  answer:
    errors:
      - spec.clusterIPs Forbidden
      - spec.externalName Required
      - spec.ipFamilies Forbidden
      - spec.ipFamilyPolicy Forbidden
an ignored external name:
  base: Service
  set:
    spec.externalName: db.example.com
  answer:
    warnings:
      - ''
an ignored external name, in 1.31:
  base: Service
  version: '1.31'
  set:
    spec.externalName: db.example.com
  answer:
    warnings:
      - ''
special external addresses:
  base: Service
  set:
    spec.externalIPs: [0.0.0.0, 127.0.0.1, 169.254.0.1, 224.0.0.255, 224.0.1.0, '::1', 'fe80::1', 'fec0::1', 'ff02::1', 'ff05::1']
  answer:
    errors:
      - spec.externalIPs[0] Invalid
      - spec.externalIPs[1] Invalid
      - spec.externalIPs[2] Invalid
      - spec.externalIPs[3] Invalid
      - spec.externalIPs[5] Invalid
      - spec.externalIPs[6] Invalid
      - spec.externalIPs[8] Invalid
things that are not addresses:
  base: Service
  set:
    spec.externalIPs: [1.2.3, 1.2.3.256, '1::2::3', '1:2:3:4:5:6:7', '1:2:3:4::5:6:7:8', '12345::', 'fe80::1%eth0', '1.2.3.4::', ':1', '1:2:3:4:5:1.2.3.4']
  answer:
    errors:
      - spec.externalIPs[0] Invalid
      - spec.externalIPs[1] Invalid
      - spec.externalIPs[2] Invalid
      - spec.externalIPs[3] Invalid
      - spec.externalIPs[4] Invalid
      - spec.externalIPs[5] Invalid
      - spec.externalIPs[6] Invalid
      - spec.externalIPs[7] Invalid
      - spec.externalIPs[8] Invalid
      - spec.externalIPs[9] Invalid
odd spellings of addresses:
  base: Service
  set:
    spec.externalIPs: ['::ffff:1.2.3.4', '::ffff:102:304', '2001:DB8::1', '2001:db8::1:1:1:1:1', '00001::', '1::1.2.3.4', '1:0:0:2::3', '1::2:0:0:3:4', '1:0:0:2:3::4']
  answer:
    warnings:
      - spec.externalIPs[0]
      - spec.externalIPs[1]
      - spec.externalIPs[2]
      - spec.externalIPs[3]
      - spec.externalIPs[4]
      - spec.externalIPs[5]
      - spec.externalIPs[8]
    stored:
      spec.externalTrafficPolicy: Cluster
odd spellings of addresses, in 1.32:
  base: Service
  version: '1.32'
  set:
    spec.externalIPs: ['::ffff:1.2.3.4', '::ffff:102:304', 01.2.3.4, '2001:DB8::1']
  answer:
    warnings:
      - spec.externalIPs[1]
      - spec.externalIPs[2]
      - spec.externalIPs[3]
    stored:
      spec.externalTrafficPolicy: Cluster
odd spellings of ranges:
  base: Service
  set:
    spec.type: LoadBalancer
    spec.loadBalancerSourceRanges: [10.0.0.1/8, 010.0.0.1/8, 10.0.0.0/08, ' 10.0.0.1/8', '2001:DB8::/32', '2001:DB8::1/32', '::ffff:10.0.0.0/104']
  answer:
    warnings:
      - spec.loadBalancerSourceRanges[0]
      - spec.loadBalancerSourceRanges[1]
      - spec.loadBalancerSourceRanges[1]
      - spec.loadBalancerSourceRanges[2]
      - spec.loadBalancerSourceRanges[4]
      - spec.loadBalancerSourceRanges[5]
      - spec.loadBalancerSourceRanges[6]
    stored:
      spec.externalTrafficPolicy: Cluster
      spec.allocateLoadBalancerNodePorts: true
odd spellings of ranges, in 1.32:
  base: Service
  version: '1.32'
  set:
    spec.type: LoadBalancer
    spec.loadBalancerSourceRanges: [10.0.0.1/8, 010.0.0.1/8, 10.0.0.0/08, ' 10.0.0.1/8', '2001:DB8::/32', '2001:db8::1/32', '::ffff:10.0.0.0/104']
  answer:
    warnings:
      - spec.loadBalancerSourceRanges[1]
      - spec.loadBalancerSourceRanges[2]
      - spec.loadBalancerSourceRanges[3]
      - spec.loadBalancerSourceRanges[4]
    stored:
      spec.externalTrafficPolicy: Cluster
      spec.allocateLoadBalancerNodePorts: true
odd spellings of ranges, strictly:
  base: Service
  gates: {StrictIPCIDRValidation: true}
  set:
    spec.type: LoadBalancer
    spec.loadBalancerSourceRanges: [10.0.0.1/8, 10.0.0.0/08, ' 10.0.0.0/8', '2001:DB8::/32', '::ffff:10.0.0.0/104']
  answer:
    errors:
      - spec.LoadBalancerSourceRanges[0] Invalid
      - spec.LoadBalancerSourceRanges[1] Invalid
      - spec.LoadBalancerSourceRanges[4] Invalid
an odd load balancer address, in 1.32:
  base: Service
  version: '1.32'
  set:
    spec.loadBalancerIP: pending
  answer:
    warnings:
      - spec.loadBalancerIP
source ranges in the annotation:
  base: Service
  set:
    metadata.annotations[service.beta.kubernetes.io/load-balancer-source-ranges]: 10.0.0.0/8, 10.1.1.1
  answer:
    errors:
      - metadata.annotations[service.beta.kubernetes.io/load-balancer-source-ranges] Forbidden
      - metadata.annotations[service.beta.kubernetes.io/load-balancer-source-ranges] Invalid
load balancer fields on another type:
  base: Service
  set:
    spec.loadBalancerClass: example.com/lb
    spec.allocateLoadBalancerNodePorts: true
    spec.loadBalancerSourceRanges: [10.0.0.0/33]
    spec.externalTrafficPolicy: Local
    spec.healthCheckNodePort: 30100
  answer:
    errors:
      - spec.LoadBalancerSourceRanges Forbidden
      - spec.LoadBalancerSourceRanges[0] Invalid
      - spec.allocateLoadBalancerNodePorts Forbidden
      - spec.externalTrafficPolicy Invalid
      - spec.healthCheckNodePort Invalid
      - spec.loadBalancerClass Forbidden
topology annotations that disagree:
  base: Service
  set:
    metadata.annotations: {service.kubernetes.io/topology-aware-hints: auto, service.kubernetes.io/topology-mode: Auto}
  answer:
    errors:
      - metadata.annotations[service.kubernetes.io/topology-mode] Invalid
the longest session:
  base: Service
  set:
    spec.sessionAffinity: ClientIP
    spec.sessionAffinityConfig.clientIP.timeoutSeconds: 86400
  answer: {}
too long a session:
  base: Service
  set:
    spec.sessionAffinity: ClientIP
    spec.sessionAffinityConfig.clientIP.timeoutSeconds: 86401
  answer:
    errors:
      - spec.sessionAffinityConfig.clientIP.timeoutSeconds Invalid
a session without affinity:
  base: Service
  set:
    spec.sessionAffinityConfig.clientIP.timeoutSeconds: 60
  answer:
    stored:
      spec.sessionAffinityConfig.clientIP.timeoutSeconds: null
the same node preferred:
  base: Service
  set:
    spec.trafficDistribution: PreferSameNode
  answer: {}
the same node preferred, in 1.33:
  base: Service
  version: '1.33'
  set:
    spec.trafficDistribution: PreferSameNode
  answer:
    errors:
      - spec.trafficDistribution NotSupported
a name that starts with a digit:
  base: Service
  set:
    metadata.name: 1web
  answer:
    errors:
      - metadata.name Invalid
a name that starts with a digit, relaxed:
  base: Service
  gates: {RelaxedServiceNameValidation: true}
  set:
    metadata.name: 1web
  answer: {}
the cluster IP carries over:
  base: Service
  previous:
    spec.clusterIP: 10.96.7.1
  set:
    spec.clusterIP: null
  answer: {}
the cluster IP changes:
  base: Service
  previous:
    spec.clusterIP: 10.96.7.2
  set:
    spec.clusterIP: 10.96.7.3
  answer:
    errors:
      - spec.clusterIPs[0] Invalid
it becomes headless:
  base: Service
  previous: {}
  set:
    spec.clusterIP: None
  answer:
    errors:
      - spec.clusterIPs[0] Invalid
it becomes headless, with a selector:
  base: Service
  previous:
    spec.selector.app: web
  set:
    spec.clusterIP: None
  answer:
    errors:
      - spec.clusterIPs[0] Invalid
it stops being headless:
  base: Service
  previous:
    spec.clusterIP: None
  set:
    spec.clusterIP: 10.96.7.4
  answer:
    errors:
      - spec.ipFamilyPolicy Invalid
a load balancer becomes an external name:
  base: Service
  previous:
    spec.type: LoadBalancer
    spec.clusterIP: 10.96.7.5
    spec.externalTrafficPolicy: Local
    spec.healthCheckNodePort: 30701
    spec.loadBalancerClass: example.com/lb
    spec.ports[0].nodePort: 30702
  set:
    spec.type: ExternalName
    spec.externalName: a.example
  answer:
    stored:
      spec.ipFamilies[0]: null
      spec.ipFamilyPolicy: null
      spec.internalTrafficPolicy: null
      spec.externalTrafficPolicy: null
      spec.loadBalancerClass: null
a new node port stays when the type goes:
  base: Service
  previous:
    spec.type: NodePort
    spec.ports[0].nodePort: 30703
  set:
    spec.type: ClusterIP
    spec.ports[0].nodePort: 30704
  answer:
    errors:
      - spec.ports[0].nodePort Forbidden
the class and health check port change:
  base: Service
  previous:
    spec.type: LoadBalancer
    spec.externalTrafficPolicy: Local
    spec.healthCheckNodePort: 30705
  set:
    spec.loadBalancerClass: example.com/lb
    spec.healthCheckNodePort: 30706
  answer:
    errors:
      - spec.healthCheckNodePort Forbidden
      - spec.loadBalancerClass Invalid
an external name gets a foreign address:
  base: Service
  previous:
    spec.type: ExternalName
    spec.externalName: a.example
  set:
    spec.type: ClusterIP
    spec.externalName: null
    spec.clusterIP: 192.0.2.1
  answer:
    errors:
      - spec.clusterIPs Invalid
an affinity timeout of zero:
  base: Service
  set: {spec.sessionAffinity: ClientIP, spec.sessionAffinityConfig.clientIP.timeoutSeconds: 0}
  answer:
    errors:
      - spec.sessionAffinityConfig.clientIP.timeoutSeconds Invalid
an older server warns about None as a load balancer address:
  base: Service
  version: '1.32'
  set: {spec.loadBalancerIP: None}
  answer:
    warnings:
      - spec.loadBalancerIP
an older server takes a load balancer address with a zone:
  base: Service
  version: '1.32'
  set: {spec.loadBalancerIP: 'fe80::1%eth0'}
  answer: {}
an older server does not warn about a headless Service:
  base: Service
  version: '1.32'
  set: {spec.clusterIP: None}
  answer:
    stored:
      spec.ipFamilyPolicy: RequireDualStack
      spec.clusterIPs[0]: None
      spec.ipFamilies[1]: IPv6
