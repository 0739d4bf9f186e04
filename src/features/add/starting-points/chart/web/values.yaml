# How many pods run.
replicas: 1

image:
  repository: nginx
  tag: "1.27"

# The port of the Service.
port: 80

resources:
  requests:
    cpu: 100m
    memory: 128Mi

# Where the pods may run.
affinity: {}
tolerations: []
