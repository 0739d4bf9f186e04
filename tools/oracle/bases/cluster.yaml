# Kinds that extend or describe the cluster itself.
mutatingWebhooks:
  apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: a}
  webhooks:
    - &hook
      name: a.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig: {service: {name: a, namespace: b, path: /hook}}
      rules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments, '*/scale']}]
      namespaceSelector: {matchLabels: {a: b}}
      objectSelector: {matchExpressions: [{key: a, operator: In, values: [b]}]}
      matchConditions: [{name: a, expression: "request.namespace != 'a'"}]
validatingWebhooks:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: a}
  webhooks:
    - *hook
    - {name: b.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: 'https://hook.invalid/a'}}
apiService:
  apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: v1.a.example.com}
  spec: {group: a.example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, service: {name: a, namespace: b}}
endpoints:
  apiVersion: v1
  kind: Endpoints
  metadata: {name: a}
  subsets:
    - addresses: [{ip: 10.0.0.1, hostname: a, targetRef: {kind: Pod, name: a}}]
      notReadyAddresses: [{ip: 10.0.0.2}]
      ports: [{name: a, port: 80}]
endpointSlice:
  apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  metadata: {name: a}
  addressType: IPv4
  endpoints: [{addresses: [10.0.0.1], conditions: {ready: true}, hints: {forZones: [{name: a}], forNodes: [{name: a}]}}]
  ports: [{name: a, port: 80}]
runtimeClass:
  apiVersion: node.k8s.io/v1
  kind: RuntimeClass
  metadata: {name: a}
  handler: runsc
  overhead: {podFixed: {cpu: 100m}}
  scheduling: {nodeSelector: {a: b}, tolerations: [{key: a, operator: Exists}]}
csiDriver:
  apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata: {name: a.example.com}
  spec: {tokenRequests: [{audience: a, expirationSeconds: 600}], volumeLifecycleModes: [Persistent]}
volumeAttributesClass:
  apiVersion: storage.k8s.io/v1
  kind: VolumeAttributesClass
  metadata: {name: a}
  driverName: a.example.com
  parameters: {iops: '100'}
lease:
  apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: a}
  spec: {holderIdentity: a, leaseDurationSeconds: 15, renewTime: '2024-05-01T10:00:00.000000Z'}
node:
  apiVersion: v1
  kind: Node
  metadata: {name: a}
  spec:
    podCIDRs: [10.1.0.0/24]
    taints: [{key: a, value: b, effect: NoSchedule}]
    configSource: {configMap: {name: a, namespace: b, kubeletConfigKey: c}}
flowSchema:
  apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata: {name: a}
  spec:
    priorityLevelConfiguration: {name: a}
    distinguisherMethod: {type: ByUser}
    rules:
      - subjects:
          - {kind: User, user: {name: a}}
          - {kind: Group, group: {name: a}}
          - {kind: ServiceAccount, serviceAccount: {name: a, namespace: b}}
        resourceRules: [{verbs: [get], apiGroups: [''], resources: [pods], namespaces: [a]}]
        nonResourceRules: [{verbs: [get], nonResourceURLs: [/healthz]}]
priorityLevel:
  apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  metadata: {name: a}
  spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {queues: 16, handSize: 4}}}}
exemptLevel:
  apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  metadata: {name: a}
  spec: {type: Exempt, exempt: {lendablePercent: 10}}
deviceClass:
  apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata: {name: a}
  spec:
    selectors: &selectors [{cel: {expression: "device.driver == 'a.example.com'"}}]
    config: [{opaque: &opaque {driver: a.example.com, parameters: {a: b}}}]
resourceClaim:
  apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata: {name: a}
  spec: &claim
    devices:
      requests:
        - name: a
          exactly: {deviceClassName: a, selectors: *selectors, tolerations: [{key: a, value: b}], capacity: {requests: {a: '1'}}}
        - {name: b, firstAvailable: [{name: c, deviceClassName: a, count: 2}]}
      constraints: [{requests: [a, b/c], matchAttribute: a.example.com/model}]
      config: [{requests: [a], opaque: *opaque}]
resourceClaimTemplate:
  apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata: {name: a}
  spec: {metadata: {labels: {a: b}}, spec: *claim}
storageCapacity:
  apiVersion: storage.k8s.io/v1
  kind: CSIStorageCapacity
  metadata: {name: a}
  storageClassName: a
  capacity: 1Gi
  nodeTopology: {matchLabels: {a: b}}
admissionPolicy:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: a}
  spec:
    paramKind: {apiVersion: v1, kind: ConfigMap}
    matchConstraints: &match
      resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments]}]
      excludeResourceRules: [{apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: ['*'], resourceNames: [a]}]
      namespaceSelector: {matchLabels: {a: b}}
    matchConditions: [{name: a, expression: "request.namespace != 'a'"}]
    variables: [{name: most, expression: int(params.data.most)}]
    validations: [{expression: object.spec.replicas <= variables.most, messageExpression: "'Over ' + string(variables.most)"}]
    auditAnnotations: [{key: a, valueExpression: string(object.spec.replicas)}]
admissionBinding:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: a}
  spec:
    policyName: a
    validationActions: [Deny]
    paramRef: {name: a, parameterNotFoundAction: Deny}
    matchResources: *match
