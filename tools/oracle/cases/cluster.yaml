a webhook's name is a domain of three parts:
  base: mutatingWebhooks
  set:
    webhooks[0].name: a.com
  answer:
    errors:
      - webhooks[0].name Invalid
the longest timeout:
  base: mutatingWebhooks
  set:
    webhooks[0].timeoutSeconds: 30
  answer: {}
too long a timeout:
  base: mutatingWebhooks
  set:
    webhooks[0].timeoutSeconds: 31
  answer:
    errors:
      - webhooks[0].timeoutSeconds Invalid
both a URL and a service:
  base: mutatingWebhooks
  set:
    webhooks[0].clientConfig.url: https://hook.invalid
  answer:
    errors:
      - webhooks[0].clientConfig Required
a wildcard among operations:
  base: mutatingWebhooks
  set:
    webhooks[0].rules[0].operations: ['*', CREATE]
  answer:
    errors:
      - webhooks[0].rules[0].operations Invalid
a condition that is no boolean:
  base: mutatingWebhooks
  set:
    webhooks[0].matchConditions[0].expression: request.name
  answer:
    errors:
      - webhooks[0].matchConditions[0].expression Invalid
two webhooks of one name:
  base: validatingWebhooks
  set:
    webhooks[1].name: a.example.com
  answer:
    errors:
      - webhooks[1].name Duplicate
a URL without TLS:
  base: validatingWebhooks
  set:
    webhooks[1].clientConfig.url: http://hook.invalid/a?b
  answer:
    errors:
      - webhooks[1].clientConfig.url Invalid
side effects and unknown review versions:
  base: validatingWebhooks
  set:
    webhooks[1].sideEffects: Some
    webhooks[1].admissionReviewVersions: [v2]
  answer:
    errors:
      - webhooks[1].admissionReviewVersions Invalid
      - webhooks[1].sideEffects NotSupported
an APIService is named by version and group:
  base: apiService
  set:
    spec.version: v2
  answer:
    errors:
      - metadata.name Invalid
priorities out of range:
  base: apiService
  set:
    spec.groupPriorityMinimum: 20001
    spec.versionPriority: 0
  answer:
    errors:
      - spec.groupPriorityMinimum Invalid
      - spec.versionPriority Invalid
a bundle with verification off:
  base: apiService
  set:
    spec.insecureSkipTLSVerify: true
    spec.caBundle: aGVsbG8=
  answer:
    errors:
      - spec.insecureSkipTLSVerify Invalid
a loopback endpoint:
  base: endpoints
  set:
    subsets[0].addresses[0].ip: 127.0.0.1
  answer:
    errors:
      - subsets[0].addresses[0].ip Invalid
a second port needs a name:
  base: endpoints
  set:
    subsets[0].ports[1]: {port: 81}
  answer:
    errors:
      - subsets[0].ports[1].name Required
an address of the other family:
  base: endpointSlice
  set:
    addressType: IPv6
  answer:
    errors:
      - endpoints[0].addresses Invalid
an endpoint without addresses:
  base: endpointSlice
  set:
    endpoints[0].addresses: []
  answer:
    errors:
      - endpoints[0].addresses Required
a zone hinted twice:
  base: endpointSlice
  set:
    endpoints[0].hints.forZones[1]: {name: a}
  answer:
    errors:
      - endpoints[0].hints.forZones[1].name Duplicate
a changed address type:
  base: endpointSlice
  previous: {}
  set:
    addressType: FQDN
    endpoints[0].addresses: [a.example.com]
  answer:
    errors:
      - addressType Invalid
a handler is a DNS label:
  base: runtimeClass
  set:
    handler: run.sc
  answer:
    errors:
      - handler Invalid
a negative overhead:
  base: runtimeClass
  set:
    overhead.podFixed.cpu: -1
  answer:
    errors:
      - overhead.limits[cpu] Invalid
a changed handler:
  base: runtimeClass
  previous: {}
  set:
    handler: kata
  answer:
    errors:
      - handler Invalid
too short a token:
  base: csiDriver
  set:
    spec.tokenRequests[0].expirationSeconds: 599
  answer:
    errors:
      - spec.tokenRequests[0].expirationSeconds Invalid
an unknown lifecycle mode:
  base: csiDriver
  set:
    spec.volumeLifecycleModes: [Forever]
  answer:
    errors:
      - spec.volumeLifecycleModes NotSupported
a changed attachRequired:
  base: csiDriver
  previous: {}
  set:
    spec.attachRequired: false
  answer:
    errors:
      - spec.attachedRequired Invalid
attributes need parameters:
  base: volumeAttributesClass
  set:
    parameters: null
  answer:
    errors:
      - parameters Required
changed attributes:
  base: volumeAttributesClass
  previous: {}
  set:
    parameters.iops: '200'
  answer:
    errors:
      - parameters Forbidden
a lease of no duration:
  base: lease
  set:
    spec.leaseDurationSeconds: 0
    spec.leaseTransitions: -1
  answer:
    errors:
      - spec.leaseDurationSeconds Invalid
      - spec.leaseTransitions Invalid
