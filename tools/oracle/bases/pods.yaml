# Pods that between them use every part of a pod's spec. Generated cases also put them in workloads.
pod with environment:
  apiVersion: v1
  kind: Pod
  metadata:
    name: web
    labels: {app: web, example.com/tier: front}
    annotations: {example.com/note: Any text}
    finalizers: [example.com/cleanup]
    ownerReferences:
      - {apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: 0a1b2c, controller: true, blockOwnerDeletion: true}
  spec:
    serviceAccountName: web
    imagePullSecrets: [{name: registry}]
    containers:
      - name: app
        image: registry.example.com/shop/web:2.1
        command: [serve]
        args: [--port, '8080']
        workingDir: /srv
        ports:
          - {name: http, containerPort: 8080}
          - {name: dns, containerPort: 53, protocol: UDP, hostPort: 53, hostIP: 10.0.0.1}
        env:
          - {name: MODE, value: fast}
          - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
          - {name: CPUS, valueFrom: {resourceFieldRef: {containerName: app, resource: limits.cpu, divisor: 1m}}}
          - {name: COLOUR, valueFrom: {configMapKeyRef: {name: settings, key: colour, optional: true}}}
          - {name: TOKEN, valueFrom: {secretKeyRef: {name: keys, key: token}}}
        envFrom:
          - {prefix: APP_, configMapRef: {name: settings}}
          - {secretRef: {name: keys, optional: true}}
pod with probes:
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec:
    terminationGracePeriodSeconds: 20
    readinessGates: [{conditionType: example.com/ready}]
    initContainers:
      - {name: setup, image: busybox}
      - name: proxy
        image: 'envoy:latest'
        restartPolicy: Always
        ports: [{name: admin, containerPort: 9901}]
        startupProbe: {grpc: {port: 9901, service: health}, failureThreshold: 30}
        lifecycle: {postStart: {httpGet: {port: admin}}, preStop: {tcpSocket: {port: 9901}}}
    containers:
      - name: app
        image: 'nginx:1.27'
        livenessProbe:
          httpGet: {path: /live, port: 8080, scheme: HTTPS, httpHeaders: [{name: X-Probe, value: live}]}
          terminationGracePeriodSeconds: 5
        readinessProbe: {tcpSocket: {port: http}, successThreshold: 2, initialDelaySeconds: 3}
        startupProbe: {exec: {command: [test, -f, /ready]}}
        lifecycle: {postStart: {exec: {command: [warm]}}, preStop: {sleep: {seconds: 10}}}
pod with resources:
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec:
    runtimeClassName: sandbox
    resourceClaims:
      - {name: gpu, resourceClaimName: shared-gpu}
      - {name: nic, resourceClaimTemplateName: fast-nic}
    initContainers:
      - {name: setup, image: busybox, resources: {limits: {cpu: 1, memory: 64Mi}}}
    containers:
      - name: app
        image: 'nginx:1.27'
        resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
        resources:
          claims: [{name: gpu, request: large}]
          requests: {cpu: 250m, memory: 128Mi, ephemeral-storage: 1Gi}
          limits: {cpu: 1, memory: 256Mi, example.com/gpu: 1, hugepages-2Mi: 4Mi}
pod with shared resources:
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec:
    resources: {requests: {cpu: 1}, limits: {cpu: 2, memory: 1Gi}}
    initContainers:
      - {name: proxy, image: envoy, restartPolicy: Always, resources: {requests: {cpu: 100m}}}
    containers:
      - {name: app, image: nginx, resources: {requests: {cpu: 500m, memory: 128Mi}}}
      - {name: logs, image: busybox, resources: {limits: {memory: 256Mi}}}
