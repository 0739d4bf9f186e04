- id: manifest-designer
  name: Check Kubernetes manifests
  description: Checks the manifests, overlays and charts that use the changed files.
  entry: manifest-designer check
  language: node
  files: '\.(ya?ml|json|tpl|txt|env|properties|conf|ini|toml)$|(^|/)Kustomization$'
  # One run sees all the files, so that an overlay is checked and fixed once.
  require_serial: true
