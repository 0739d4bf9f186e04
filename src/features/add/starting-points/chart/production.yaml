# The values of one release. The form writes here.
replicas: 3
