LoadBalancer Service:
  apiVersion: v1
  kind: Service
  metadata: {name: web}
  spec:
    type: LoadBalancer
    selector: {app: web}
    externalTrafficPolicy: Local
    loadBalancerClass: example.com/edge
    loadBalancerSourceRanges: [10.0.0.0/8]
    externalIPs: [192.0.2.1]
    sessionAffinity: ClientIP
    sessionAffinityConfig: {clientIP: {timeoutSeconds: 600}}
    ports:
      - {name: http, port: 80, targetPort: http, appProtocol: http}
      - {name: dns, port: 53, protocol: UDP}
NodePort Service:
  apiVersion: v1
  kind: Service
  metadata: {name: web}
  spec:
    type: NodePort
    clusterIP: 10.96.7.7
    ipFamilies: [IPv4]
    ipFamilyPolicy: PreferDualStack
    trafficDistribution: PreferClose
    ports: [{name: http, port: 80, nodePort: 30080}, {name: https, port: 443}]
headless Service:
  apiVersion: v1
  kind: Service
  metadata: {name: web}
  spec: {clusterIP: None, selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}
ExternalName Service:
  apiVersion: v1
  kind: Service
  metadata: {name: web}
  spec: {type: ExternalName, externalName: db.example.com}
full Ingress:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: web}
  spec:
    ingressClassName: edge
    defaultBackend: {resource: {apiGroup: example.com, kind: Bucket, name: assets}}
    tls: [{hosts: [shop.example.com, '*.example.com'], secretName: keys}]
    rules:
      - host: shop.example.com
        http:
          paths:
            - {path: /cart, pathType: Exact, backend: {service: {name: cart, port: {name: http}}}}
            - {pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
full IngressClass:
  apiVersion: networking.k8s.io/v1
  kind: IngressClass
  metadata: {name: web}
  spec:
    controller: example.com/ingress
    parameters: {apiGroup: example.com, kind: Settings, name: edge, scope: Namespace, namespace: shop}
full NetworkPolicy:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: web}
  spec:
    podSelector: {matchLabels: {app: web}}
    ingress:
      - from: [{podSelector: {matchLabels: {app: edge}}, namespaceSelector: {}}]
        ports: [{port: http}]
    egress:
      - to: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}]
        ports: [{protocol: UDP, port: 5000, endPort: 6000}]
