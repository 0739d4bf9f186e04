namespace: staging
resources:
  - ../../base
images:
  - name: nginx
    newTag: "1.28"
configMapGenerator:
  - name: web
    behavior: merge
    literals:
      - LOG_LEVEL=debug
