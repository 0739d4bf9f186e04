namespace: production
resources:
  - ../../base
replicas:
  - name: web
    count: 3
patches:
  - path: web.yaml