pod with security:
  apiVersion: v1
  kind: Pod
  metadata:
    name: web
    annotations:
      container.apparmor.security.beta.kubernetes.io/app: localhost/strict
      seccomp.security.alpha.kubernetes.io/pod: runtime/default
  spec:
    os: {name: linux}
    hostUsers: false
    securityContext:
      runAsUser: 1000
      runAsNonRoot: true
      fsGroup: 2000
      fsGroupChangePolicy: OnRootMismatch
      supplementalGroups: [3000]
      supplementalGroupsPolicy: Strict
      seLinuxChangePolicy: Recursive
      seccompProfile: {type: RuntimeDefault}
      appArmorProfile: {type: RuntimeDefault}
      sysctls: [{name: net.ipv4.tcp_syncookies, value: '1'}, {name: kernel.shm_rmid_forced, value: '1'}]
    containers:
      - name: app
        image: 'nginx:1.27'
        securityContext:
          allowPrivilegeEscalation: false
          procMount: Unmasked
          capabilities: {add: [NET_BIND_SERVICE], drop: [ALL]}
          seLinuxOptions: {level: 's0:c1'}
          seccompProfile: {type: Localhost, localhostProfile: profiles/web.json}
          appArmorProfile: {type: Localhost, localhostProfile: strict}
pod on the host:
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec:
    nodeName: node-1
    hostNetwork: true
    hostPID: true
    hostname: web
    subdomain: shop
    activeDeadlineSeconds: 600
    dnsPolicy: None
    dnsConfig: {nameservers: [10.0.0.10], searches: [shop.example.com], options: [{name: ndots, value: '2'}]}
    hostAliases: [{ip: 10.0.0.2, hostnames: [db.example.com]}]
    volumes: [{name: data, hostPath: {path: /var/data, type: Directory}}]
    containers:
      - name: app
        image: 'nginx:1.27'
        ports: [{containerPort: 80}]
        securityContext: {privileged: true}
        volumeMounts: [{name: data, mountPath: /data, mountPropagation: Bidirectional}]
      - {name: logs, image: busybox, ports: [{containerPort: 81, hostPort: 81}]}
pod on Windows:
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec:
    os: {name: windows}
    hostNetwork: true
    securityContext:
      windowsOptions: {hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM'}
    containers:
      - name: app
        image: 'iis:10'
        securityContext:
          windowsOptions: {gmsaCredentialSpecName: web, gmsaCredentialSpec: '{}', hostProcess: true}
pod with node rules:
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec:
    schedulingGates: [{name: example.com/quota}]
    priorityClassName: high
    nodeSelector: {kubernetes.io/os: linux}
    tolerations:
      - {key: gpu, value: large, effect: NoSchedule}
      - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
            - matchExpressions: [{key: zone, operator: In, values: [a, b]}, {key: cores, operator: Gt, values: ['4']}]
              matchFields: [{key: metadata.name, operator: NotIn, values: [node-1]}]
        preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 50, preference: {matchExpressions: [{key: ssd, operator: Exists}]}}
    containers: [{name: app, image: 'nginx:1.27'}]
pod with neighbours:
  apiVersion: v1
  kind: Pod
  metadata: {name: web, labels: {app: web, tier: front, track: stable}}
  spec:
    topologySpreadConstraints:
      - maxSkew: 1
        minDomains: 2
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
        labelSelector: {matchLabels: {app: web}}
        matchLabelKeys: [track]
        nodeTaintsPolicy: Honor
    affinity:
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            labelSelector: {matchExpressions: [{key: app, operator: In, values: [cache]}]}
            matchLabelKeys: [tier]
            mismatchLabelKeys: [track]
            namespaces: [shop]
      podAntiAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            podAffinityTerm:
              topologyKey: kubernetes.io/hostname
              labelSelector: {matchLabels: {app: web}}
              namespaceSelector: {matchLabels: {team: shop}}
    containers: [{name: app, image: 'nginx:1.27'}]
pod with files:
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec:
    volumes:
      - {name: settings, configMap: {name: settings, defaultMode: 256, items: [{key: a, path: a.conf, mode: 288}]}}
      - {name: keys, secret: {secretName: keys, items: [{key: a, path: tls/a}]}}
      - name: about
        downwardAPI:
          items:
            - {path: labels, fieldRef: {fieldPath: metadata.labels}}
            - {path: memory, resourceFieldRef: {containerName: app, resource: limits.memory, divisor: 1Mi}}
      - name: all
        projected:
          sources:
            - serviceAccountToken: {path: token, audience: api, expirationSeconds: 3600}
            - configMap: {name: settings, items: [{key: a, path: a.conf}]}
            - secret: {name: keys, items: [{key: a, path: tls/a}]}
            - downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}
    serviceAccountName: web
    containers:
      - name: app
        image: 'nginx:1.27'
        volumeMounts:
          - {name: settings, mountPath: /etc/app, subPath: a.conf}
          - {name: keys, mountPath: /keys, readOnly: true, recursiveReadOnly: Enabled}
          - {name: all, mountPath: /all, subPathExpr: $(POD)}