two ranges of one family:
  base: node
  set:
    spec.podCIDRs[1]: 10.2.0.0/24
  answer:
    errors:
      - spec.podCIDRs Invalid
a taint twice:
  base: node
  set:
    spec.taints[1]: {key: a, effect: NoSchedule}
  answer:
    errors:
      - metadata.taints[1] Duplicate
a changed range:
  base: node
  previous: {}
  set:
    spec.podCIDRs: [10.2.0.0/24]
  answer:
    errors:
      - spec.podCIDRs Forbidden
the precedence of the exempt schema:
  base: flowSchema
  set:
    spec.matchingPrecedence: 1
  answer:
    errors:
      - spec.matchingPrecedence Invalid
a subject of another kind:
  base: flowSchema
  set:
    spec.rules[0].subjects[0].kind: Group
  answer:
    errors:
      - spec.rules[0].subjects[0].group Required
      - spec.rules[0].subjects[0].user Forbidden
a wildcard inside a URL:
  base: flowSchema
  set:
    spec.rules[0].nonResourceRules[0].nonResourceURLs: [/a/*/b]
  answer:
    errors:
      - spec.rules[0].nonResourceRules[0].nonResourceURLs[0] Invalid
a hand larger than the queues:
  base: priorityLevel
  set:
    spec.limited.limitResponse.queuing.handSize: 17
  answer:
    errors:
      - spec.limited.limitResponse.queuing.handSize Invalid
queues for a level that rejects:
  base: priorityLevel
  set:
    spec.limited.limitResponse.type: Reject
  answer:
    errors:
      - spec.limited.limitResponse.queuing Forbidden
a selector that does not compile:
  base: deviceClass
  set:
    spec.selectors[0].cel.expression: device.colour == 1
  answer:
    errors:
      - spec.selectors[0].cel.expression Invalid
parameters that are no object:
  base: deviceClass
  set:
    spec.config[0].opaque.parameters: [1]
  answer:
    errors:
      - spec.config[0].opaque.parameters Invalid
a count with all devices:
  base: resourceClaim
  set:
    spec.devices.requests[0].exactly.allocationMode: All
    spec.devices.requests[0].exactly.count: 2
  answer:
    errors:
      - spec.devices.requests[0].exactly.count Invalid
a constraint on an unknown request:
  base: resourceClaim
  set:
    spec.devices.constraints[0].requests: [c]
  answer:
    errors:
      - spec.devices.constraints[0].requests[0] Invalid
a changed claim:
  base: resourceClaim
  previous: {}
  set:
    spec.devices.requests[0].exactly.deviceClassName: b
  answer:
    errors:
      - spec Invalid
a template's label:
  base: resourceClaimTemplate
  set:
    spec.metadata.labels.a: two words
  answer:
    errors:
      - spec.metadata.labels Invalid
a negative capacity of no class:
  base: storageCapacity
  set:
    capacity: -1
    storageClassName: null
  answer:
    errors:
      - capacity Invalid
      - storageClassName Invalid
a deprecated topology label:
  base: storageCapacity
  set:
    nodeTopology: {matchLabels: {beta.kubernetes.io/os: linux}, matchExpressions: [{key: beta.kubernetes.io/arch, operator: Exists}]}
  answer:
    warnings:
      - ''
      - ''
a changed topology and class:
  base: storageCapacity
  previous: {}
  set:
    nodeTopology.matchLabels.a: c
    storageClassName: b
  answer:
    errors:
      - nodeTopology Invalid
      - storageClassName Invalid
params without their kind:
  base: admissionPolicy
  set:
    spec.paramKind: null
  answer:
    errors:
      - spec.variables[0].expression Invalid
a message that is no string:
  base: admissionPolicy
  set:
    spec.validations[0].messageExpression: variables.most
  answer:
    errors:
      - spec.validations[0].messageExpression Invalid
a policy that checks nothing:
  base: admissionPolicy
  set:
    spec.validations: null
    spec.auditAnnotations: null
  answer:
    errors:
      - spec.auditAnnotations Required
      - spec.validations Required
both denying and warning:
  base: admissionBinding
  set:
    spec.validationActions: [Deny, Warn]
  answer:
    errors:
      - spec.validationActions Invalid
parameters by name and selector:
  base: admissionBinding
  set:
    spec.paramRef.selector: {}
  answer:
    errors:
      - spec.paramRef.name Forbidden
      - spec.paramRef.selector Forbidden
asking the authorizer:
  base: admissionPolicy
  set:
    spec.validations[0].expression: authorizer.serviceAccount('a', 'b').group('').resource('pods').check('get').allowed()
    spec.matchConditions[0].expression: authorizer.requestResource.subresource('scale').check('get').errored()
  answer: {}
a check of no resource, and a message that asks:
  base: admissionPolicy
  set:
    spec.validations[0].expression: authorizer.group('').check('get').allowed()
    spec.validations[0].messageExpression: authorizer.path('/a').check('get').reason()
  answer:
    errors:
      - spec.validations[0].expression Invalid
      - spec.validations[0].messageExpression Invalid
