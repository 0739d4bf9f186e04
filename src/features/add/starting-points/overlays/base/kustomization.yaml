resources:
  - web.yaml
configMapGenerator:
  - name: web
    literals:
      - LOG_LEVEL=info
