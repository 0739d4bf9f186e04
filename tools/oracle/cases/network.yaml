neither rules nor a default backend:
  base: Ingress
  set:
    spec.rules: null
  answer:
    errors:
      - spec Invalid
hosts:
  base: Ingress
  set:
    spec.rules: [{host: '*.example.com'}, {host: '*'}, {host: a.*.com}, {host: 192.0.2.1}, {host: 'example.com:443'}, {host: a.example}]
  answer:
    errors:
      - spec.rules[1].host Invalid
      - spec.rules[2].host Invalid
      - spec.rules[3].host Invalid
      - spec.rules[4].host Invalid
TLS hosts and secret:
  base: Ingress
  set:
    spec.tls: [{hosts: ['*.example.com', '', 192.0.2.1], secretName: My_Cert}]
  answer:
    errors:
      - spec.tls[0].hosts[1] Invalid
      - spec.tls[0].secretName Invalid
a missing path type hides the backend:
  base: Ingress
  set:
    spec.rules[0].http.paths: [{path: /}]
  answer:
    errors:
      - spec.rules[0].http.paths[0].pathType Required
ambiguous paths:
  base: Ingress
  set:
    spec.rules[0].http.paths: [{pathType: Exact, path: /a//b}, {pathType: Prefix, path: /a/..}, {pathType: Prefix, path: /a%2Fb}, {pathType: Prefix, path: /..a/.b}, {pathType: ImplementationSpecific, path: //}, {pathType: ImplementationSpecific}, {pathType: Prefix}]
  answer:
    errors:
      - spec.rules[0].http.paths[0].backend Invalid
      - spec.rules[0].http.paths[0].path Invalid
      - spec.rules[0].http.paths[1].backend Invalid
      - spec.rules[0].http.paths[1].path Invalid
      - spec.rules[0].http.paths[2].backend Invalid
      - spec.rules[0].http.paths[2].path Invalid
      - spec.rules[0].http.paths[3].backend Invalid
      - spec.rules[0].http.paths[4].backend Invalid
      - spec.rules[0].http.paths[5].backend Invalid
      - spec.rules[0].http.paths[6].backend Invalid
      - spec.rules[0].http.paths[6].path Invalid
a port by name and number:
  base: Ingress
  set:
    spec.defaultBackend.service: {name: web, port: {name: http, number: 80}}
  answer:
    errors:
      - spec.defaultBackend Invalid
a service and a resource:
  base: Ingress
  set:
    spec.defaultBackend: {service: {name: web}, resource: {kind: Bucket, name: site}}
  answer:
    errors:
      - spec.defaultBackend Invalid
a backend that starts with a digit:
  base: Ingress
  set:
    spec.defaultBackend.service: {name: 1web, port: {number: 80}}
  answer:
    errors:
      - spec.defaultBackend.service.name Invalid
a backend that starts with a digit, relaxed:
  base: Ingress
  gates: {RelaxedServiceNameValidation: true}
  set:
    spec.defaultBackend.service: {name: 1web, port: {number: 80}}
  answer: {}
the class annotation:
  base: Ingress
  set:
    metadata.annotations[kubernetes.io/ingress.class]: nginx
  answer:
    warnings:
      - ''
the class annotation and an equal field:
  base: Ingress
  set:
    metadata.annotations[kubernetes.io/ingress.class]: nginx
    spec.ingressClassName: nginx
  answer: {}
the class annotation and another field:
  base: Ingress
  set:
    metadata.annotations[kubernetes.io/ingress.class]: nginx
    spec.ingressClassName: gce
  answer:
    errors:
      - annotations.kubernetes.io/ingress.class Invalid
the class annotation on an update:
  base: Ingress
  previous: {}
  set:
    metadata.annotations[kubernetes.io/ingress.class]: nginx
    spec.ingressClassName: gce
  answer:
    stored:
      metadata.generation: 2
a controller without a path:
  base: IngressClass
  set:
    spec.controller: nginx
  answer:
    errors:
      - spec.controller Invalid
parameters in a namespace:
  base: IngressClass
  set:
    spec.parameters: {kind: Settings, name: web, scope: Namespace, namespace: shop}
  answer: {}
parameters with a stray namespace:
  base: IngressClass
  set:
    spec.parameters: {kind: Settings, name: web, namespace: shop}
  answer:
    errors:
      - spec.parameters.namespace Forbidden
the controller changes:
  base: IngressClass
  previous: {}
  set:
    spec.controller: example.com/other
  answer:
    errors:
      - spec.controller Invalid
egress rules set the policy types:
  base: NetworkPolicy
  set:
    spec.egress: [{ports: [{port: 53}]}]
  answer:
    stored:
      spec.egress[0].ports[0].protocol: TCP
      spec.policyTypes[1]: Egress
port ranges:
  base: NetworkPolicy
  set:
    spec.ingress: [{ports: [{port: 80, endPort: 80}, {port: 80, endPort: 79}, {port: http, endPort: 90}, {endPort: 90}, {port: 1, endPort: 65536}]}]
  answer:
    errors:
      - spec.ingress[0].ports[1].endPort Invalid
      - spec.ingress[0].ports[2].endPort Invalid
      - spec.ingress[0].ports[3].endPort Invalid
      - spec.ingress[0].ports[4].endPort Invalid
exceptions:
  base: NetworkPolicy
  set:
    spec.egress: [{to: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.0.0.0/9, 10.0.0.0/8, 11.0.0.0/16, '::/16', 10.1.1.1]}}]}]
  answer:
    errors:
      - spec.egress[0].to[0].ipBlock.except[1] Invalid
      - spec.egress[0].to[0].ipBlock.except[2] Invalid
      - spec.egress[0].to[0].ipBlock.except[3] Invalid
      - spec.egress[0].to[0].ipBlock.except[4] Invalid
peers:
  base: NetworkPolicy
  set:
    spec.ingress: [{from: [{}, {podSelector: {}, namespaceSelector: {}}, {podSelector: {}, ipBlock: {cidr: 10.0.0.0/8}}]}]
  answer:
    errors:
      - spec.ingress[0].from[0] Required
      - spec.ingress[0].from[2] Forbidden
an ambiguous range:
  base: NetworkPolicy
  set:
    spec.ingress: [{from: [{ipBlock: {cidr: 10.0.0.1/8, except: [10.1.0.1/16]}}]}]
  answer:
    warnings:
      - spec.ingress[0].from[0].ipBlock.cidr
      - spec.ingress[0].from[0].ipBlock.except[0]
an ambiguous range, in 1.32:
  base: NetworkPolicy
  version: '1.32'
  set:
    spec.ingress: [{from: [{ipBlock: {cidr: 010.0.0.1/8}}]}]
  answer: {}
three policy types:
  base: NetworkPolicy
  set:
    spec.policyTypes: [Ingress, Egress, Both]
  answer:
    errors:
      - spec.policyTypes Invalid
an empty list starts a generation:
  base: NetworkPolicy
  previous: {}
  set:
    spec.ingress: []
  answer:
    stored:
      metadata.generation: 2
an update with the same rules:
  base: NetworkPolicy
  previous:
    spec.ingress: [{}]
  set:
    metadata.labels.tier: web
  answer: {}