pod with claims:
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec:
    volumes:
      - {name: cache, emptyDir: {medium: Memory, sizeLimit: 64Mi}}
      - {name: data, persistentVolumeClaim: {claimName: data}}
      - {name: vault, csi: {driver: secrets.example.com, nodePublishSecretRef: {name: keys}, volumeAttributes: {a: b}}}
      - name: scratch
        ephemeral:
          volumeClaimTemplate:
            metadata: {labels: {app: web}}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
    containers:
      - name: app
        image: 'nginx:1.27'
        volumeMounts: [{name: cache, mountPath: /cache}]
        volumeDevices: [{name: data, devicePath: /dev/data}, {name: scratch, devicePath: /dev/scratch}]
pod with cloud disks:
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec:
    volumes:
      - {name: aws, awsElasticBlockStore: {volumeID: vol-1, partition: 1}}
      - {name: gce, gcePersistentDisk: {pdName: disk, readOnly: true}}
      - {name: azure, azureDisk: {diskName: disk, diskURI: 'https://example.com/disk.vhd'}}
      - {name: share, azureFile: {secretName: keys, shareName: share}}
      - {name: cinder, cinder: {volumeID: vol-1, secretRef: {name: keys}}}
      - {name: vsphere, vsphereVolume: {volumePath: disk.vmdk}}
      - {name: photon, photonPersistentDisk: {pdID: disk}}
      - {name: portworx, portworxVolume: {volumeID: vol-1}}
      - {name: git, gitRepo: {repository: 'https://example.com/site.git', directory: site}}
      - {name: flex, flexVolume: {driver: example/lvm, options: {size: '1'}}}
    containers: [{name: app, image: 'nginx:1.27'}]
pod with network disks:
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec:
    volumes:
      - {name: nfs, nfs: {server: nas, path: /export}}
      - {name: iscsi, iscsi: {targetPortal: '10.0.0.3:3260', iqn: 'iqn.2020-01.com.example:disk', lun: 0}}
      - {name: fc, fc: {targetWWNs: [500a0982991b8dc5], lun: 1}}
      - {name: ceph, cephfs: {monitors: ['10.0.0.4:6789']}}
      - {name: rbd, rbd: {monitors: ['10.0.0.4:6789'], image: disk}}
      - {name: gluster, glusterfs: {endpoints: gluster, path: vol}}
      - {name: flocker, flocker: {datasetName: data}}
      - {name: quobyte, quobyte: {registry: 'nas:7861', volume: data}}
      - {name: scaleio, scaleIO: {gateway: 'https://example.com', system: main, volumeName: data, secretRef: {name: keys}}}
      - {name: storageos, storageos: {volumeName: data, volumeNamespace: shop}}
    containers: [{name: app, image: 'nginx:1.27'}]
pod with gated fields:
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec:
    os: {name: linux}
    hostnameOverride: web.example.com
    serviceAccountName: web
    volumes:
      - {name: model, image: {reference: 'example.com/model:1', pullPolicy: Always}}
      - {name: cache, emptyDir: {}}
      - name: trust
        projected:
          sources:
            - clusterTrustBundle: {signerName: example.com/signer, labelSelector: {}, path: ca.pem}
            - podCertificate: {signerName: example.com/signer, keyType: ED25519, credentialBundlePath: pod.pem}
    containers:
      - name: app
        image: 'nginx:1.27'
        restartPolicy: Never
        restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [42]}}]
        lifecycle: {stopSignal: SIGUSR1}
        volumeMounts: [{name: model, mountPath: /model}]
pod with an environment file:
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec:
    volumes: [{name: cache, emptyDir: {}}]
    containers:
      - name: app
        image: 'nginx:1.27'
        env: [{name: MODE, valueFrom: {fileKeyRef: {volumeName: cache, path: app.env, key: MODE}}}]
